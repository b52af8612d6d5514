"""The total cost of a spell (601.2f): additions, then reductions, then minimums."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.scope import Applied
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.casting import additional_costs, bans, base_cost, is_slow, other_ways
from bot.calculators.oracle.abilities import CostChange, ExtraCost, MinimumCost, Topic
from bot.calculators.oracle.terms import Zone
from bot.calculators.working import Cite, Problem, Working, check_number, repeated
from bot.mana import COLOR_NAMES, is_generic, mana_value, symbols, written

MOST_KICKS = 50
MOST_SYMBOLS = 100


@dataclass(slots=True)
class _Cost:
    generic: int
    others: list[str]

    def __str__(self) -> str:
        return written(self.generic, self.others)

    def add(self, mana: Sequence[str], times: int = 1, x: int = 0) -> None:
        for symbol in mana:
            if is_generic(symbol) or symbol in ("X", "Y", "Z"):
                self.generic += mana_value([symbol], x) * times
                continue
            if len(self.others) + times > MOST_SYMBOLS:
                raise Problem(f"That cost has more than {MOST_SYMBOLS} coloured symbols.")
            # Beside its like, if there is one.
            place = self.others.index(symbol) if symbol in self.others else len(self.others)
            self.others[place:place] = [symbol] * times

    def reduce(self, mana: Sequence[str], times: int, colored_only: bool) -> None:
        """Generic mana takes off only generic; a colour takes off itself, or else generic (118.7)."""
        for symbol in mana:
            spare = int(symbol) * times if is_generic(symbol) else times
            while spare and not is_generic(symbol) and (paid := self._payable_with(symbol)):
                self.others.remove(paid)
                spare -= 1
            if not colored_only:
                self.generic = max(self.generic - spare, 0)

    def _payable_with(self, color: str) -> str | None:
        return min((symbol for symbol in self.others if color in symbol.split("/")), key=len, default=None)


def cost(
    spell: Entry,
    entries: Sequence[Entry],
    x: int | None,
    commander: int,
    free: bool,
    kicker: int,
    state: Situation = UNSTATED,
) -> Working:
    check_number("x", x)
    check_number("commander", commander)
    check_number("kicker", kicker, 0, MOST_KICKS)
    if not spell.named or ("Land" in spell.face.type_line and "face-down" not in spell.qualities):
        raise Problem(f"{spell.name} is not a spell, so it can't be cast.")
    kicker = kicker or int("kicked" in spell.qualities)
    x = spell.x if x is None else x
    cast = {"spell", "kicked" if kicker else "", "commander" if commander else ""} - {""}
    spell = replace(spell, qualities=spell.qualities | cast, x=0 if free else x)
    board = evaluate(
        [*entries, spell], x=x, your_turn=not spell.theirs if is_slow(spell) else None, state=state
    )
    thing = board.of(spell)
    printed = symbols(thing.now.mana_cost)
    base, how = base_cost(board, thing, free)
    if "X" in base and x is None:
        raise Problem(f"What is X for {spell.name}? Add it as x:3.")
    # Where X is in the mana cost and that is not paid, X is 0 (107.3b).
    x = 0 if "X" in printed and "X" not in base else x or 0
    total = _Cost(0, [])
    total.add(base, x=x)
    steps, cites = [f"{how or f'Mana cost {thing.now.mana_cost}'}."], [Cite.TOTAL_COST]
    if how:
        cites.append(Cite.ALTERNATIVE_COST)
    if "X" in base:
        steps.append(f"With X as {x:,}: {total}.")
    for name, mana in additional_costs(thing, kicker):
        total.add(mana, x=x)
        steps.append(f"With {name}: {total}.")
    if kicker:
        cites.append(Cite.KICKER)
    if commander:
        total.add(["2"], commander)
        steps.append(f"Commander tax adds {{{2 * commander}}}: {total}.")
        cites.append(Cite.COMMANDER_TAX)
    _apply_changes(board, thing, total, steps)
    board.check(Topic.COST, [thing])
    steps += (f"Besides mana: “{each.ability.text}”" for each in board.surely(ExtraCost, thing))

    ways = _ways(total.others)
    if ways > 1:
        steps.append(f"Its hybrid or Phyrexian symbols can be paid in {ways:,} different ways.")
        cites += {
            Cite.PHYREXIAN if symbol.endswith("/P") else Cite.HYBRID
            for symbol in total.others
            if "/" in symbol
        }
    result = {"pay": str(total), "mana_value": mana_value(printed, x), "ways": ways}
    steps.append(f"Its mana value on the stack is {result['mana_value']:,}, whatever you pay.")
    for keyword, cite in (("convoke", Cite.CONVOKE), ("improvise", Cite.IMPROVISE)):
        if thing.has(keyword):
            rest = _after_tapping(board, thing, total, keyword)
            steps.append(f"With {keyword}, tapping all that you can of this board leaves {rest} to pay.")
            result[f"after_{keyword}"] = str(rest)
            cites.append(cite)
    if thing.has("delve"):
        steps.append("With delve, each card that you exile from your graveyard pays {1} of it.")
    if not how:
        steps += other_ways(board, thing)
    verdict = f"{spell.name} costs {total}"
    # It has its cost all the same, so what forbids it is no doubt.
    warnings = [words for _, words in bans(board, thing)]
    if warnings:
        verdict += ", if you can cast it"
    return Working(verdict, result, steps, cites, board.doubts, warnings, board.assumptions)


def _apply_changes(board: Board, spell: Thing, total: _Cost, steps: list[str]) -> None:
    changes = board.affecting(CostChange, spell)
    # Increases first; then reductions of a colour, which generic ones could otherwise waste.
    for each in sorted(changes, key=lambda each: (each.effect.less, is_generic(each.effect.mana[1]))):
        count = board.value(each.effect.times, each, spell)
        if count is None:
            continue
        mana, times = symbols(each.effect.mana), max(count, 0) * each.times
        if each.effect.less:
            _check_spare(board, each, total, mana_value(mana) * times)
            total.reduce(mana, times, each.effect.colored_only)
        else:
            total.add(mana, times)
        amount = f"{{{int(mana[0]) * times}}}" if is_generic(mana[-1]) else repeated(each.effect.mana, times)
        cause = f"“{each.ability.text}”" if each.source is spell else each.source.label
        steps.append(f"{cause} {'takes off up to' if each.effect.less else 'adds'} {amount}: {total}.")
    for minimum in board.affecting(MinimumCost, spell):
        if (missing := minimum.effect.mana - total.generic - len(total.others)) > 0:
            total.generic += missing
            steps.append(f"{minimum.source.name} applies last, and raises it to {total}.")
        if any(symbol.endswith("/P") for symbol in total.others):
            steps.append(f"If you pay life, {minimum.source.name} still asks for {minimum.effect.mana} mana.")


def _check_spare(board: Board, each: Applied[CostChange], total: _Cost, reduction: int) -> None:
    """What a reduction has left over would come off a {2/W} paid as {2}, which one cost can't show."""
    if reduction > total.generic and any(symbol.startswith("2/") for symbol in total.others):
        board.doubts.append(each.doubt)


def _ways(others: Sequence[str]) -> int:
    payments: set[tuple[str, ...]] = {()}
    for symbol in others:
        if "/" in symbol:
            payments = {tuple(sorted((*paid, half))) for paid in payments for half in symbol.split("/")}
    return len(payments)


def _after_tapping(board: Board, spell: Thing, total: _Cost, keyword: str) -> _Cost:
    kind = "creature" if keyword == "convoke" else "artifact"
    helpers = [
        thing
        for thing in board.things
        if thing.has(kind)
        and thing.zone is Zone.BATTLEFIELD
        and not thing.has("tapped")
        and thing.theirs == spell.theirs
    ]
    paid: dict[int, list[int]] = {place: [] for place in range(len(helpers))}

    def assign(symbol: int, tried: set[int]) -> bool:
        """Find a creature of the symbol's colour, moving others aside if need be."""
        colors = {COLOR_NAMES[half] for half in total.others[symbol].split("/") if half in COLOR_NAMES}
        for place, helper in enumerate(helpers):
            if place not in tried and colors & helper.now.colors:
                tried.add(place)
                full = len(paid[place]) == helper.count
                moved = next((other for other in paid[place] if assign(other, tried)), None) if full else None
                if not full or moved is not None:
                    paid[place] = [other for other in paid[place] if other != moved] + [symbol]
                    return True
        return False

    rest = [
        symbol
        for place, symbol in enumerate(total.others)
        if keyword != "convoke" or not assign(place, set())
    ]
    spare = sum(helper.count for helper in helpers) - (len(total.others) - len(rest))
    return _Cost(max(total.generic - spare, 0), rest)
