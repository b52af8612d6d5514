"""Read a slash command typed as Discord shows it: `/crew vehicle:Sky Skiff creatures:2/2`."""

import re

from rapidfuzz import fuzz, process

from bot.answers.commands import COMMANDS, Command, Option
from bot.answers.reply import Argument, Call, Reply, Status, refusal
from bot.text import listed, quoted, without_thousands_commas

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,15}")
# Discord's own option, which means nothing in a terminal.
_PRIVATE = re.compile(r"(?<!\S)private:\s*(true|false|yes|no|on|off)(?!\S)", re.IGNORECASE)


def read_slash(line: str) -> Call | Reply:
    text = _PRIVATE.sub("", line).strip().removeprefix("/")
    for length in (2, 1):
        words = text.split(maxsplit=length)
        if command := COMMANDS.get(" ".join(words[:length]).lower()):
            return read_options(command, "".join(words[length:]))
    return _no_such_command("".join(text.split()[:1]).lower())


def option_marks(command: Command, text: str) -> list[re.Match[str]]:
    """Each `name:` that starts an option. Its second use is text, as in `/search query:o:query:`."""
    marks: dict[str, re.Match[str]] = {}
    for mark in re.finditer(r"(?<!\S)([a-z]+):", text, re.IGNORECASE):
        if mark[1].lower() in command.options:
            marks.setdefault(mark[1].lower(), mark)
    return list(marks.values())


def read_options(command: Command, text: str) -> Call | Reply:
    marks = option_marks(command, text)
    starts = [*(mark.start() for mark in marks), len(text)]
    typed = {
        mark[1].lower(): text[mark.end() : end].strip() for mark, end in zip(marks, starts[1:], strict=True)
    }
    if unnamed := text[: starts[0]].strip():
        first = next(iter(command.options), None)
        if first is None or first in typed:
            return refusal(
                Status.INVALID, f"/{command.name} has no place for {quoted(unnamed)}.", command.example
            )
        typed[first] = unnamed
    arguments = {}
    for name, value in typed.items():
        if value:
            option = command.options[name]
            arguments[name] = _convert(option, value)
            if arguments[name] is None:
                wanted = "true or false" if option.type is bool else "a whole number"
                return refusal(
                    Status.INVALID, f"{name} must be {wanted}, not {quoted(value)}.", command.example
                )
    return Call(command.name, arguments)


def _convert(option: Option, value: str) -> Argument:
    if option.type is bool:
        return _TRUTH.get(value.lower())
    if option.type is int:
        value = without_thousands_commas(value)
        return int(value) if _WHOLE_NUMBER.fullmatch(value) else None
    return value


def _no_such_command(word: str) -> Reply:
    if group := [command for name, command in COMMANDS.items() if name.startswith(f"{word} ")]:
        parts = listed([command.name.split()[1] for command in group], "or")
        return refusal(Status.INVALID, f"/{word} needs one of: {parts}.", group[0].example)
    near = process.extractOne(word, list(COMMANDS), scorer=fuzz.WRatio, score_cutoff=70)
    example = COMMANDS[near[0]].example if near else "/help"
    return refusal(Status.INVALID, f"There is no command {quoted('/' + word)}.", example)
