"""Attacks and blocks that could not have been declared (508.1, 509.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.calculators.board.query import fits, reach, status_of
from bot.calculators.board.resolving.shields import Obstacle, because_of, first, overlooked, quote
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, Truth, any_of, truth
from bot.calculators.oracle.abilities import BlockLimit, CantBlock, Evasion, Trait
from bot.calculators.oracle.phrases import read_description
from bot.calculators.oracle.terms import Aspect, Zone
from bot.calculators.working import Cite, Reason
from bot.text import counted

_KEYWORD_RULES = {"Fear": Cite.FEAR, "Intimidate": Cite.INTIMIDATE, "Skulk": Cite.SKULK}
_KEYWORD_REASONS = {
    "Fear": "it has fear, and {} is neither black nor an artifact",
    "Intimidate": "it has intimidate, and {} is no artifact and shares no colour with it",
    "Skulk": "it has skulk, and {} has greater power",
}


def attack_faults(board: Board, attacker: Thing) -> Iterator[str]:
    if attacker.has("summoning sick") and not attacker.has("haste"):
        yield f"{attacker.name} is summoning sick, so it can't attack."
    for each in board.surely(Trait, attacker):
        if each.effect is Trait.CANT_ATTACK:
            yield f"{attacker.name} can't attack (“{each.ability.text}”), unless something lets it."


def block_fault(board: Board, attackers: Sequence[Thing], blockers: Sequence[Thing]) -> Reason | None:
    """One reason why these blocks are illegal together."""
    if fault := first(board, _faults(board, attackers, blockers)):
        board.check_exceptions([*attackers, *blockers])
    return fault


def _faults(board: Board, attackers: Sequence[Thing], blockers: Sequence[Thing]) -> Iterator[Obstacle]:
    for blocker in blockers:
        if attacker := blocker.blocks:
            for applies, reason in (
                *_of_blocker(board, attacker, blocker),
                *_of_attacker(board, attacker, blocker),
            ):
                yield (
                    applies,
                    replace(reason, words=f"{blocker.name} can't block {attacker.name}: {reason.words}"),
                )
    for attacker in attackers:
        if count := sum(blocker.count for blocker in blockers if blocker.blocks is attacker):
            for applies, reason in _of_number(board, attacker, count):
                words = f"{attacker.name} can't be blocked by {counted(count, 'creature')}: {reason.words}"
                yield applies, replace(reason, words=words)
    total = sum(blocker.count for blocker in blockers)
    for limit in board.every(BlockLimit):
        for _, applies, _ in reach(limit, blockers[:1] if total > limit.effect.most else ()):
            words = f"{limit.source.name} allows only {counted(limit.effect.most, 'blocker')}"
            yield applies, Reason(words, limit.step, Cite.LEGAL_BLOCKS)
    for each in board.every(Trait):
        for blocker, applies, _ in reach(
            each, blockers if total == 1 and each.effect is Trait.CANT_BLOCK_ALONE else ()
        ):
            yield applies, Reason(f"{blocker.name} can't block alone", each.step, Cite.LEGAL_BLOCKS)


def _has(thing: Thing, keyword: str) -> Truth:
    return thing.now.has(Aspect.KEYWORD, keyword)


def _cause(source: Thing, thing: Thing) -> str:
    return f"{thing.name}'s own ability forbids it" if source is thing else f"{source.name} forbids it"


def _of_blocker(board: Board, attacker: Thing, blocker: Thing) -> Iterator[Obstacle]:
    how = "(crewed)" if "Vehicle" in blocker.now.subtypes else "its size"
    yield (
        ~blocker.now.has(Aspect.TYPE, "creature"),
        Reason(f"it is not a creature. If it has become one, note {how}", "", Cite.UNTAPPED_BLOCKERS),
    )
    tapped = status_of(blocker, "tapped", board.scope(blocker)) & ~overlooked(board, blocker, "tapped", True)
    yield tapped, Reason("a tapped creature can't block", "", Cite.UNTAPPED_BLOCKERS)
    yield (
        truth("suspected" in blocker.status),
        Reason("a suspected creature can't block", "", Cite.LEGAL_BLOCKS),
    )
    for each in board.every(CantBlock):
        for _, applies, _ in reach(each, [blocker]):
            fit = fits(each.effect.attackers, attacker, each, blocker)
            yield (
                applies & (~fit if each.effect.only else fit),
                Reason(_cause(each.source, blocker), each.step, Cite.LEGAL_BLOCKS),
            )
    sees_both = overlooked(board, blocker, "shadow", True)
    for applies, reason in because_of(board, blocker, "shadow", Cite.SHADOW):
        words = f"{blocker.name} has shadow, and the attacker has not"
        yield applies & ~_has(attacker, "shadow"), replace(reason, words=words)
    for applies, reason in because_of(board, attacker, "shadow", Cite.SHADOW):
        words = f"the attacker has shadow, and {blocker.name} has not"
        yield applies & ~(_has(blocker, "shadow") | sees_both), replace(reason, words=words)


def _of_attacker(board: Board, attacker: Thing, blocker: Thing) -> Iterator[Obstacle]:
    for keyword, cite, answers, lack in (
        ("flying", Cite.FLYING, ("flying", "reach"), "neither flying nor reach"),
        ("horsemanship", Cite.HORSEMANSHIP, ("horsemanship",), "not"),
    ):
        able = any_of(_has(blocker, each) for each in answers) | overlooked(board, attacker, keyword)
        for applies, reason in because_of(board, attacker, keyword, cite):
            yield (
                applies & ~able,
                replace(reason, words=f"the attacker has {keyword}, and the blocker has {lack}"),
            )
    for applies, reason in because_of(board, attacker, "protection", Cite.PROTECTION_BLOCKS, blocker):
        yield applies, replace(reason, words=f"the attacker {reason.words.removeprefix('it ')}")
    yield from _landwalks(board, attacker)
    for each in board.every(Evasion):
        for _, applies, _ in reach(each, [attacker] if each.effect.blockers else ()):
            fit, text = fits(each.effect.blockers, blocker, each, attacker), each.ability.text
            words = (
                _KEYWORD_REASONS[text].format("the blocker").replace("it has", "the attacker has", 1)
                if text in _KEYWORD_REASONS
                else _cause(each.source, attacker)
            )
            yield (
                applies & (~fit if each.effect.only else fit),
                Reason(words, each.step, _KEYWORD_RULES.get(text, Cite.LEGAL_BLOCKS)),
            )


def _landwalks(board: Board, attacker: Thing) -> Iterator[Obstacle]:
    lands = [
        t
        for t in board.things
        if t.theirs != attacker.theirs and t.zone is Zone.BATTLEFIELD and t.has("land")
    ]
    for held in attacker.now.keywords:
        name = held.ability.keyword.name if held.ability.keyword else ""
        if not name.endswith("walk"):
            continue
        *adjectives, kind = name.removesuffix("walk").split()
        kind = " ".join((*adjectives, kind if kind == "land" else kind.capitalize()))
        scope, ignored = board.scope(attacker, held), overlooked(board, attacker, name)
        found = [(fits(read_description(kind), land, scope), land) for land in lands]
        if all(fit is NO for fit, _ in found):
            board.assumptions.append(
                f"They control no {kind} that is not listed. With one, {name} would stop the block."
            )
        for fit, land in found:
            words = f"the attacker has {name}, and its opponent controls {land.name}"
            yield scope.truth & fit & ~ignored, Reason(words, quote(attacker, held), Cite.LANDWALK)


def _of_number(board: Board, attacker: Thing, count: int) -> Iterator[Obstacle]:
    if count == 1:
        yield from because_of(board, attacker, "menace", Cite.MENACE)
        yield (
            truth("suspected" in attacker.status),
            Reason("it is suspected, and so has menace", "", Cite.MENACE),
        )
    for each in board.every(Evasion):
        for _, applies, _ in reach(
            each, () if each.effect.least <= count <= each.effect.most else [attacker]
        ):
            yield applies, Reason(_cause(each.source, attacker), each.step, Cite.LEGAL_BLOCKS)
