"""Every part of a reading, however deep."""

from collections.abc import Iterator
from dataclasses import is_dataclass


def parts(reading: object) -> Iterator[object]:
    waiting = [reading]
    while waiting:
        part = waiting.pop()
        if type(part) is tuple:
            waiting += reversed(part)
        elif is_dataclass(part):
            yield part
            inner = (getattr(part, name) for name in reversed(part.__slots__))  # type: ignore[union-attr]
            waiting += (each for each in inner if each and not isinstance(each, str | int))
