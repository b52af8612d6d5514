"""Noun phrases: whom an ability is about, and what it may target."""

import re
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache, reduce
from typing import NamedTuple

from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.terms import (
    ANYTHING,
    CHOSEN,
    CREATURES,
    HOST,
    IT,
    MAYBE_ANYTHING,
    OPPONENT,
    PLAYERS,
    SELF,
    THAT,
    THAT_OF_YOURS,
    THAT_PLAYER,
    THAT_PLAYER_OR_PLANESWALKER,
    YOU,
    Among,
    Anchor,
    Aspect,
    Bound,
    Filter,
    Group,
    Link,
    Quality,
    Relation,
    Target,
    Zone,
    having,
    narrowed,
    status,
)
from bot.calculators.oracle.words import (
    CARD_TYPES,
    COLOR,
    COLOR_WORDS,
    DESIGNATIONS,
    LAST,
    NUMBER,
    SUPERTYPES,
    split_list,
    stem,
    subtype,
)


class _Role(Enum):
    ADJECTIVE = auto()
    KIND = auto()  # a type or a subtype
    HEAD = auto()  # "spell", "card", "permanent"


class _Word(NamedTuple):
    filter: Filter
    role: _Role


WORD = Part[_Word]("word")
NOUNS = Part[list[_Word]]("nouns")
KINDS = Part[list[list[_Word]]]("kinds")
TAILS = Part[Filter]("tails")
PLAIN = Part[Group]("plain")  # kinds with their tails, and nothing before them
DESCRIPTION = Part[Group]("description")  # of anything, anywhere: "white", "an artifact"
TARGET = Part[Group]("target")
PHRASE = Part[Group]("phrase")
PHRASES = Part[list[Group]]("phrases")
GROUP = Part[Group]("group")
PLAYER = Part[Group]("player")

VERB = (
    r"(?:gets?|has|have|gains?|loses?|is|isn't|are|aren't|becomes?|can't|can|crews|saddles|assigns?|costs?"
    r"|enters?|attacks?|blocks?|deals?|doesn't|don't|must|fights?)"
)
# What is skipped may narrow a phrase, but must not be another clause.
Skipped(
    "unclear",
    r",|[+-][\dX]+/[+-][\dX]+(?! counter)|\b(?:would|as long as|unless|if|instead|then|target|deals?)\b"
    rf"| and (?:it |they )?(?:{VERB}|\w+ [+-{{])|\b(?:gets?|gains?)\b| and$",
)

_HEADS = {
    "permanent": Filter(Zone.BATTLEFIELD),
    "spell": Filter(Zone.STACK),
    "card": status("card"),
    "source": status("source"),
    "token": replace(status("token"), zone=Zone.BATTLEFIELD),
    "player": PLAYERS[0],
    "opponent": OPPONENT[0],
}
_STATES = {
    *("tapped", "attacking", "blocking", "blocked", "enchanted", "equipped", "modified", "face-down"),
    *("kicked", "transformed", *DESIGNATIONS),
}
_OPPOSITES = {"untapped": "tapped", "unblocked": "blocked", "face-up": "face-down"}
_HISTORIC = (
    having(Quality(Aspect.TYPE, "artifact")),
    having(Quality(Aspect.SUPERTYPE, "legendary")),
    having(Quality(Aspect.SUBTYPE, "Saga")),
)
_OUTLAWS = tuple(
    having(Quality(Aspect.SUBTYPE, kind)) for kind in ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")
)


@lru_cache(maxsize=4096)
def _meaning(word: str, strange: bool = False) -> _Word | None:
    """With `strange`, any capitalised word is a subtype: one that only the board can vouch for."""
    has = not (negated := re.fullmatch(r"non-?(.+)", word, re.I))
    word = negated[1] if negated else word
    lower, root, role = word.lower(), stem(word), _Role.KIND if has else _Role.ADJECTIVE
    if root in _HEADS and has:
        return _Word(_HEADS[root], _Role.HEAD)
    if root in CARD_TYPES:
        return _Word(having(Quality(Aspect.TYPE, root, has)), role)
    if lower in SUPERTYPES:
        return _Word(having(Quality(Aspect.SUPERTYPE, lower, has)), _Role.ADJECTIVE)
    if lower in COLOR_WORDS | {"colorless", "monocolored", "multicolored"}:
        return _Word(having(Quality(Aspect.COLOR, lower, has)), _Role.ADJECTIVE)
    if lower in _STATES or lower in _OPPOSITES:
        return _Word(status(_OPPOSITES.get(lower, lower), has != (lower in _OPPOSITES)), _Role.ADJECTIVE)
    if root in ("token", "commander"):
        return _Word(status(root, has), role)
    if root in ("historic", "outlaw"):
        kinds = _HISTORIC if root == "historic" else _OUTLAWS
        return _Word(having(Among(kinds, has)), _Role.ADJECTIVE if root == "historic" else role)
    if word[0].isupper() and (known := subtype(word) or (word if strange else None)):
        return _Word(having(Quality(Aspect.SUBTYPE, known, has)), role)
    return None


def has_strange_type(group: Group) -> bool:
    """Whether some word of it was taken for a subtype only because of its capital."""
    qualities = (test for each in group for test in each.tests if isinstance(test, Quality))
    return any(
        each.aspect is Aspect.SUBTYPE and each.word != CHOSEN and not subtype(each.word) for each in qualities
    )


_ADJECTIVE = rf"(?:{COLOR}|colorless|multicolored|attacking|blocking|blocked|tapped|enchanted|equipped)"
_A_WORD = r"(?P<word>Time Lords?|Urza's|[a-z]+(?:-[a-z]+)*)"


@WORD.rule(rf"(?P<words>{_ADJECTIVE}(?:, {_ADJECTIVE})*,? (?:or|and/or) {_ADJECTIVE})")
def _either_adjective(words: str) -> _Word:
    group = tuple(meaning.filter for meaning in map(_meaning, split_list(words)) if meaning)
    return _Word(having(Among(group)), _Role.ADJECTIVE)


WORD.rule(_A_WORD)(_meaning)
WORD.rule(_A_WORD, loose=True)(lambda word: _meaning(word, True))


@NOUNS.rule(r"<word>[[(?:,(?= non))? <rest:nouns>]]")
def _nouns(word: _Word, rest: list[_Word] | None = None) -> list[_Word] | None:
    if rest and word.role is not _Role.ADJECTIVE and rest[0].role is _Role.ADJECTIVE:
        return None
    return [word, *(rest or ())]


@KINDS.rule(rf"<nouns>[[{LAST}<last:nouns>]]", "<nouns>, <rest:kinds>")
def _kinds(
    nouns: list[_Word], last: list[_Word] | None = None, rest: list[list[_Word]] | None = None
) -> list[list[_Word]] | None:
    if rest:
        return [nouns, *rest] if len(rest) > 1 else None
    return [nouns, last] if last else [nouns]


def _shared_out(kinds: list[list[_Word]]) -> list[list[_Word]]:
    """ "Red instant or sorcery spell" is two red spells; "artifact or tapped creature" shares nothing."""
    first, last = kinds[0], kinds[-1]
    start = [word for word in first[:-1] if word.role is _Role.ADJECTIVE]
    # Nor does "enchanted creature or enchantment creature", which says its noun twice.
    if any(item[0].role is _Role.ADJECTIVE for item in kinds[1:]) or first[-1] == last[-1]:
        start = []
    shared = []
    for item in kinds:
        unfinished = item[-1].role is _Role.ADJECTIVE or (
            item[-1].role is _Role.KIND
            and (_is_subtype(item[-1]) or last[-1].filter.zone is not Zone.BATTLEFIELD)
            and (last[-1].role is _Role.HEAD or (_is_subtype(item[-1]) and _is_subtype(last[0])))
        )
        end = last[-1:] if unfinished and item is not last and len(last) > 1 else []
        shared.append([*(() if item is first else start), *item, *end])
    return shared


def _is_subtype(word: _Word) -> bool:
    return any(isinstance(test, Quality) and test.aspect is Aspect.SUBTYPE for test in word.filter.tests)


_SPELL_TYPES = (Quality(Aspect.TYPE, "instant"), Quality(Aspect.TYPE, "sorcery"))
_NO_ZONE = (*_SPELL_TYPES, *_HEADS["card"].tests, *_HEADS["source"].tests)


def _filter(words: list[_Word], anywhere: bool) -> Filter:
    found = reduce(Filter.narrowed, (word.filter for word in words))
    elsewhere = any(test in _NO_ZONE for test in found.tests)
    if (
        any(word.filter is _HEADS["permanent"] for word in words)
        and words[-1].filter is not _HEADS["permanent"]
    ):
        # A permanent spell, or a permanent card.
        lasting = tuple(replace(each, has=False) for each in _SPELL_TYPES)
        return replace(found, zone=words[-1].filter.zone, tests=found.tests + lasting)
    return found if found.zone or anywhere or elsewhere else replace(found, zone=Zone.BATTLEFIELD)


def _with_tails(kinds: list[list[_Word]], tails: Filter | None, anywhere: bool) -> Group:
    group = [_filter(words, anywhere) for words in _shared_out(kinds)]
    if not tails:
        return tuple(group)
    # In "artifact or creature with flying", only the creature must fly.
    general = replace(tails, tests=tuple(test for test in tails.tests if not _about_creatures(test)))
    mixed = CREATURES[0].tests[0] in group[-1].tests
    narrowing = (
        general if mixed and each is not group[-1] and not _is_subtype(words[-1]) else tails
        for each, words in zip(group, kinds, strict=True)
    )
    return tuple(
        each if each.zone is Zone.PLAYERS and len(group) > 1 else each.narrowed(more)
        for each, more in zip(group, narrowing, strict=True)
    )


def _about_creatures(test: object) -> bool:
    if isinstance(test, Bound):
        return test.measure in ("power", "toughness")
    return isinstance(test, Quality) and test.aspect is Aspect.KEYWORD


@TAILS.rule("<tail>[[<rest:tails>]]")
def _tails(tail: Filter, rest: Filter | None = None) -> Filter:
    return tail.narrowed(rest) if rest else tail


@PLAIN.rule("<kinds>[[<tails>]]")
def _plain(kinds: list[list[_Word]], tails: Filter | None = None) -> Group | None:
    return None if kinds[-1][-1].role is _Role.ADJECTIVE else _with_tails(kinds, tails, anywhere=False)


@DESCRIPTION.rule("(?:an? )?(?P<other>another )?<kinds>[[<tails>]][[,? or (?=an? )<more:description>]]")
def _description(
    kinds: list[list[_Word]], tails: Filter | None = None, other: str = "", more: Group = ()
) -> Group:
    return narrowed(_with_tails(kinds, tails, anywhere=True), Filter(other=bool(other))) + more


DESCRIPTION.means("attacking alone", (status("alone"),))
DESCRIPTION.means("(?:one or more|all|each) colors?", (having(Quality(Aspect.COLOR, "colorless", False)),))
DESCRIPTION.means("(?:of )?the chosen (?:creature )?type", (having(Quality(Aspect.SUBTYPE, CHOSEN)),))
DESCRIPTION.means("(?:of )?the chosen color", (having(Quality(Aspect.COLOR, CHOSEN)),))
DESCRIPTION.means("the chosen card type", (having(Quality(Aspect.TYPE, CHOSEN)),))
DESCRIPTION.rule("(?=mana value|power)<possession>")(lambda possession: (possession,))
DESCRIPTION.means("face down", (status("face-down"),))
DESCRIPTION.means("everything", ANYTHING)
DESCRIPTION.means("(?:each of )?your opponents", (Filter(yours=False),))

_ANY_TARGET: Group = (
    *(
        Filter(Zone.BATTLEFIELD, (Quality(Aspect.TYPE, kind),))
        for kind in ("creature", "planeswalker", "battle")
    ),
    *PLAYERS,
)
_HOW_MANY = (
    rf"(?:each of )?(?P<count>up to (?:{NUMBER}|(?:twice )?X|that many) |any number of |one or two "
    rf"|one, two, or three |a (?:second|third) (?=target)|(?:{NUMBER}|X) )?(?P<other>(?:an)?other )?"
)


@TARGET.rule(rf"{_HOW_MANY}target <plain>", rf"(?:any (?!number)|(?!target)){_HOW_MANY}targets?")
def _target(plain: Group = _ANY_TARGET, count: str = "", other: str = "") -> Group:
    count = count.lower()
    several = (bool(count) and not count.startswith(("up to one ", "a ", "one "))) or "two" in count
    target = Target(narrowed(plain, Filter(other=bool(other))), count.startswith(("up to", "any")), several)
    return (Filter(anchor=Anchor.TARGET, target=target),)


_THING = r"(?:creature|permanent|artifact|enchantment|land|planeswalker|spell|token|(?-i:[A-Z][a-z]+))"
PHRASE.means(r"~(?: itself)?", SELF)
PHRASE.means(rf"(?:the )?(?:enchanted|equipped|fortified) (?!player){_THING}(?: or {_THING})?", HOST)
PHRASE.means(
    r"it|itself|they|them|each of them|both of them|he|she|him|her(?= to )|that card|those cards", IT
)
PHRASE.means(r"the exiled cards?|each of those cards|the (?:copy|copies|tokens?)|(?:that|those) tokens?", IT)
PHRASE.means(rf"(?:each of )?(?:that|those|the chosen) {_THING}s?(?: or (?:{_THING}|player))?", THAT)
PHRASE.means(r"the (?:creature|permanent|spell)|that player or permanent|that target", THAT)
PHRASE.means("the creature you control", THAT_OF_YOURS)
PHRASE.means("that (?:player|opponent) or planeswalker", THAT_PLAYER_OR_PLANESWALKER)
PHRASE.rule("<target>")(lambda target: target)
PHRASE.rule("<player>")(lambda player: player)
PLAYER.means(r"you|yourself", YOU)
PLAYER.means(r"(?:an|each|each other|each of your|your) opponents?|(?:the )?defending player", OPPONENT)
PLAYER.means(r"(?:a|each|any|all) players?|players", PLAYERS)
PLAYER.means(r"each other player", OPPONENT)
PLAYER.means(r"(?:that|the) (?:attacking )?(?:player|opponent)|those players", THAT_PLAYER)
PLAYER.means(r"(?:enchanted|the chosen) (?:player|opponent)", (Filter(Zone.PLAYERS, unsure=True),))


@PLAYER.rule(r"(?:its|their) (?:controllers?|owners?)")
@PLAYER.rule(rf"(?P<whose>~|that {_THING}|(?:enchanted|equipped) {_THING})'s (?:controller|owner)")
def _controller(whose: str = "that creature") -> Group | None:
    group = PHRASE.read(whose)
    return group and (Filter(Zone.PLAYERS, (Link(Relation.CONTROLLING, group),)),)


@PLAYER.rule("<target>")
def _target_player(target: Group) -> Group | None:
    slot = target[0].target
    return target if slot and any(each.zone is Zone.PLAYERS for each in slot.group) else None


@PHRASE.rule(
    r"(?:(?P<one>an?|(?=another ))|each of(?: the)?|each|all"
    r"|any|one or more)? ?(?P<other>(?:an)?other )?<plain>"
)
def _determined(plain: Group, one: str | None = None, other: str = "") -> Group:
    return narrowed(plain, Filter(other=bool(other), one=one is not None)) if other or one else plain


@PHRASE.rule(r"(?:the|your) (?:first|second|third|next) <plain>[[ (?:each|this|during each of your) turns?]]")
def _ordinal(plain: Group) -> Group:
    return narrowed(plain, Filter(unsure=True))


PHRASE.means("your commander", (Filter(Zone.BATTLEFIELD, status("commander").tests, yours=True),))


@PHRASES.rule(rf"<phrase>[[{LAST}(?:on |to )?<last:phrase>]]", "<phrase>, <rest:phrases>")
def _phrases(phrase: Group, last: Group | None = None, rest: list[Group] | None = None) -> list[Group] | None:
    if rest:
        return [phrase, *rest] if sum(map(len, rest)) > 1 else None
    return [phrase, last] if last else [phrase]


@GROUP.rule("<phrases>")
def _group(phrases: list[Group]) -> Group:
    if len(phrases) == 1:
        return phrases[0]
    # In "a Shaman or another Wizard you control", you control both.
    last = phrases[-1][-1]
    shared = last.one and last.zone is not Zone.PLAYERS
    return tuple(
        replace(each, yours=last.yours) if shared and each.one and each.yours is None else each
        for phrase in phrases
        for each in phrase
    )


@GROUP.rule("(?!~ for )<unclear>", loose=True)
def _unclear_group(unclear: str) -> Group | None:
    """It must not hide a verb of the sentence itself."""
    outside = re.split(r"\b(?:that|which|whose)\b(?=.)", unclear)[0]
    return (
        None
        if re.search(r"\b(?:loses?|has|have|is|are|can't|can|costs?|assigns?|that)\b", outside)
        else MAYBE_ANYTHING
    )


@lru_cache(maxsize=512)
def read_description(words: str) -> Group:
    """What protection is from, an Aura enchants, or landwalk looks for."""
    return DESCRIPTION.read(words) or MAYBE_ANYTHING
