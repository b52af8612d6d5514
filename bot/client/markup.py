"""Plain text to Discord's Markdown. The only place where markup is written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from bot.answers.reply import Line, Style

_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|^[>#-]", re.MULTILINE)
# Discord would renumber "3. Text" as a list.
_LIST_NUMBER = re.compile(r"^(\d+)\.(?=\s)", re.MULTILINE)
_EVERYONE = re.compile(r"@(?=everyone|here)")
# What Discord makes a link of, without any Markdown. Only the publishers' own stay live.
_LINK = re.compile(
    r"(?<=[a-z]:)(?=//(?!(?:[a-z]+\.)?(?:wizards\.com|scryfall\.com)(?:/|\.?(?!\S))))"
    r"|(?<=discord)(?=(?:app)?\.[a-z]+/)",
    re.IGNORECASE,
)
_SYMBOL = re.compile(r"\{[^{}\s]{1,7}\}")
_LONG_PARAGRAPH = 100


@dataclass(frozen=True, slots=True)
class Markup:
    # "{T}" to the application's emoji. A symbol without one stays as it is written.
    emojis: Mapping[str, str] = field(default_factory=dict)

    def text(self, plain: str) -> str:
        escaped = _escaped(plain)
        return _SYMBOL.sub(lambda symbol: self.emojis.get(symbol[0], symbol[0]), escaped)

    def line(self, line: Line) -> str:
        label = f"**{self.text(line.label)}** " if line.label else ""
        if line.style is Style.EXAMPLE:
            return f"{label}`{_defused(line.text).replace('`', 'ˋ')}`"
        rows = [self._marked(line, row.strip()) for row in line.text.splitlines() if row.strip()] or [""]
        match line.style:
            case Style.HEADING:
                return f"**{self.text(' '.join(str(line).split()))}**"
            case Style.ASIDE:
                return label + "\n".join(f"*{row}*" for row in rows if row)
            case Style.QUOTE:
                return "> " + label + "\n> ".join(rows)
        mark = {Style.ITEM: "• ", Style.WARNING: "⚠️ "}.get(line.style, "")
        return (mark + label + "\n".join(rows)).rstrip()

    def _marked(self, line: Line, row: str) -> str:
        stretches = enumerate(map(self.text, line.stretches(row)))
        return "".join(f"__{text}__" if place % 2 else text for place, text in stretches)


@lru_cache(maxsize=256)
def _escaped(plain: str) -> str:
    """A title is escaped several times, to measure it."""
    escaped = _LIST_NUMBER.sub(r"\1\\.", _SPECIAL.sub(r"\\\g<0>", plain))
    return _defused(_EVERYONE.sub("@\N{ZERO WIDTH SPACE}", escaped))


def _defused(text: str) -> str:
    return _LINK.sub("\N{ZERO WIDTH SPACE}", text) if "/" in text else text


def gap(before: Line, line: Line) -> str:
    """What goes between two lines: a blank row where a new section or a long labelled paragraph starts."""
    if before.style is Style.HEADING or line.style in (Style.QUOTE, Style.ITEM):
        return "\n"
    is_long = max(len(before.text), len(line.text)) > _LONG_PARAGRAPH
    return "\n\n" if line.style is Style.HEADING or (line.label and is_long) else "\n"
