"""The number, in the loaded edition, of each rule that a calculator cites."""

from collections.abc import Iterable

from bot.calculators.working import Cite
from bot.library.rules import Rules
from bot.search.subrules import defining

# A few words that only that rule has, with other editions' wording after them. The rest are keywords.
_WORDS = {
    Cite.SUMMONING_SICKNESS: ("summoning sickness",),
    Cite.CANT_ACTIVATE: ("begin to activate an ability that's prohibited",),
    Cite.ENERGY: ("the energy symbol is",),
    Cite.PAYING_IN_FULL: ("resources to pay it fully",),
    Cite.SIZE_LAYERS: ("within layer 7",),
    Cite.NO_TOUGHNESS: ("if a creature has toughness 0 or less",),
    Cite.COMBAT_DAMAGE: ("a blocked creature assigns its combat damage",),
    Cite.LEGAL_BLOCKS: ("effects that say a creature can't block",),
    Cite.TOTAL_COST: ("the player determines the total cost of the spell",),
    Cite.ALTERNATIVE_COST: ("if an alternative cost is being paid",),
    Cite.COMMANDER_TAX: ("costs an additional {2} for each previous time", "additional {2} to cast for each"),
    Cite.HYBRID: ("a hybrid mana symbol is also", "hybrid mana symbols are also"),
    Cite.PHYREXIAN: ("phyrexian mana symbols are colored",),
    Cite.REPLACEMENT_ORDER: ("two or more replacement and/or prevention effects",),
    Cite.NOTHING_TO_REPLACE: ("but that event never happens",),
    Cite.EXTRA_TRIGGERS: ("triggers additional times",),
    Cite.INTERVENING_IF: ("if [condition], [effect]",),
    Cite.MULLIGAN: ("dissatisfied with",),
    Cite.TARGETS: ("announces their choice of an appropriate", "choice of an appropriate"),
    Cite.ILLEGAL_TARGETS: ("it checks whether the targets are still legal",),
    Cite.HEXPROOF: ("this permanent can't be the target of spells or abilities your opponents",),
    Cite.PROTECTION_TARGETS: ("with protection can't be targeted",),
    Cite.PROTECTION_DAMAGE: ("sources that have the stated quality",),
    Cite.PROTECTION_BLOCKS: ("creatures with protection can't be blocked",),
    Cite.DESTROY: ("to destroy a permanent, move it",),
    Cite.EXILE: ("to exile an object, move it",),
    Cite.SACRIFICE: ("to sacrifice a permanent, its controller",),
    Cite.FIGHT: ("instruct a creature to fight",),
    Cite.COUNTER: ("to counter a spell or ability means",),
    Cite.REGENERATE: ("regeneration is a destruction-replacement",),
    Cite.SHIELD_COUNTER: ("one or more shield counters",),
    Cite.FINALITY_COUNTER: ("one or more finality counters",),
    Cite.LETHAL_DAMAGE: ("if a creature has toughness greater than 0",),
    Cite.NO_LOYALTY: ("if a planeswalker has loyalty 0",),
    Cite.ILLEGAL_AURA: ("if an aura is attached to an illegal",),
    Cite.PREVENTION: ("some continuous effects are prevention effects",),
    Cite.REPLACEMENT: ("if an event is replaced, it never happens",),
    Cite.NEW_OBJECT: ("becomes a new object with no memory",),
    Cite.PHASING: ("if a permanent phases out, its status",),
    Cite.INSTRUCTIONS: ("follows its instructions in the order written",),
    Cite.CANT_WINS: ("allows or directs something to happen",),
    Cite.FLYING: ("a creature with flying can't be blocked",),
    Cite.MENACE: ("a creature with menace can't be blocked",),
    Cite.SHADOW: ("a creature with shadow can't be blocked",),
    Cite.HORSEMANSHIP: ("a creature with horsemanship can't be blocked",),
    Cite.FEAR: ("a creature with fear can't be blocked",),
    Cite.INTIMIDATE: ("a creature with intimidate can't be blocked",),
    Cite.SKULK: ("a creature with skulk can't be blocked",),
    Cite.LANDWALK: ("a creature with landwalk can't be blocked", "a creature with landwalk is unblockable"),
    Cite.UNTAPPED_BLOCKERS: ("if any, will block",),
    Cite.LAYERS: ("characteristics are determined by starting with the actual object",),
    Cite.DEPENDENCY: ("another if (a) it's applied in the same layer",),
    Cite.LAND_TYPES: ("if an effect sets a land's subtype",),
    Cite.FACE_DOWN: ("face-down spells and face-down permanents have no characteristics",),
    Cite.COMMANDER: ("each deck has a legendary", "designated as its commander"),
    Cite.COLOR_IDENTITY: ("only if every color in its color identity",),
    Cite.SINGLETON: ("other than basic lands, each card in a commander deck",),
    Cite.DIES: ("the term dies means",),
}


def numbers(rules: Rules, cites: Iterable[Cite]) -> tuple[str, ...]:
    """Without those that the edition lacks."""
    return tuple(filter(None, (_number(rules, cite) for cite in dict.fromkeys(cites))))


def _number(rules: Rules, cite: Cite) -> str | None:
    if cite in _WORDS:
        return next((rule.number for rule in map(rules.containing, _WORDS[cite]) if rule), None)
    heading = rules.keyword(cite.name.replace("_", " "))
    if not heading:
        return None
    subrules = rules.under(heading.number)
    # No one subrule says what these two do in combat.
    whole = cite in (Cite.PROTECTION, Cite.INFECT) or not subrules
    return heading.number if whole else defining(subrules).number
