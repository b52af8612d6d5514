"""Whether a description fits a thing, whether a condition holds, and what an amount comes to.

Each answer is yes, no or unknown, and names the text that leaves it unknown. Nothing here changes the game.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from math import inf

from bot.calculators.board.measures import VARIETIES, Member, greater, measure, total
from bot.calculators.board.scope import Applied, Game
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import (
    NO,
    NO_DOUBTS,
    YES,
    ZERO,
    Doubts,
    Quantity,
    Truth,
    all_of,
    any_of,
    exactly,
    truth,
    unknown,
)
from bot.calculators.oracle.abilities import Ability, Topic
from bot.calculators.oracle.phrases import read_description
from bot.calculators.oracle.subtypes import FAMILIES, family
from bot.calculators.oracle.terms import (
    CHOSEN,
    EVERY,
    SIZE_MEASURES,
    Among,
    Amount,
    Anchor,
    Aspect,
    Assumed,
    Bound,
    Compare,
    Condition,
    Filter,
    Group,
    Happened,
    Is,
    Joined,
    Link,
    Not,
    Paid,
    Quality,
    Relation,
    Test,
    Zone,
)
from bot.calculators.oracle.walking import parts

Scope = Applied[object]

_FROM_GRAVEYARD = {"flashback", "escape", "jump-start", "retrace", "disturb", "harmonize", "mayhem"}
_FROM_EXILE = {"foretell", "plot", "madness", "suspend"}
_STATE_EXAMPLES = {
    Zone.GRAVEYARD: "graveyard: Opt, Forest; their graveyard 3",
    Zone.HAND: "hand 5; their hand 2",
    Zone.LIBRARY: "library 40",
}


def _maybe(scope: Scope) -> Truth:
    return Truth(False, scope.asking())


def _owned(doubts: Doubts, scope: Scope) -> Doubts:
    """A doubt that has no card is the asking ability's."""
    if all(doubt.card for doubt in doubts):
        return doubts
    return NO_DOUBTS.union(*({doubt} if doubt.card else scope.asking(doubt.ask) for doubt in doubts))


def fits(group: Group, thing: Thing, scope: Scope, it: Thing | None = None) -> Truth:
    """`it` is what the ability is affecting, where that is not `thing` itself."""
    found = NO
    for wanted in group:
        if not (wanted.other and thing.count == 1 and _is_itself(thing, scope)):
            found |= _fits(wanted, thing, scope, it or thing)
            if found is YES:
                return YES
    return truth(found.holds, _owned(found.doubts, scope)) if found.doubts else found


def _is_itself(thing: Thing, scope: Scope) -> bool:
    """What "other" leaves out: a permanent itself, but a spell's targets."""
    if scope.source.now.types.isdisjoint(("instant", "sorcery")):
        return thing is scope.source
    return any(thing in chosen for chosen in scope.choices.targets.values())


def _fits(wanted: Filter, thing: Thing, scope: Scope, it: Thing) -> Truth:
    if wanted.zone is not None and wanted.zone is not thing.zone:
        return NO
    if wanted.yours is not None and wanted.yours != (thing.theirs == scope.source.theirs):
        return NO
    found = _anchored(wanted, thing, scope, it) if wanted.anchor else YES
    for test in wanted.tests:
        if found is NO:
            return NO
        found &= passes(test, thing, scope, it)
    return found & _maybe(scope) if wanted.unsure and found is not NO else found


def _anchored(wanted: Filter, thing: Thing, scope: Scope, it: Thing) -> Truth:
    source, choices = scope.source, scope.choices
    match wanted.anchor:
        case Anchor.SELF | Anchor.HOST:
            own = wanted.anchor is Anchor.SELF
            if thing is (source if own else source.host):
                return YES
            if "generic" in thing.status and "token" not in thing.status and thing.theirs == source.theirs:
                return _maybe(scope) if not own or source.has("creature") else NO
            # An Aura is surely on something, though the board doesn't say on what.
            loose = not own and not source.host and "Aura" in source.now.subtypes and thing is not source
            return _maybe(scope) if loose and can_enchant(source, thing, scope) is not NO else NO
        case Anchor.TARGET if wanted.target:
            chosen = choices.targets.get(wanted.target)
            return (
                fits(wanted.target.group, thing, scope) & _maybe(scope)
                if chosen is None
                else truth(thing in chosen)
            )
        case Anchor.THAT if scope.ability.that:
            return fits(scope.ability.that, thing, scope, it)
        case Anchor.CAUSE:
            return truth(thing is choices.cause) if choices.cause else _maybe(scope)
        case Anchor.THAT_PLAYER:
            return truth(thing is choices.player) if choices.player else _maybe(scope)
    return truth(thing is it)


def can_enchant(aura: Thing, thing: Thing, scope: Scope) -> Truth:
    """By its types and colours alone."""
    kinds = [read_description(keyword.detail) for keyword, _ in aura.keywords("enchant")]
    filters = [each for group in kinds or [read_description("creature")] for each in group]
    lasting = (
        Filter(
            each.zone or Zone.BATTLEFIELD,
            tuple(
                test for test in each.tests if isinstance(test, Quality) and test.aspect is not Aspect.STATUS
            ),
            unsure=each.unsure,
        )
        for each in filters
    )
    return fits(tuple(lasting), thing, scope)


def passes(test: Test, thing: Thing, scope: Scope, it: Thing) -> Truth:
    if type(test) is Quality:
        found = _has(test, thing, scope)
        return found if test.has else ~found
    if isinstance(test, Bound):
        if test.measure in SIZE_MEASURES and not thing.has("creature"):
            return thing.now.has(Aspect.TYPE, "creature")
        return measure(thing, test.measure).compared(test.limit.compare, value(test.limit.amount, scope, it))
    if isinstance(test, Among):
        found = fits(test.group, thing, scope, it)
        return found if test.has else ~found
    assert isinstance(test, Link)
    return _linked(test, thing, scope, it)


def _has(quality: Quality, thing: Thing, scope: Scope) -> Truth:
    aspect, word = quality.aspect, quality.word
    if aspect is Aspect.STATUS:
        return status_of(thing, word, scope)
    if word == CHOSEN and aspect is Aspect.SUBTYPE and Aspect.TYPE in scope.source.chosen:
        aspect = Aspect.TYPE  # "the chosen type" may be a card type
    if word == CHOSEN and not (word := scope.source.chosen.get(aspect, "")):
        return (
            NO
            if aspect is Aspect.SUBTYPE and not thing.now.subtypes and not thing.now.vague
            else _maybe(scope)
        )
    found = thing.now.has(aspect, word)
    if found is NO and aspect is Aspect.SUBTYPE and word not in FAMILIES:
        # A new type is one that a card on the board has. Any other word may be no type at all.
        return NO if any(word in each.copiable.subtypes for each in scope.game.things) else _maybe(scope)
    return found


def status_of(thing: Thing, word: str, scope: Scope) -> Truth:
    game = scope.game
    match word:
        case "tapped" if "attacking" in thing.status and "tapped" not in thing.status:
            return NO if "untapped" in thing.status else ~thing.now.has(Aspect.KEYWORD, "vigilance")
        case "enchanted" | "equipped":
            kind = "Aura" if word == "enchanted" else "Equipment"
            worn = (each.now.has(Aspect.SUBTYPE, kind) for each in game.things if each.host is thing)
            return truth(word in thing.status) | any_of(worn)
        case "modified":
            auras = (each for each in game.things if each.host is thing and each.theirs == thing.theirs)
            counters = measure(thing, "counter").compared(">", ZERO)
            return truth(word in thing.status or any(auras)) | status_of(thing, "equipped", scope) | counters
        case "card" | "source":
            return truth(thing.zone is not Zone.PLAYERS and (word == "source" or "token" not in thing.status))
        case "owned":
            return truth(thing.owned_by_them == scope.source.theirs)
        case "damaged":
            return truth(bool(thing.damage or thing.damaged_by))
        case "active" | "on your turn":
            player = thing if word == "active" else scope.source
            if game.situation.your_turn is None:
                return _maybe(scope)
            return truth(game.situation.your_turn != player.theirs)
        case "with x":
            return truth("{X}" in thing.now.mana_cost)
        case "vanilla":
            return truth(not (thing.now.keywords or thing.now.abilities), thing.now.doubts(Aspect.KEYWORD))
        case "cast from graveyard" | "cast from exile":
            return truth(bool(thing.status & (_FROM_EXILE if "exile" in word else _FROM_GRAVEYARD)))
        case "cast from hand":
            return truth(not thing.status & {*_FROM_EXILE, *_FROM_GRAVEYARD, "commander"})
    return truth(word in thing.status)


def _linked(link: Link, thing: Thing, scope: Scope, it: Thing) -> Truth:
    game = scope.game

    def one_of(others: Iterable[Thing | None]) -> Truth:
        return any_of(fits(link.group, other, scope, it) for other in others if other)

    match link.relation:
        case Relation.ATTACHED_TO:
            return one_of([thing.host])
        case Relation.BLOCKING:
            return one_of([thing.blocks])
        case Relation.BLOCKED_BY:
            return one_of(each for each in game.things if each.blocks is thing)
        case Relation.DAMAGED_BY:
            return one_of(thing.damaged_by)
        case Relation.TARGETING:
            return _maybe(scope) if thing.targets is None else one_of(thing.targets)
    if link.group[0].anchor is Anchor.THAT and not scope.ability.that and it is thing:
        return _maybe(scope)
    others = [it] if link.group[0].anchor is Anchor.IT else _candidates(link.group, game)
    game.meter.spend(len(others))
    if link.relation in (Relation.CONTROLLED_BY, Relation.CONTROLLING):
        return one_of(each for each in others if each.theirs == thing.theirs)
    found = NO
    for other in others:
        if (fit := fits(link.group, other, scope, it)) is not NO:
            found |= fit & _shares(link.relation, thing, other)
    return found


def _shares(relation: Relation, thing: Thing, other: Thing) -> Truth:
    one, two = thing.now, other.now
    if relation is Relation.SHARES_NAME:
        aspect, holds = Aspect.NAME, bool(one.name) and one.name == two.name
    elif relation is Relation.SHARES_COLOR:
        aspect, holds = Aspect.COLOR, bool(one.colors & two.colors)
    elif relation is Relation.SHARES_CARD_TYPE:
        aspect, holds = Aspect.TYPE, bool(one.types & two.types)
    else:
        mine, theirs = ({kind for kind in each.subtypes if family(kind) == "creature"} for each in (one, two))
        aspect, holds = Aspect.SUBTYPE, bool(mine and theirs and (mine & theirs or EVERY in mine | theirs))
    return truth(
        holds, one.doubts(aspect, None) | two.doubts(aspect, None) if one.vague or two.vague else NO_DOUBTS
    )


def _candidates(group: Group, game: Game) -> list[Thing]:
    """What is named outright is known as it last was, even when it is gone."""
    return [*game.everything, *game.gone, *game.spent] if group[0].anchor else game.everything


def reach(each: Scope, things: Iterable[Thing]) -> Iterator[Member]:
    """Those that an ability affects or may affect, each with how many times over."""
    if each.locked is not None:
        yield from ((thing, *each.locked[thing]) for thing in things if thing in each.locked)
        return
    whom, conditions = each.ability.whom, each.ability.conditions
    things, alike, given = tuple(things), conditions and is_alike_for_all(each.ability), None
    each.game.meter.spend(len(things))
    for thing in things:
        found = fits(whom, thing, each)
        if found is not NO:
            found &= each.truth
            if conditions:
                given = given if alike and given is not None else holds(each, thing)
                found &= given
            if found is not NO:
                yield thing, found, each.times * _copies(whom, thing, each.source)


@lru_cache(maxsize=4096)
def is_alike_for_all(ability: Ability) -> bool:
    """Whether its conditions and amounts come to the same, whichever thing it is affecting."""
    groups = (
        part for part in parts((ability.effect, ability.conditions, ability.x)) if isinstance(part, Filter)
    )
    return not any(each.other or each.anchor in (Anchor.IT, Anchor.THAT) for each in groups)


def _copies(whom: Group, thing: Thing, source: Thing) -> int:
    """How many of the source's copies affect one of the thing's."""
    if (
        thing is source
        and (whom[0].anchor is Anchor.SELF or whom[0].anchor is Anchor.CAUSE)
        and len(whom) == 1
    ):
        return 1
    if whom[0].anchor in (Anchor.HOST, Anchor.TARGET):
        return source.entry.count
    return source.count - (thing is source and all(each.other for each in whom))


def holds(each: Scope, it: Thing | None = None) -> Truth:
    found = all_of(met(condition, each, it or each.source) for condition in each.ability.conditions)
    return truth(found.holds, _owned(found.doubts, each))


def met(condition: Condition, scope: Scope, it: Thing) -> Truth:
    match condition:
        case Compare() if scope.game.supposed and condition in scope.game.supposed:
            return truth(scope.game.supposed[condition])
        case Compare(amount, limit):
            return value(amount, scope, it).compared(limit.compare, value(limit.amount, scope, it))
        case Is(subject, description):
            # A description is of the thing as it last was, wherever it is now.
            return any_of(
                fit & fits(description, thing, scope) for thing, fit, _ in members(subject, scope, it)
            )
        case Paid(way):
            return truth(way in scope.source.status)
        case Happened(name, words):
            return (
                YES
                if name in scope.game.situation.happened or name in scope.source.status
                else _not_listed(words, scope)
            )
        case Assumed():
            return YES
        case Not(inner):
            return ~met(inner, scope, it)
        case Joined(conditions, either):
            return (any_of if either else all_of)(met(each, scope, it) for each in conditions)
    return _maybe(scope)


def _not_listed(words: str, scope: Scope) -> Truth:
    """Nothing has happened this turn, but for what the question itself shows."""
    game = scope.game
    shown = {
        r"died|left|sacrificed|put into|descended": game.gone,
        r"\bcast\b": [
            each for each in (*game.spent, *game.things) if "cast" in each.status and each is not scope.source
        ],
        r"attacked|blocked": [each for each in game.things if "attacking" in each.status],
        r"entered": [each for each in game.things if "summoning sick" in each.status],
        r"dealt": [each for each in game.things if each.damage],
    }
    return _maybe(scope) if any(things and re.search(asks, words) for asks, things in shown.items()) else NO


def members(group: Group, scope: Scope, it: Thing) -> list[Member]:
    anchor = group[0].anchor
    if len(group) == 1 and anchor in (Anchor.SELF, Anchor.IT) and not group[0].tests:
        return [(scope.source if anchor is Anchor.SELF else it, YES, 1)]
    other = all(each.other for each in group)
    # An Aura that counts other enchantments leaves out itself; otherwise "other" is other than the affected.
    itself = it if scope.ability.whom[0].anchor in (None, Anchor.HOST, Anchor.TARGET) else scope.source
    if other and scope.source.host and any_of(_fits(each, scope.source, scope, it) for each in group):
        itself = scope.source
    attached = any(
        isinstance(test, Link) and test.relation is Relation.ATTACHED_TO for test in group[0].tests
    )
    found = []
    candidates = _candidates(group, scope.game)
    scope.game.meter.spend(len(candidates))
    for thing in candidates:
        fit = (
            any_of(_fits(each, thing, scope, it) for each in group)
            if other
            else fits(group, thing, scope, it)
        )
        copies = 1 if anchor else thing.entry.count if attached else thing.count - (other and thing is itself)
        if fit is not NO and copies and (anchor or "supposed" not in thing.status):
            found.append((thing, fit, copies))
    return found


def value(amount: Amount, scope: Scope, it: Thing) -> Quantity:
    if not amount.measure and not amount.plus:
        return exactly(amount.factor)
    found = _measured(amount, scope, it).times(amount.factor) if amount.measure else exactly(amount.factor)
    if amount.plus:
        found = found.plus(value(amount.plus, scope, it))
    if amount.halved:
        half = None if found.value is None else (found.value + (amount.halved == "up")) // 2
        found = unknown(found.doubts) if half is None else exactly(half).doubted(found.doubts)
    return found._replace(doubts=_owned(found.doubts, scope)) if found.doubts else found


def _measured(amount: Amount, scope: Scope, it: Thing) -> Quantity:
    game, source = scope.game, scope.source
    match amount.measure:
        case "x" if scope.ability.x and scope.ability.x.measure != "x":
            return value(scope.ability.x, scope, it).floored()
        case "x" | "open":
            x = game.x if source.x is None else source.x
            what = f"How much is “{amount.words}”" if amount.words else "What is X"
            ask = f"{what} for {source.name}? Type {source.name} (X=3)."
            return unknown(scope.asking(ask), 0) if x is None else exactly(x)
        case "kicks":
            return unknown(scope.asking(), 1) if "kicked" in source.status else ZERO
        case "happened":
            return ZERO.doubted(_not_listed(amount.words, scope).doubts).floored()
        case "opponents":
            count = game.situation.figures.get(("opponents", False))
            return unknown(scope.asking(), 1) if count is None else exactly(count)
    if not amount.group:
        return unknown(scope.asking())
    found = members(amount.group, scope, it)
    if amount.group[0].zone is Zone.PLAYERS and amount.measure != "number":
        each = [_of_player(amount.measure, [player], scope) for player in found] if amount.greatest else []
        return reduce(greater, each) if each else _of_player(amount.measure, found, scope)
    counted = total(found, amount.measure, amount.words, amount.greatest)
    if amount.group[0].anchor:
        return counted if found else unknown(scope.asking())
    if missing := NO_DOUBTS.union(*(_left_out(each, amount.measure, scope) for each in amount.group)):
        return Quantity(None, counted.doubts | missing, counted.least, inf)
    if blurred := NO_DOUBTS.union(*(_blurred(each, scope) for each in amount.group)):
        return counted.doubted(blurred).floored()
    return counted


def _of_player(name: str, players: list[Member], scope: Scope) -> Quantity:
    if len(players) != 1 or players[0][1] is not YES:
        return unknown(scope.asking())
    theirs, situation = players[0][0].theirs, scope.game.situation
    none = name == "poison counter" or (situation.stated and name.endswith("counter"))
    figure = situation.figures.get((name, theirs), 0 if none else None)
    if figure is None:
        example = f"{'their ' if theirs else ''}{name.removesuffix(' counter')} {20 if 'life' in name else 3}"
        return unknown(
            scope.asking(f"That depends on what is not on the board. Add it like this: state:{example}.")
        )
    return exactly(figure).doubted(scope.game.blurred.get((Topic.LIFE, theirs), NO_DOUBTS))


def _sides(wanted: Filter, scope: Scope) -> tuple[bool, ...]:
    return (False, True) if wanted.yours is None else (wanted.yours == scope.source.theirs,)


def _left_out(wanted: Filter, counted: str, scope: Scope) -> Doubts:
    """Why such things can't be counted. A board with no land, or with nothing of theirs, left those out."""
    game = scope.game
    if wanted.zone in (Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY):
        listed = all((wanted.zone, side) in game.situation.cards for side in _sides(wanted, scope))
        if listed or (game.situation.stated and wanted.zone is not Zone.LIBRARY):
            return NO_DOUBTS
        zone, example = wanted.zone.name.lower(), _STATE_EXAMPLES[wanted.zone]
        return scope.asking(f"That depends on what is in a {zone}. Add it like this: state:{example}.")
    if wanted.zone is not Zone.BATTLEFIELD:
        return scope.asking()
    words = {test.word for test in wanted.tests if isinstance(test, Quality) and test.has}
    links = {test.relation for test in wanted.tests if isinstance(test, Link)}
    if words & {"attacking", "blocking"} or links & {Relation.ATTACHED_TO, Relation.BLOCKING}:
        return NO_DOUBTS
    permanents = [thing for thing in (*game.things, *game.gone) if thing.zone is not Zone.STACK]
    lands = "land" in words or any(FAMILIES.get(word) == "land" for word in words)
    unlisted = (
        not game.whole
        or (lands and not any("land" in thing.copiable.types for thing in permanents))
        or (_sides(wanted, scope) == (True,) and not any(thing.theirs for thing in permanents))
    )
    return scope.asking() if unlisted or (counted in VARIETIES and wanted.unsure) else NO_DOUBTS


def _blurred(wanted: Filter, scope: Scope) -> Doubts:
    topic = Topic.TOKENS if wanted.zone is Zone.BATTLEFIELD else Topic.CARDS
    return NO_DOUBTS.union(
        *(scope.game.blurred.get((topic, side), NO_DOUBTS) for side in _sides(wanted, scope))
    )
