"""A permanent, spell or player as it stands, and whether a description fits it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from bot.calculators.board.entry import Entry
from bot.calculators.oracle import read
from bot.calculators.oracle.abilities import Ability, Anchor, Filter, Group, Keyword, Topic
from bot.calculators.oracle.keywords import KEYWORDS
from bot.calculators.oracle.words import CARD_TYPES, COLORS, NONCREATURE_TYPES, STATES, SUPERTYPES, quality
from bot.calculators.working import Doubt, Problem
from bot.cards import Face
from bot.mana import colors_of, mana_value, symbols

COLOR_WORDS = frozenset(COLORS.values())
_NO_CREATURE_TYPE = CARD_TYPES | SUPERTYPES | STATES | COLOR_WORDS | NONCREATURE_TYPES | {*KEYWORDS, "card"}
_RELATIONS = frozenset({"blocking it", "attached to it"})


@dataclass(slots=True, eq=False)
class Thing:
    """`count` objects that are alike."""

    entry: Entry
    count: int
    theirs: bool
    # Types, colours, states and keywords. Of types and colours, "bare" marks a thing typed without them,
    # "vague" one with a chosen one, and "generic" one that stands for any creature. "Uncounted" and
    # "unpriced" mark a thing whose counters, or mana value, are not known.
    qualities: set[str]
    abilities: list[tuple[Ability, int]]  # each with its number of instances
    counters: dict[str, int]
    host: "Thing | None" = None
    blocks: "Thing | None" = None
    silenced_by: "Thing | None" = None  # what last took all its abilities
    keywords: dict[Keyword, int] = field(default_factory=dict)
    power: int | None = None
    toughness: int | None = None
    x: int = 0
    history: list[str] = field(default_factory=list)  # what made its size what it is
    doubts: list[tuple[Topic, Doubt]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def size(self) -> str:
        return f"{self.power}/{self.toughness}"

    @property
    def label(self) -> str:
        return f"{self.name}{f' ×{self.count}' * (self.count > 1)}"

    @property
    def sizing(self) -> str:
        """How it came to be this size, if it is not as printed."""
        known = self.history and self.power is not None and self.toughness is not None
        return f"{self.name} is {self.size}: {', '.join(self.history)}." if known else ""

    def has(self, word: str) -> bool:
        return word in self.qualities

    def total(self, keyword: str) -> int:
        """3, for toxic 1 and toxic 2."""
        return sum(each.number * times for each, times in self.keywords.items() if each.name == keyword)

    def instances(self, keyword: str) -> int:
        return sum(times for each, times in self.keywords.items() if each.name == keyword)

    def measure(self, name: str) -> int | None:
        if name.endswith("counter"):
            if self.has("uncounted"):
                return None
            return sum(self.counters.values()) if name == "counter" else self.counters.get(name, 0)
        if name == "mana value":
            return None if self.has("unpriced") else mana_value(symbols(self.entry.face.mana_cost), self.x)
        if name == "toughness over power":
            return None if self.power is None or self.toughness is None else self.toughness - self.power
        return {"number": 1, "power": self.power, "toughness": self.toughness}[name]

    def lacks(self, what: str) -> str:
        if self.entry.face.oracle_text is None:
            return f"The library lacks the text of {self.name}, so I can't find its {what}."
        if self.silenced_by:
            return f"{self.name} has no {what}: it lost its abilities to {self.silenced_by.name}."
        return f"{self.name} has no {what}."

    def known(self, measure: str) -> int:
        """Its power or toughness, which the question cannot be answered without."""
        value = self.measure(measure)
        if value is not None:
            return value
        if self.entry.named or self.has("token"):
            raise Problem(f"How big is {self.name}? Give its size in brackets: {self.name} (3/4).")
        raise Problem(f"The toughness of “{self.name}” matters here. Give its whole size: {self.name}/3.")


def thing_of(entry: Entry, host: Thing | None = None) -> Thing:
    """As printed and noted, before any effect."""
    qualities = {*_printed_qualities(entry.face), *entry.qualities}
    # A size on a land or the like says that it has been animated. On a Vehicle it is only its size.
    if "crewed" in qualities or (entry.size and "vehicle" not in qualities):
        qualities |= {"creature"}
    if "attacking" in qualities:
        qualities.add("tapped")  # until it proves to have vigilance
    if "spell" in qualities:
        qualities.discard("permanent")
    elif (
        host
        and "creature" in qualities
        and re.search(r"^(?:Bestow|Reconfigure)", entry.face.oracle_text or "", re.M)
    ):
        qualities = qualities - {"creature"} | ({"aura"} if "equipment" not in qualities else set())
    theirs = bool(host and host.theirs) if entry.theirs is None else entry.theirs
    abilities = [(ability, 1) for ability in read(entry.face)]
    count = entry.count * (host.count if host else 1)
    return Thing(entry, count, theirs, qualities, abilities, dict(entry.counters), host)


def stand_in(name: str, *qualities: str, theirs: bool = False) -> Thing:
    """What a question supposes without naming a card: a player, "your creature", "your red spell"."""
    return Thing(Entry(Face(name)), 1, theirs, {"unpriced", *qualities}, [], {})


@lru_cache(maxsize=4096)
def _printed_qualities(face: Face) -> frozenset[str]:
    words = {quality(word) for word in re.findall(r"[\w'-]+", face.type_line.replace("Tribal", "Kindred"))}
    if not words & {"instant", "sorcery"} and words:
        words.add("permanent")
    if not re.search(r"^Devoid\b", face.oracle_text or "", re.M):
        words |= {
            COLORS[letter] for letter in face.color_indicator or colors_of(face.mana_cost) or face.colors
        }
    if ("target" in (face.oracle_text or "").lower() and "permanent" not in words) or "aura" in words:
        words.add("targeting")
    return frozenset(words)


def is_creature_type(word: str) -> bool:
    return word not in _NO_CREATURE_TYPE and " " not in word


def fits(group: Group, thing: Thing, source: Thing) -> bool | None:
    """Whether `thing` is in the group that an ability of `source` names. None: can't tell."""
    verdict: bool | None = False
    for each in group:
        fit = _fits(each, thing, source)
        if fit:
            return True
        if fit is None:
            verdict = None
    return verdict


def _fits(wanted: Filter, thing: Thing, source: Thing) -> bool | None:
    sure = not wanted.unsure
    if wanted.anchor and thing is not (source if wanted.anchor is Anchor.SELF else source.host):
        could_be = source.has("creature") if wanted.anchor is Anchor.SELF else source.has("permanent")
        if not (thing.has("generic") and could_be and not source.theirs and not thing.has("token")):
            return False
        sure = False
    if wanted.yours is not None and wanted.yours != (thing.theirs == source.theirs):
        return False
    itself = source if source.has("permanent") else source.host
    if (wanted.other and thing is itself and thing.count == 1) or not wanted.bars.isdisjoint(thing.qualities):
        return False
    if wanted.bars and thing.has("every creature type") and any(map(is_creature_type, wanted.bars)):
        return False
    if not wanted.needs <= thing.qualities:
        answers = [_might_have(word, thing, source) for word in wanted.needs - thing.qualities]
        if False in answers:
            return False
        sure = sure and None not in answers
    for bound in wanted.bounds:
        value = thing.measure(bound.measure)
        if value is None or thing.has("generic"):
            sure = False
        elif not bound.least <= value <= bound.most:
            return False
    return sure or None


def _might_have(word: str, thing: Thing, source: Thing) -> bool | None:
    if word in _RELATIONS:
        return (thing.blocks if word == "blocking it" else thing.host) is source
    if word == "named like it":
        return thing.name == source.name
    if word == "with x":
        return "{X}" in thing.entry.face.mana_cost
    if word == "active":
        return None if thing.has("maybe active") else False
    if thing.has("every creature type") and is_creature_type(word):
        return True
    if thing.has("vague") or thing.has("generic"):
        typed = is_creature_type(word) or word in COLOR_WORDS
        return None if typed or (thing.has("generic") and word in ("artifact", "legendary")) else False
    return False
