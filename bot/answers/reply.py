"""What a command answers, in a form that Discord and the terminal both can show.

Every string here is plain text. Emphasis is a `Style`, and only the renderers know Markdown, so neither
a card's asterisks nor a user's words can turn into markup.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

Argument = str | int | bool | None
# What Discord shows of a menu, and of an autocomplete.
MENU_SIZE = 25


class Status(StrEnum):
    OK = "ok"
    AMBIGUOUS = "ambiguous"
    NOT_FOUND = "not_found"
    INVALID = "invalid"


class Style(Enum):
    TEXT = auto()
    HEADING = auto()
    ITEM = auto()  # one of a list: steps, search results
    QUOTE = auto()  # set off from the text around it: a rule's example
    ASIDE = auto()  # small print
    WARNING = auto()
    EXAMPLE = auto()  # a line to type


@dataclass(frozen=True, slots=True)
class Line:
    """A paragraph. Its `label`, such as a rule's number or a ruling's date, leads it in bold."""

    text: str
    label: str = ""
    style: Style = Style.TEXT
    marked: tuple[str, ...] = ()  # words of the text that stand out: what a search matched

    def stretches(self, text: str) -> list[str]:
        """The text, or a part of it, cut so that every second stretch is marked."""
        words = "|".join(map(re.escape, sorted(self.marked, key=len, reverse=True)))
        return re.split(rf"(?<!\w)((?:{words})(?: (?:{words}))*)(?!\w)", text) if words else [text]

    def __str__(self) -> str:
        return f"{self.label} {self.text}".strip()


@dataclass(frozen=True, slots=True)
class Call:
    """A command with its arguments: what a slash command, an inline lookup and a button all come to."""

    command: str
    arguments: Mapping[str, Argument] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Action:
    label: str
    call: Call


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    options: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class File:
    name: str
    text: str
    picture: bytes = b""  # instead of a text


@dataclass(frozen=True, slots=True)
class Reply:
    title: str  # the answer, in a line
    body: tuple[Line, ...] = ()
    more: tuple[Line, ...] = ()  # starts on a later page, however short the body is
    source: str = ""  # where the text comes from, with its date
    status: Status = Status.OK

    # For `chat --json`.
    cards: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    result: Mapping[str, object] | None = None

    url: str = ""
    colors: str | None = None  # a card's letters of WUBRG; None if the reply is not about one card
    thumbnail: str = ""
    images: tuple[str, ...] = ()
    spoiler: bool = False
    file: File | None = None

    shared: bool = False  # anyone's click changes this reply for all, as on a tracker
    buttons: tuple[Action, ...] = ()
    choices: Menu | None = None  # instead of this reply: "Not this one?"
    related: Menu | None = None  # besides this reply: its keywords, the rules that it cites
    # What gives this same reply again, for its other pages. Dispatch fills it in, unless the command
    # names another one, as /random must.
    call: Call | None = None
    # For `chat --json`: "yes" or "no", where that was computed for the question as it was asked.
    verdict: str | None = None
    # Whoever asks the same under the same options gets the same, so it may be kept. Dispatch fills it in.
    steady: bool = field(default=False, compare=False)
    # It can't be made again, as another page would need.
    one_page: bool = False

    @property
    def is_computed(self) -> bool:
        """With nothing left out of account."""
        return bool(self.verdict or (self.result and not self.result.get("unmodelled")))

    @property
    def text(self) -> str:
        file = self.file.text if self.file else ""
        parts = (self.title, *map(str, self.body + self.more), *self.images, file, self.source)
        return "\n".join(filter(None, parts))


def refusal(status: Status, problem: str, example: str, *details: str) -> Reply:
    """Say what was not understood, and show a line that works."""
    return Reply(problem, (*map(Line, details), Line(example, "Try", Style.EXAMPLE)), status=status)
