"""What a board takes for granted, said where an ability rests on it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bot.calculators.board.query import passes
from bot.calculators.board.scope import Applied
from bot.calculators.board.state import Board, works
from bot.calculators.oracle.abilities import Ability, Activated, Beside, CostChange, EntersWith, Trigger
from bot.calculators.oracle.terms import HOST, SELF, Amount, Aspect, Assumed, Happened, Quality, Zone
from bot.calculators.oracle.walking import parts
from bot.calculators.oracle.words import DESIGNATIONS


@lru_cache(maxsize=4096)
def _premises(ability: Ability) -> list[Happened | Assumed | Amount | Quality]:
    return [
        part
        for part in parts((ability.effect, ability.whom, ability.conditions, ability.x))
        if isinstance(part, Happened | Assumed)
        or (isinstance(part, Amount) and _counts_permanents(part))
        or (isinstance(part, Amount) and part.measure in ("happened", "poison counter"))
        or (isinstance(part, Quality) and (part.word in DESIGNATIONS or part.word == "commander"))
    ]


def _counts_permanents(amount: Amount) -> bool:
    return bool(amount.group and amount.group[0].zone is Zone.BATTLEFIELD and not amount.group[0].anchor)


def premises(each: Applied[object]) -> Iterator[str]:
    game, name = each.game, each.source.name
    for part in _premises(each.ability):
        if isinstance(part, Assumed):
            yield part.words
        elif isinstance(part, Amount) and _counts_permanents(part):
            yield f"{name} counts only the permanents that you list."
        elif isinstance(part, Amount) and part.group:
            if not game.situation.stated:
                yield f"For {name}, nobody is poisoned. If someone is, add state:their poison 3."
        elif isinstance(part, Amount):
            yield f"For {name}, I count nothing for “{part.words}”."
        elif isinstance(part, Happened):
            if part.name not in game.situation.happened | each.source.status:
                denied = re.search(r"n't\b|\bno\b|\bnot\b", part.words)
                how = f" If it is true, add state:{part.name}." if part.name else ""
                yield f"For {name}, I take “{part.words}” as {'true' if denied else 'false'}.{how}"
        elif all(part.word not in thing.status for thing in game.things):
            yield (
                f"For {name}, nothing is {'a ' if part.word == 'commander' else ''}{part.word} "
                f"unless noted ({part.word})."
            )


def assumptions(board: Board) -> Iterator[str]:
    for thing in board.things:
        on_battlefield = thing.zone is Zone.BATTLEFIELD
        if thing.count > 1 and "legendary" in thing.now.supertypes and on_battlefield:
            yield f"Every {thing.name} is counted, in spite of the legend rule."
        for held in thing.now.abilities:
            ability = held.ability
            idle = isinstance(ability.effect, Beside | Activated | Trigger | EntersWith) or (
                on_battlefield and isinstance(ability.effect, CostChange) and ability.whom is SELF
            )
            if idle or not works(thing, ability):
                continue
            yield from premises(board.scope(thing, held))
            if ability.whom is HOST and not thing.host and "Aura" not in thing.now.subtypes:
                yield f"{thing.name} is attached to nothing. To attach it, type 2/2 ({thing.name})."
            elif _passes_over_a_bare_size(board.scope(thing, held)):
                yield BARE


BARE = "A bare size has no colour or creature type. Give it some: 2/2 (green Elf)."


def _passes_over_a_bare_size(each: Applied[object]) -> bool:
    for thing in (thing for thing in each.game.things if "bare" in thing.status):
        for wanted in each.ability.whom:
            missing = [test for test in wanted.tests if not passes(test, thing, each, thing)]
            side = wanted.yours in (None, thing.theirs == each.source.theirs) and wanted.zone is thing.zone
            described = (
                isinstance(test, Quality) and test.aspect in (Aspect.COLOR, Aspect.SUBTYPE)
                for test in missing
            )
            if missing and side and all(described):
                return True
    return False
