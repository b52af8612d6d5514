"""A reply in colour."""

import re

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bot.answers.reply import Line, Reply, Status, Style

_BORDERS = {Status.OK: "green", Status.AMBIGUOUS: "yellow", Status.NOT_FOUND: "red", Status.INVALID: "red"}
_STYLES = {
    Style.HEADING: "bold underline",
    Style.QUOTE: "italic",
    Style.ASIDE: "dim",
    Style.WARNING: "yellow",
    Style.EXAMPLE: "cyan",
}
_MARKS = {Style.ITEM: "•", Style.QUOTE: "│", Style.WARNING: "!"}
_SYMBOL = re.compile(r"\{[^{}\s]{1,7}\}")
_SYMBOL_COLORS = {"W": "bright_yellow", "U": "bright_blue", "B": "magenta", "R": "red", "G": "green"}


def paint(reply: Reply, more: bool = True) -> Panel:
    lines = reply.body + reply.more if more else reply.body
    parts: list[RenderableType] = [_text(reply.title, "bold"), *map(_line, lines)]
    parts += [Text(image, "blue") for image in reply.images]
    if reply.file:
        parts.append(Text(reply.file.text))
    if reply.source:
        parts.append(Text(reply.source, "dim"))
    return Panel(Group(*parts), border_style=_BORDERS[reply.status], expand=False)


def _line(line: Line) -> RenderableType:
    text = _text(str(line), _STYLES.get(line.style, ""))
    text.stylize("bold", 0, len(line.label))
    text.highlight_words(line.stretches(line.text)[1::2], "bold underline")
    if line.style not in _MARKS:
        return text
    hanging = Table.grid(padding=(0, 1))
    hanging.add_column()
    hanging.add_column(overflow="fold")
    hanging.add_row(_MARKS[line.style], text)
    return hanging


def _text(words: str, style: str) -> Text:
    text = Text(words, style)
    for symbol in _SYMBOL.finditer(words):
        text.stylize(f"bold {_SYMBOL_COLORS.get(symbol[0][1], 'cyan')}", *symbol.span())
    return text
