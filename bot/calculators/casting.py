"""The ways to cast a spell: in place of its mana cost, on top of it, and what forbids it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.calculators.board.characteristics import printed
from bot.calculators.board.entry import Entry
from bot.calculators.board.query import reach
from bot.calculators.board.scope import Applied
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import YES
from bot.calculators.oracle.abilities import Keyword, OtherCost, Trait
from bot.calculators.oracle.keywords import ADDITIONAL_COSTS, ALTERNATIVE_COSTS
from bot.calculators.working import Problem
from bot.mana import symbols

_FREE = {"plot": "plotted", "suspend": "suspended"}


def is_slow(spell: Entry) -> bool:
    """Whether it is cast only in its controller's turn."""
    return not re.search(r"Instant|\b[Ff]lash\b", f"{spell.face.type_line} {spell.face.oracle_text}")


def base_cost(board: Board, spell: Thing, free: bool) -> tuple[list[str], str]:
    """What the total starts from; and how, if that is not the mana cost."""
    ways = [way for way in (*ALTERNATIVE_COSTS, *_FREE, "face-down") if way in spell.status]
    paid = [way for way in ways if way != "prototype"]  # which changes the mana cost itself (718.3)
    if len(paid) + free > 1:
        raise Problem("Only one alternative cost can be paid for a spell. Keep one way to cast it.")
    if "prototype" in ways:
        _keyword(spell, "prototype")
    if free:
        return [], "Without its mana cost: {0}"
    if not paid:
        if not spell.now.mana_cost:
            raise Problem(
                f"{spell.name} has no mana cost, which is not {{0}}. "
                "If you cast it without one, add free:True."
            )
        return symbols(spell.now.mana_cost), ""
    (way,) = paid
    if way == "face-down":
        return ["3"], "Cast face down, it is a colourless creature spell for {3}"
    if way in _FREE:
        return [], f"Once {_FREE[way]}, it is cast without its mana cost: {{0}}"
    if way in ("flashback", "escape") and not spell.keywords(way):
        board.assumptions.append(
            f"{spell.name} has no {way} of its own. I take it to have gained it, for its mana cost."
        )
        return symbols(spell.now.mana_cost), f"With {way}: {spell.now.mana_cost}"
    keyword = _keyword(spell, way)
    return _mana(keyword), f"For its {way} cost: {keyword.detail.rstrip('.')}"


def _keyword(spell: Thing, name: str) -> Keyword:
    """A card that is cast transformed has the cost on its front."""
    front = printed(spell.entry.named.card.front).keywords if spell.entry.named else ()
    found = (held.ability.keyword for held in (*spell.now.keywords, *front))
    keyword = next((each for each in found if each and each.name == name), None)
    if not keyword:
        raise Problem(spell.lacks(name))
    return keyword


def _mana(keyword: Keyword) -> list[str]:
    return symbols(keyword.detail.partition(", ")[0])


def additional_costs(spell: Thing, kicks: int) -> Iterator[tuple[str, list[str]]]:
    """The kickers in printed order, and any other such cost that is noted."""
    if kicks:
        keyword = _keyword(spell, "multikicker" if spell.has("multikicker") else "kicker")
        options = keyword.detail.split(" and/or ") * (kicks if keyword.name == "multikicker" else 1)
        if kicks > len(options):
            raise Problem(f"{spell.name} can't be kicked {kicks} times.")
        yield "kicker", symbols("".join(options[:kicks]))
    for name in ADDITIONAL_COSTS:
        if name in spell.status:
            yield name, _mana(_keyword(spell, name))


def other_ways(board: Board, spell: Thing) -> Iterator[str]:
    for way in (way for way in ALTERNATIVE_COSTS if spell.has(way)):
        yield f"For its {way} cost instead, type {spell.name} ({way})."
    for each in board.surely(OtherCost, spell):
        yield f"Another way, which is not counted here: “{each.ability.text}”"


def bans(board: Board, spell: Thing) -> Iterator[tuple[Applied[Trait], str]]:
    """What forbids the spell, or might. Each has the truth that it does."""
    for each in board.every(Trait):
        for _, applies, _ in reach(each, [spell] if each.effect is Trait.CANT_BE_CAST else ()):
            words = (
                f"{each.source.name} {'forbids' if applies is YES else 'may forbid'} "
                f"it: “{each.ability.text}”"
            )
            yield replace(each, truth=applies), words
