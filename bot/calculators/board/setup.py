"""From typed entries to things, as printed, copied (layer 1) and noted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.calculators.board.characteristics import FACE_DOWN, Characteristics, Held, printed
from bot.calculators.board.entry import Entry
from bot.calculators.board.layering.changes import ASPECTS, changed
from bot.calculators.board.query import holds, value
from bot.calculators.board.scope import Applied
from bot.calculators.board.situation import Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import UNCOLORED, UNLISTED, UNTOLD, Thing
from bot.calculators.board.truth import NO, YES, exactly
from bot.calculators.oracle import implied
from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    Chooses,
    Copy,
    EntersWith,
    Grant,
    Keyword,
    Lose,
    LoseTypes,
    SetColors,
    SetSize,
    SetTypes,
    Topic,
    Unread,
)
from bot.calculators.oracle.terms import ANYTHING, EVERY, IT, SELF, Amount, Aspect, Zone
from bot.calculators.oracle.words import CARD_TYPES, COLOR_WORDS, SUPERTYPES, subtype
from bot.calculators.working import Meter
from bot.cards import Face
from bot.mana import COLOR_NAMES, colors_of

_WARD = Held(Ability(Keyword("ward", detail="{2}"), text="Ward {2}"))
_GENERIC = [
    (Aspect.SUBTYPE, EVERY),
    (Aspect.COLOR, ""),
    (Aspect.TYPE, "artifact"),
    (Aspect.SUPERTYPE, "legendary"),
]


def set_up(
    entries: Sequence[Entry], whole: bool, x: int | None, situation: Situation, meter: Meter | None = None
) -> Board:
    """The listed spells are in `spent`, and have yet to resolve."""
    you, opponent = (
        Thing(Entry(Face(name)), Characteristics(), Zone.PLAYERS, owned_by_them=theirs)
        for name, theirs in (("you", False), ("your opponent", True))
    )
    board = Board([], you, opponent, whole, x, situation, meter=meter or Meter())
    for entry in entries:
        place(board, entry)
    for (zone, theirs), cards in situation.cards.items():
        board.cards += (thing_of(board, replace(card, theirs=theirs), zone=zone) for card in cards)
    for thing in board.things:
        if thing.entry.attacker:
            thing.blocks = board.of(thing.entry.attacker)
    return board


def place(board: Board, entry: Entry, host: Thing | None = None) -> list[Thing]:
    """It, and then what is noted on it."""
    things = list(_with_attachments(board, entry, host))
    for thing in things:
        resolves = not thing.now.types.isdisjoint(("instant", "sorcery")) and "spell" not in thing.status
        (board.spent if resolves else board.things).append(thing)
    board.stale = True
    return things


def _with_attachments(board: Board, entry: Entry, host: Thing | None) -> Iterator[Thing]:
    thing = thing_of(board, entry, host)
    yield thing
    for attached in entry.attached:
        yield from _with_attachments(board, attached, thing)


def thing_of(board: Board, entry: Entry, host: Thing | None = None, zone: Zone | None = None) -> Thing:
    """It is not yet among the board's things."""
    board.clock += 1
    copiable = printed(entry.face)
    if zone in (Zone.GRAVEYARD, Zone.HAND) and entry.named and entry.named.card.layout == "split":
        halves = [printed(face) for face in entry.named.card.faces]  # 709.4
        copiable = copiable._replace(
            types=halves[0].types | halves[-1].types, colors=halves[0].colors | halves[-1].colors
        )
    resolves = not copiable.types.isdisjoint(("instant", "sorcery"))
    zone = zone or (Zone.STACK if resolves or "spell" in entry.qualities else Zone.BATTLEFIELD)
    theirs = bool(host and host.owned_by_them) if entry.theirs is None else entry.theirs
    bestowed = bool(host or "bestow" in entry.qualities) and _has(copiable, "bestow")
    if host and not (resolves or bestowed or copiable.subtypes & {"Aura", "Equipment", "Fortification"}):
        host = None  # it was only listed after that one
    count = entry.count * (host.count if host else 1)
    thing = Thing(
        entry, copiable, zone, count, theirs, board.clock, host, set(entry.qualities), dict(entry.counters)
    )
    thing.x, thing.damage = entry.x, entry.damage
    if entry.face.type_line.startswith("Token"):
        thing.status.add("token")
    if thing.status & {"bare", "supposed", "unlisted", "unnamed"} and "token" not in thing.status:
        thing.status.add("unpriced")
    if zone is Zone.STACK and entry.named:
        thing.status.add("cast")
    if (
        "target" not in (entry.face.oracle_text or "").lower()
        and "Aura" not in copiable.subtypes
        and entry.named
    ):
        thing.targets = ()
    thing.copiable = _copied(board, thing) if zone is Zone.BATTLEFIELD else copiable
    thing.copiable = thing.now = _noted(thing, _as_cast(thing, bestowed))
    if zone is Zone.BATTLEFIELD:
        _assume_counters(board, thing)
    elif zone is not Zone.STACK:
        # A keyword that is not known may define its types or colours, in any zone.
        unread = (held for held in copiable.abilities if isinstance(held.ability.effect, Unread))
        doubts = frozenset(
            board.scope(thing, held).doubt for held in unread if held.ability.text[-1].isalnum()
        )
        thing.copiable = thing.now = thing.now.doubting([(Aspect.SUBTYPE, ""), (Aspect.COLOR, "")], doubts)
    return thing


def _has(now: Characteristics, keyword: str) -> bool:
    return bool(now.has(Aspect.KEYWORD, keyword))


def _copied(board: Board, thing: Thing) -> Characteristics:
    own = next(
        (held.ability for held in thing.copiable.abilities if isinstance(held.ability.effect, Copy)), None
    )
    if not thing.entry.copying:
        if own and not thing.entry.size and "face-down" not in thing.status:
            text = f"{own.text} Say what: {thing.name} (copying Hill Giant)."
            return thing.copiable.gaining([Held(Ability(Unread(), ANYTHING, text=text))])
        return thing.copiable
    now = printed(thing.entry.copying.face)
    if thing.entry.copying.size:
        now = _sized(now, thing.entry.copying.size)
    exceptions = own.effect.exceptions if own and isinstance(own.effect, Copy) else ()
    text = thing.entry.face.oracle_text or ""
    if not own and re.search(r"\bexcept\b|\bcopy of\b.*\bit(?:'s| has)\b", text):
        now = now.gaining([Held(Ability(Unread(), text="It is a copy with exceptions."), giver=thing.name)])
    for exception in exceptions:
        thing.now, effect = now, exception.effect
        exception = replace(
            exception, whom=SELF if exception.whom is IT else exception.whom, text=own.text if own else ""
        )
        each = Applied(
            board, thing, exception, effect, giver=thing.entry.named.card.name if thing.entry.named else ""
        )
        applies = holds(each)
        if applies is NO or isinstance(effect, Beside):
            continue
        if isinstance(effect, SetTypes | LoseTypes | SetColors | Keyword | Grant | Lose):
            now = changed(now, each, applies, 1)
        elif isinstance(effect, SetSize) and effect.power and effect.toughness and applies is YES:
            undefined = tuple(held for held in now.abilities if not isinstance(held.ability.effect, SetSize))
            power, toughness = (value(half, each, thing) for half in (effect.power, effect.toughness))
            now = now._replace(power=power, toughness=toughness, abilities=undefined)
        else:
            now = now.gaining([Held(replace(exception, conditions=()), truth=applies, giver=each.giver)])
    return now


def _as_cast(thing: Thing, bestowed: bool) -> Characteristics:
    now = thing.copiable
    if "face-down" in thing.status:
        # Turned face down with no word on how, it was cast so, if it can be.
        warded = "warded" in thing.status or (_has(now, "disguise") and "manifested" not in thing.status)
        return FACE_DOWN.gaining([_WARD] if warded else [])
    if bestowed:
        return now._replace(types=now.types - {"creature"}, subtypes=frozenset({"Aura"}))
    for held in now.keywords if "prototype" in thing.status else ():
        keyword = held.ability.keyword
        if keyword and (found := re.fullmatch(r"(\S+) [—-] (\d+)/(\d+)", keyword.detail)):
            colors = frozenset(COLOR_NAMES[letter] for letter in colors_of(found[1]))
            now = _sized(now._replace(mana_cost=found[1], colors=colors), (int(found[2]), int(found[3])))
    return now


def _sized(now: Characteristics, size: tuple[int, int | None]) -> Characteristics:
    return now._replace(power=exactly(size[0]), toughness=None if size[1] is None else exactly(size[1]))


def _noted(thing: Thing, now: Characteristics) -> Characteristics:
    """A colour or a type in brackets is the one chosen for it, if it chooses one, and else its own."""
    entry = thing.entry
    text = " ".join(held.ability.text for held in now.abilities)
    chooses = {
        held.ability.effect.aspect for held in now.abilities if isinstance(held.ability.effect, Chooses)
    }
    chooses |= {aspect for words, aspect in _CHOICES.items() if re.search(words, text, re.I)}
    noted = {
        Aspect.TYPE: entry.qualities & CARD_TYPES,
        Aspect.COLOR: entry.qualities & COLOR_WORDS,
        Aspect.SUBTYPE: frozenset(filter(None, map(subtype, entry.qualities))),
    }
    for aspect in chooses & set(noted):
        if len(noted[aspect]) == 1:
            thing.chosen[aspect], noted[aspect] = min(noted[aspect]), frozenset()
    if entry.naming:
        thing.chosen[Aspect.NAME] = entry.naming
    if entry.qualities:
        now = now._replace(
            supertypes=now.supertypes | (entry.qualities & SUPERTYPES),
            types=now.types | noted[Aspect.TYPE],
            subtypes=now.subtypes | noted[Aspect.SUBTYPE],
            colors=frozenset() if "colorless" in entry.qualities else now.colors | noted[Aspect.COLOR],
        )
    if "generic" in entry.qualities:
        now = now.doubting(_GENERIC, frozenset({UNTOLD}))
    if "unnamed" in entry.qualities and not now.colors and "colorless" not in entry.qualities:
        now = now.doubting([(Aspect.COLOR, "")], frozenset({UNCOLORED}))
    if "unlisted" in entry.qualities:
        aspects = (*ASPECTS, Aspect.NAME) if not now.types else (Aspect.SUBTYPE, Aspect.COLOR, Aspect.NAME)
        now = now.doubting([(aspect, "") for aspect in aspects], frozenset({UNLISTED}))
    if not entry.size:
        return now
    face = (entry.copying or entry).face
    if "*" not in f"{face.power}{face.toughness}" or not entry.named or entry.size[1] is None:
        return _sized(now, entry.size)
    # A size on a star is what its defining ability gives, and goes with that ability.
    defining = Ability(SetSize(Amount(entry.size[0]), Amount(entry.size[1])), text="As noted.", defining=True)
    others = (
        held
        for held in now.abilities
        if not (held.ability.defining and isinstance(held.ability.effect, SetSize))
    )
    return now._replace(abilities=(Held(defining), *others))


_CHOICES = {
    r"choose a creature type|creature type of your choice": Aspect.SUBTYPE,
    r"choose a color|color of your choice": Aspect.COLOR,
}


def _assume_counters(board: Board, thing: Thing) -> None:
    """With no size or counters noted, a permanent has those that it always enters with."""
    face = (thing.entry.copying or thing.entry).face
    for kind, printed_count in (("loyalty counter", face.loyalty), ("defense counter", face.defense)):
        if printed_count and kind not in thing.counters and "face-down" not in thing.status:
            if printed_count.isdigit():
                thing.counters[kind] = int(printed_count)
            else:
                thing.uncounted[kind] = UNTOLD
    if "impending" in thing.status and "time counter" not in thing.counters:
        thing.counters["time counter"] = 1
    if thing.entry.counters or thing.entry.size:
        return
    meanings = (
        Held(each)
        for held in thing.now.keywords
        if held.ability.keyword
        for each in implied(held.ability.keyword)
    )
    for held in (*thing.now.abilities, *meanings):
        effect, each = held.ability.effect, board.scope(thing, held)
        if isinstance(effect, Unread) and effect.topics == Topic.ENTERING and held.ability.whom is SELF:
            thing.uncounted["+1/+1 counter"] = each.doubt
        if not isinstance(effect, EntersWith) or held.ability.whom is not SELF:
            continue
        # What it counted as it entered is not what the board shows now.
        settled = (
            not effect.count.group
            and not held.ability.x
            and (effect.count.measure != "x" or thing.x is not None)
        )
        applies, count = holds(each) & held.truth, value(effect.count, each, thing)
        if applies is YES and settled and count.value is not None:
            thing.counters[effect.kind] = thing.counters.get(effect.kind, 0) + count.value
            if count.value and effect.kind[0] in "+-":
                board.assumptions.append(
                    f"{thing.name} has the counters that it enters with, unless you note others."
                )
        elif applies is not NO:
            thing.uncounted[effect.kind] = each.doubt
            if effect.kind[0] in "+-":
                board.assumptions.append(f"{thing.name} has no {effect.kind}s, unless you note them.")
