"""What may be said of a thing in brackets, and the effects that `/calc pt` lists."""

import re
from dataclasses import replace

from bot.calculators.board.entry import Entry, effect
from bot.calculators.oracle.conditions import HISTORY
from bot.calculators.oracle.keywords import ADDITIONAL_COSTS, ALTERNATIVE_COSTS, KEYWORDS, read_keyword
from bot.calculators.oracle.subtypes import FAMILIES
from bot.calculators.oracle.words import (
    CARD_TYPES,
    COLOR_WORDS,
    DESIGNATIONS,
    NUMBER,
    SUPERTYPES,
    number,
    stem,
    subtype,
)
from bot.calculators.working import LARGEST_NUMBER, Problem, check_number
from bot.cards import Face
from bot.text import quoted

SIZE = r"(-?[0-9]{1,15}) ?/ ?(-?[0-9]{1,15})"
_BONUS = r"([+-][0-9]{1,15}) ?/ ?([+-]?[0-9]{1,15})"
_DESCRIPTIONS = CARD_TYPES | SUPERTYPES | COLOR_WORDS | {"colorless", "token"}
_AS_THEY_ARE = (
    *(
        "tapped",
        "untapped",
        "attacking",
        "blocking",
        "blocked",
        "commander",
        "equipped",
        "enchanted",
        "modified",
    ),
    *("plot", "suspend", "jump-start", "retrace", "unearth", "gift", "spell", *DESIGNATIONS),
    *ALTERNATIVE_COSTS,
    *ADDITIONAL_COSTS,
)
_PAST_FORMS = (
    "overloaded:overload evoked:evoke escaped:escape prototyped:prototype mutated:mutate warped:warp "
    "foretold:foretell dashed:dash blitzed:blitz bestowed:bestow "
    "cleaved:cleave plotted:plot suspended:suspend "
    "unearthed:unearth entwined:entwine surged:surge emerged:emerge disturbed:disturb gifted:gift "
    "kicker:kicked multikicker:kicked kicked:kicked bargain:bargained bargained:bargained"
)
# Each note's status words, parted by commas.
_STATES = {
    **{word: word for word in _AS_THEY_ARE},
    **dict(pair.split(":") for pair in _PAST_FORMS.split()),
    **dict.fromkeys(
        ("unkicked", "not kicked", "no kicker", "not overloaded", "hardcast", "hard cast"), "plain"
    ),
    **dict.fromkeys(("face down", "face-down", "facedown", "morph", "morphed", "megamorph"), "face-down"),
    **dict.fromkeys(("manifest", "manifested"), "face-down,manifested"),
    **dict.fromkeys(("disguise", "disguised", "cloak", "cloaked"), "face-down,warded"),
    **dict.fromkeys(
        ("regenerate", "regenerated", "regeneration", "regeneration shield"), "regeneration shield"
    ),
    **dict.fromkeys(("face up", "face-up", "unblocked", "front"), ""),
    "flashed back": "flashback",
    "gift promised": "gift",
    **dict.fromkeys(("summoning sick", "summoning-sick", "summoning sickness", "sick"), "summoning sick"),
    **dict.fromkeys(("crewed", "animated"), "crewed"),
}
_VERBS = {
    "destroy": "Destroy target permanent.",
    "exile": "Exile target permanent.",
    "bounce": "Return target permanent to its owner's hand.",
    "counter": "Counter target spell.",
    "fight": "Target creature you control fights another target creature.",
}
_HASTY = frozenset({"dash", "blitz", "unearth"})
# Game terms that are no note. Several are also cards, or a slip away from one.
_NEEDS_STATE = re.compile(r"delirium|threshold|hellbent|spell mastery|descend(?: \d)?|corrupted")
_NEEDS_BOARD = re.compile(r"metalcraft|ferocious|formidable|domain|coven|devotion|party")
_NO_NOTE = re.compile(
    r"(?:exile|sacrifice|explore|discover|proliferate|populate|investigate|vote|scry|mill|clash|fight|goad|exert"
    r"|adapt|amass|detain|meld|suspect|learn|counter|destroy|bounce|fateseal|support|connive|endure)(?:e?d)?"
    r"|dead|dying|stolen|phased out|monstrosity|day"
)
_SIDES = dict.fromkeys(("theirs", "their", "opponent", "opponent's", "opponents", "opp"), True)
_SIDES |= dict.fromkeys(("yours", "mine", "my"), False)
_SPELLINGS = {"flier": "flying", "flyer": "flying", "trampler": "trample", "colourless": "colorless"}
_SPELLINGS |= {keyword.replace(" ", gap): keyword for keyword in KEYWORDS for gap in ("", "-")}
_SPELLINGS |= {"death touch": "deathtouch", "life link": "lifelink"}


def bounded(written: str) -> int:
    value = int(written) if written[0] in "+-" else number(written)
    check_number("A number on a board", value, -LARGEST_NUMBER)
    return value


def state(entry: Entry, words: str) -> Entry | None:
    """Whose it is and how it stands: the notes that people also type without brackets."""
    words = words.lower()
    if words in _SIDES:
        return replace(entry, theirs=_SIDES[words])
    if words not in _STATES:
        return None
    if _STATES[words] in _HASTY:
        entry = replace(entry, attached=(*entry.attached, _keyword("haste")))
    return _with(entry, *_STATES[words].split(","))


def history(words: str) -> str:
    """The name of an event or a designation that `state` may list."""
    words = re.sub(r"^(?:i have|i am|i'm|with|it's) (?:the )?|^the | (?:on|active)$", "", words.lower())
    return next((name for name in HISTORY if words.replace("'", "") == name.replace("'", "")), "")


def refuse_game_term(note: str) -> None:
    term = note.lower()
    if _NEEDS_STATE.fullmatch(term):
        raise Problem(f"For {term}, give what it counts, such as state:graveyard: Opt, Forest; hand 0.")
    if _NEEDS_BOARD.fullmatch(term):
        raise Problem(f"For {term}, list what it counts under board.")
    if _NO_NOTE.fullmatch(term):
        raise Problem(
            f"{quoted(note)} is no note that I know. Note its result instead, such as (+1/+1 counter)."
        )


def noted(entry: Entry, note: str) -> Entry | None:
    """The entry with one more note. None if that is no note, though it may be a card."""
    note = note.lower()
    if found := re.fullmatch(SIZE, note):
        if not re.fullmatch(r"-\d+ ?/ ?-\d+", note):
            return replace(entry, size=(bounded(found[1]), bounded(found[2])))
    elif found := re.fullmatch(rf"({NUMBER}) (?:damage(?: marked)?|dmg|marked damage)", note):
        return replace(entry, damage=entry.damage + bounded(found[1]))
    elif found := re.fullmatch(r"x ?[=:] ?([0-9]{1,15})", note):
        return replace(entry, x=bounded(found[1]))
    elif found := re.fullmatch(r"block(?:s|ing) (.+)", note):
        return replace(entry, blocks=found[1])
    elif note in ("transformed", "transform", "flipped", "back", "back face"):
        return _transformed(entry)
    elif happened := history(note):
        return _with(entry, happened)
    if counters := read_counters(note) or _standing(entry, note):
        kind, count = counters
        return replace(entry, counters={**entry.counters, kind: entry.counters.get(kind, 0) + count})
    if spell := read_effect(note):
        return replace(entry, attached=(*entry.attached, spell))
    return state(entry, note) or described(entry, re.sub(r"^(?:naming|choosing|chose|chosen:?) ", "", note))


def _transformed(entry: Entry) -> Entry:
    if not entry.named:
        return _with(entry, "transformed")
    if entry.named.card.layout not in ("transform", "modal_dfc", "flip"):
        raise Problem(f"{entry.name} has no other face to transform into.")
    return _with(replace(entry, face=entry.named.card.faces[-1]), "transformed")


def _standing(entry: Entry, note: str) -> tuple[str, int] | None:
    """ "4 loyalty", "level 2"."""
    kinds = "loyalty|defense|level"
    found = re.fullmatch(rf"(?:at )?({NUMBER}) ({kinds})|({kinds}):? ({NUMBER})", note)
    if not found:
        return None
    kind = found[2] or found[3]
    return kind if "Class" in entry.face.type_line else f"{kind} counter", bounded(found[1] or found[4])


def read_counters(note: str) -> tuple[str, int] | None:
    found = re.fullmatch(
        rf"(?:({NUMBER}) ?[x×]? )?(?:([+-]\d/[+-]\d|[a-z]+|(?:first|double) strike) )?counters?"
        rf"(?: ?[x×] ?([0-9]{{1,15}}))?",
        note.lower(),
    )
    return (f"{found[2] or '+1/+1'} counter", bounded(found[1] or found[3] or "1")) if found else None


def read_effect(note: str) -> Entry | None:
    note = note.lower()
    if found := re.fullmatch(_BONUS, note):
        bonus = f"{bounded(found[1]):+}/{bounded(found[2]):+}"
        return effect(note, f"Target creature gets {bonus}.")
    if found := re.fullmatch(r"(?:set(?: to)?|base|becomes?(?: an?)?) ([0-9]{1,15}) ?/ ?([0-9]{1,15})", note):
        size = f"{bounded(found[1])}/{bounded(found[2])}"
        return effect(note, f"Target creature has base power and toughness {size}.")
    if re.fullmatch(r"(?:switch|swap)(?:ed|ped)?(?: p/t)?", note):
        return effect(note, "Switch target creature's power and toughness.")
    return None


def read_source(name: str) -> Entry | None:
    """ "3 damage", "-2/-2" or "destroy spell": an instant of yours, without naming its card."""
    name = name.lower()
    if found := re.fullmatch(r"([0-9]{1,15}) (?:damage|dmg)", name):
        text = f"~ deals {bounded(found[1])} damage to any target."
    elif found := re.fullmatch(r"(destroy|exile|bounce|counter|fight) (?:spell|effect)", name):
        text = _VERBS[found[1]]
    elif bonus := read_effect(name):
        text = bonus.face.oracle_text or ""
    else:
        return None
    name = "the spell" if "spell" not in name and "effect" not in name else f"the {name}"
    return Entry(
        Face(name, "Instant", oracle_text=text.replace("~", "This spell")), qualities=frozenset({"unnamed"})
    )


def read_replacement(name: str) -> Entry | None:
    """ "double", "triple", "plus 1" or "extra trigger": an effect of yours, without naming its card."""
    name = name.lower()
    if name == "extra trigger":
        text = "If an ability of a permanent you control triggers, it triggers an additional time."
    elif found := re.fullmatch(r"(double|triple)|plus ([0-9]{1,15})", name):
        more = f"{found[1]} that many" if found[1] else f"that many plus {bounded(found[2])}"
        events = (
            "you would put one or more counters on a permanent or player",
            "you would create one or more tokens",
            "a source you control would deal damage",
        )
        text = "\n".join(f"If {event}, it is {more} instead." for event in events)
    else:
        return None
    return Entry(Face(name, oracle_text=text))


def described(entry: Entry, words: str, any_type: bool = False) -> Entry | None:
    """ "red Goblin with first strike": colours, types and keywords, in any order."""
    rest = re.sub(r"\bpro[ -](?!from)", "protection from ", words.lower()).split()
    while rest:
        for length in range(min(len(rest), 4), 0, -1):
            phrase = " ".join(rest[:length])
            if stated := state(entry, phrase):
                entry = stated
                break
            if _is_keyword(phrase := _SPELLINGS.get(phrase, phrase)):
                entry = replace(entry, attached=(*entry.attached, _keyword(phrase)))
                break
        else:
            if stem(phrase) in _DESCRIPTIONS:
                entry = _with(entry, stem(phrase))
            elif is_type(phrase) or (any_type and phrase.isalpha() and phrase != "with"):
                entry = _with(entry, phrase)
            elif phrase != "with":
                return None
        rest = rest[length:]
    return entry


def _is_keyword(phrase: str) -> bool:
    """Those that go on with any words, as "enchant" does, would swallow the names of cards."""
    found = read_keyword(phrase)
    return bool(found) and (not found[0].detail or bool(re.fullmatch(r"\w+ (?:from|for) \w+|.*\}", phrase)))


def is_type(word: str) -> bool:
    """A creature's or a land's. The others are names of planeswalkers, or everyday words."""
    return FAMILIES.get(subtype(word) or "") in ("creature", "land")


def _keyword(phrase: str) -> Entry:
    # The reader knows a creature type by its capital.
    *start, last = phrase.split()
    if start[-1:] == ["from"] and is_type(last):
        last = last.capitalize()
    return effect(phrase, f"Target creature gains {' '.join((*start, last))}.")


def _with(entry: Entry, *words: str) -> Entry:
    return replace(entry, qualities=entry.qualities | {*words} - {""})
