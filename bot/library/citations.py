"""The rule numbers that a text cites."""

import re
from collections.abc import Iterator, Sequence

from bot.rules import NUMBER, range_end

_CITATION = re.compile(
    rf"""
    \b(?P<first>
        {NUMBER}
      # Three digits alone may be a deck's size, so they need the words around them.
      | (?:(?<=[Rr]ule\ )|(?<=[Rr]ules\ )|(?<=[Ss]ee\ )|(?<=\d{{3}}\ and\ ))\d{{3}}
      | \d{{3}}(?=,\ [“"])
      | (?<=[Ss]ection\ )\d(?=,\ [“"])
    )
    (?:[–-](?P<last>{NUMBER}|\d+|[a-z]{{1,2}}))?\b
    """,
    re.VERBOSE | re.ASCII,
)


class Citations:
    """Reads citations against one edition's numbers, given in their order."""

    def __init__(self, numbers: Sequence[str]) -> None:
        self._numbers = numbers
        self._positions = {number: position for position, number in enumerate(numbers)}

    def of(self, text: str) -> list[str]:
        """Each cited rule that the edition has, once. A range stands for every rule in it."""
        cited = (number for each in _CITATION.finditer(text) for number in self._span(*each.groups()))
        return list(dict.fromkeys(cited))

    def _span(self, first: str, last: str | None) -> Iterator[str]:
        if first in self._positions:
            start = self._positions[first]
            end = self._positions.get(range_end(first, last), start) if last else start
            span = self._numbers[start : max(start, end) + 1]
            yield from (number for number in span if _depth(number) == _depth(first))


def numbers_in(text: str) -> list[str]:
    """Each number that a text cites, whether or not there is such a rule. Of a range, both ends."""
    spans = (each.groups() for each in _CITATION.finditer(text))
    return [
        number for first, last in spans for number in (first, *([range_end(first, last)] if last else []))
    ]


def without_citations(text: str) -> str:
    """The text as it would read under any numbering."""
    return _CITATION.sub("#", text)


def _depth(number: str) -> int:
    return (len(number) > 1) + ("." in number) + number[-1].isalpha()
