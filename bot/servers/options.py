"""What moderators can set, and which setting holds where."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from bot.servers.place import Place

CardStyle = Literal["compact", "full", "image"]
USUAL_BRACKETS = "[[]]"
BRACKETS = (USUAL_BRACKETS, "<<>>", "{{}}", "(())")
HALVES_OF_INLINE = ("lookups", "mentions")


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
    language: str = ""  # Scryfall's code for the one that cards are shown in, beside English
    explain: bool = False  # members may ask the operator's language model
    # The halves of `inline`, where moderators have switched one by itself.
    lookups: bool | None = None
    mentions: bool | None = None
    brackets: str = USUAL_BRACKETS

    @property
    def answers_lookups(self) -> bool:
        return self.inline if self.lookups is None else self.lookups

    @property
    def answers_mentions(self) -> bool:
        return self.inline if self.mentions is None else self.mentions

    @property
    def listens(self) -> bool:
        return self.answers_lookups or self.answers_mentions or self.helpdesk


OptionValue = bool | str
# By scope, then by option's name.
Scoped = Mapping[int, Mapping[str, OptionValue]]

_NAMES = frozenset(field.name for field in fields(Options))


def origins(scoped: Scoped, place: Place) -> dict[str, tuple[OptionValue, str]]:
    """Each option that is set for this place: its value, and the kind of scope that decides it."""
    found: dict[str, tuple[OptionValue, str]] = {}
    for kind, scope in reversed(place.scopes.items()):
        if values := scoped.get(scope):
            halves = dict.fromkeys(HALVES_OF_INLINE, values["inline"]) if "inline" in values else {}
            found |= {name: (value, kind) for name, value in {**halves, **values}.items() if name in _NAMES}
    return found


def options_at(scoped: Scoped, place: Place) -> Options:
    values: dict[str, Any] = {name: value for name, (value, _) in origins(scoped, place).items()}
    return Options(**values)
