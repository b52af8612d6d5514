"""What a permanent is, layer by layer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.calculators.board.characteristics import printed
from bot.calculators.board.entry import Entry
from bot.calculators.board.layering.changes import color_words, difference, keyword_words, type_line
from bot.calculators.board.layering.reading import Layer
from bot.calculators.board.layers import evaluate
from bot.calculators.board.scope import Applied
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board, Step
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.abilities import Control
from bot.calculators.oracle.keywords import ADDITIONAL_COSTS, ALTERNATIVE_COSTS
from bot.calculators.oracle.terms import EVERY, Zone
from bot.calculators.verdicts.telling import unasked
from bot.calculators.working import Cite, Problem, Working
from bot.mana import COLOR_NAMES
from bot.text import listed, with_article

_OF_CASTING = (*ALTERNATIVE_COSTS, *ADDITIONAL_COSTS, "enchant")
_NAMES = {
    Layer.CONTROL: "control",
    Layer.TYPES: "types",
    Layer.COLORS: "colours",
    Layer.ABILITIES: "abilities",
    Layer.DEFINING_SIZES: "defined size",
    Layer.BASE_SIZES: "base size",
    Layer.BONUSES: "bonuses",
    Layer.SWITCHES: "switches",
}


def layers(permanent: Entry, entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    permanent, listing = _merged(permanent, entries)
    board = evaluate(listing, state=state, spare=permanent)
    thing = board.of(permanent)
    if thing.zone is not Zone.BATTLEFIELD:
        why = next((f": {reason.words}" for reason in reversed(thing.story) if reason.words), "")
        raise Problem(f"{thing.name} is not on the battlefield here{why}.")
    now, creature = thing.now, thing.has("creature")
    power, toughness = (board.known(thing, half) if creature else None for half in ("power", "toughness"))
    board.doubts += sorted({doubt for doubts in now.vague.values() for doubt in doubts})
    keywords = [
        held.ability.keyword for held in now.keywords if board.take(held.truth) and held.ability.keyword
    ]
    abilities = list(dict.fromkeys(keyword_words(each) for each in keywords if each.name not in _OF_CASTING))
    result = {
        "power": power,
        "toughness": toughness,
        "supertypes": sorted(word.capitalize() for word in now.supertypes),
        "types": sorted(word.capitalize() for word in now.types),
        "subtypes": sorted(now.subtypes - {EVERY}),
        "every_creature_type": EVERY in now.subtypes,
        "colors": [letter for letter, word in COLOR_NAMES.items() if word in now.colors],
        "keywords": sorted({keyword.name for keyword in keywords}),
    }
    size = f"{power}/{toughness} " if creature else ""
    verdict = f"{thing.name} is {with_article(f'{size}{color_words(now)} {type_line(now)}')}"
    if abilities:
        verdict += f" with {listed(abilities)}"
    steps = list(_steps(board, thing))
    cites = [Cite.LAYERS]
    if any("waits for" in step for step in steps):
        cites.append(Cite.DEPENDENCY)
    if any(
        step.layer is Layer.TYPES
        and step.changes
        and any(t.silenced_by is step.each.source for t in step.changes)
        for step in board.applied
    ):
        cites.append(Cite.LAND_TYPES)
    if "face-down" in thing.status:
        cites.append(Cite.FACE_DOWN)
    if toughness is not None and toughness <= 0:
        verdict += ", so it dies"
        cites.append(Cite.NO_TOUGHNESS)
    return Working(
        verdict,
        result,
        steps or ["Nothing here changes it."],
        cites,
        unasked(board.doubts),
        (),
        board.assumptions,
    )


def _merged(permanent: Entry, entries: Sequence[Entry]) -> tuple[Entry, list[Entry]]:
    """Listed on the board too, it is that one, with the notes of both and that place in time."""
    listing = list(entries)
    same = (
        e
        for e in listing
        if e.named and e.face == permanent.face and bool(e.theirs) == bool(permanent.theirs)
    )
    twin = next(same, None)
    if (
        not twin
        or twin.count > 1
        or (
            twin.attached
            and permanent.attached
            and [e.name for e in twin.attached] != [e.name for e in permanent.attached]
        )
    ):
        return permanent, [permanent, *listing]
    permanent = replace(
        permanent,
        size=permanent.size or twin.size,
        qualities=permanent.qualities | twin.qualities,
        counters={**twin.counters, **permanent.counters},
        attached=permanent.attached or twin.attached,
        copying=permanent.copying or twin.copying,
    )
    listing[listing.index(twin)] = permanent
    return permanent, listing


def _steps(board: Board, thing: Thing) -> Iterator[str]:
    if thing.entry.copying:
        yield (
            f"Layer 1, copies: it is a copy of {thing.entry.copying.name}, "
            f"and is {type_line(thing.copiable)}."
        )
    if "face-down" in thing.status:
        yield "Layer 1, face down: it is a 2/2 creature with no name, colour, subtype or printed ability."
    quoted: set[str] = set()
    waits: set[tuple[Thing, Thing]] = set()
    for step in board.applied:
        head, each = f"Layer {step.layer}, {_NAMES[Layer(step.layer)]}", step.each
        if step.waited_for and (each.source, step.waited_for.source) not in waits:
            waits.add((each.source, step.waited_for.source))
            yield f"{head}: {each.source.name} depends on {step.waited_for.source.name}, and so waits for it."
        elif words := _change(step, thing):
            yield f"{head}: {words}, {_cause(each, each.step in quoted)}"
            quoted.add(each.step)
    for other in (
        other
        for other in board.things
        if other.silenced_by and other is not thing and printed(other.entry.face).abilities
    ):
        yield f"{other.name} has lost its abilities to {other.silenced_by.name if other.silenced_by else ''}."
    for other in board.gone:
        yield (
            f"{other.label} is "
            f"gone: {next((r.words for r in reversed(other.story) if r.words), 'it has left')}."
        )


def _change(step: Step, thing: Thing) -> str:
    change = step.changes.get(thing)
    if change is None or isinstance(change, str):
        return change or ""
    if isinstance(step.each.effect, Control):
        return f"{'your opponent controls' if step.each.source.theirs else 'you control'} it"
    return difference(*change)


def _cause(each: Applied[object], quoted: bool) -> str:
    if "note" in each.source.status:
        return "as noted."
    return (
        f"from {each.giver or each.source.name}."
        if quoted or each.giver == "counters"
        else f"from {each.step}"
    )
