"""Answers that may be in doubt. Each carries the text that makes it so, and the figure if that is ignored."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from bot.calculators.working import Doubt

Doubts = frozenset[Doubt]
NO_DOUBTS: Doubts = frozenset()


@dataclass(frozen=True, slots=True)
class Truth:
    """Yes, no or unknown. The two that are sure are always `YES` and `NO` themselves."""

    holds: bool
    doubts: Doubts = NO_DOUBTS

    def __bool__(self) -> bool:
        return self.holds

    def __and__(self, other: "Truth") -> "Truth":
        if self is YES or other is NO:
            return other
        if other is YES or self is NO:
            return self
        return Truth(self.holds and other.holds, self.doubts | other.doubts)

    def __or__(self, other: "Truth") -> "Truth":
        if self is NO or other is YES:
            return other
        if other is NO or self is YES:
            return self
        return Truth(self.holds or other.holds, self.doubts | other.doubts)

    def __invert__(self) -> "Truth":
        return truth(not self.holds, self.doubts)


YES, NO = Truth(True), Truth(False)


def truth(holds: bool, doubts: Doubts = NO_DOUBTS) -> Truth:
    return Truth(holds, doubts) if doubts else YES if holds else NO


def any_of(answers: Iterable[Truth]) -> Truth:
    found = NO
    for answer in answers:
        if (found := found | answer) is YES:
            break
    return found


def all_of(answers: Iterable[Truth]) -> Truth:
    found = YES
    for answer in answers:
        if (found := found & answer) is NO:
            break
    return found


class Quantity(NamedTuple):
    """A number that lies from `least` to `most`. With no `value`, there is not even a likely one."""

    value: int | None
    doubts: Doubts
    least: float
    most: float

    def plus(self, other: "Quantity") -> "Quantity":
        value = None if self.value is None or other.value is None else self.value + other.value
        return Quantity(value, self.doubts | other.doubts, self.least + other.least, self.most + other.most)

    def times(self, factor: int) -> "Quantity":
        if not factor:
            return ZERO
        least, most = sorted((self.least * factor, self.most * factor))
        return Quantity(None if self.value is None else self.value * factor, self.doubts, least, most)

    def floored(self) -> "Quantity":
        """An amount that an effect works out is never less than nothing (107.1b)."""
        return Quantity(self.value and max(self.value, 0), self.doubts, max(self.least, 0), max(self.most, 0))

    def given(self, applies: Truth) -> "Quantity":
        """As a bonus: itself where that holds, and else nothing."""
        if applies is YES and self.value is not None:
            return self
        if self == ZERO:
            return self
        value = self.value if applies and self.value is not None else 0
        return Quantity(value, self.doubts | applies.doubts, min(self.least, 0), max(self.most, 0))

    def doubted(self, doubts: Doubts) -> "Quantity":
        return Quantity(self.value, self.doubts | doubts, -inf, inf) if doubts else self

    def compared(self, compare: str, other: "Quantity") -> Truth:
        test = _COMPARISONS[compare]
        holds = self.value is not None and other.value is not None and test(self.value, other.value)
        doubts = self.doubts | other.doubts
        if compare == "==" and (self.most < other.least or self.least > other.most):
            return NO
        extremes = {test(self.least, other.most), test(self.most, other.least)} if compare[0] in "<>" else ()
        return truth(True in extremes) if len(extremes) == 1 else truth(holds, doubts)


_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "%": lambda value, remainder: value % 2 == remainder,
}


def exactly(value: int) -> Quantity:
    return Quantity(value, NO_DOUBTS, value, value)


def unknown(doubts: Doubts, least: float = -inf) -> Quantity:
    return Quantity(None, doubts, least, inf)


ZERO = exactly(0)
