"""What moderators can set, and which setting holds where."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from bot.servers.place import Place

CardStyle = Literal["compact", "full", "image"]


@dataclass(frozen=True, slots=True)
class Options:
    inline: bool = True
    private: bool = False
    cards: CardStyle = "full"
    prices: bool = True
    spoilers: bool = False  # hide unreleased cards behind spoilers
    format: str = ""  # Scryfall's key for the format whose legality leads: "modern"
    helpdesk: bool = False  # answer questions without a command
    judges: str = ""  # the role that Call a judge pings, as it was picked


OptionValue = bool | str
# By scope, then by option's name.
Scoped = Mapping[int, Mapping[str, OptionValue]]

_NAMES = frozenset(field.name for field in fields(Options))


def origins(scoped: Scoped, place: Place) -> dict[str, tuple[OptionValue, str]]:
    """Each option that is set for this place: its value, and the kind of scope that decides it."""
    return {
        name: (value, kind)
        for kind, scope in reversed(place.scopes.items())
        for name, value in scoped.get(scope, {}).items()
        if name in _NAMES
    }


def options_at(scoped: Scoped, place: Place) -> Options:
    values: dict[str, Any] = {name: value for name, (value, _) in origins(scoped, place).items()}
    return Options(**values)
