"""The table of commands. A command's options are its function's parameters."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar, get_args

from bot.answers.context import Context
from bot.answers.reply import Call, Reply
from bot.decks.listing import MOST_BYTES

P = ParamSpec("P")
Answer = Callable[..., Awaitable[Reply]]
AnswerT = TypeVar("AnswerT", bound=Answer)
Suggest = Callable[[Context, str], list[str]]
ReadInline = Callable[[Context, str], Call | Reply]

LONGEST_NAME = 200
LONGEST_TEXT = 1000


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    type: type
    required: bool
    longest: int
    suggest: Suggest | None
    whole: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    answer: Answer
    summary: str
    example: str
    options: Mapping[str, Option]
    inline: ReadInline | None
    moderators_only: bool
    writes: bool
    steady: bool = False
    slow: bool = False


COMMANDS: dict[str, Command] = {}
_BY_ANSWER: dict[Answer, Command] = {}


def command(
    name: str,
    *,
    example: str,
    suggest: Mapping[str, Suggest] | None = None,
    long: tuple[str, ...] = (),
    inline: ReadInline | None = None,
    moderators_only: bool = False,
    writes: bool = False,
    steady: bool = False,
    whole: tuple[str, ...] = (),
    slow: bool = False,
) -> Callable[[AnswerT], AnswerT]:
    """Register `async def answer(context, option, ...) -> Reply`, whose options are str, int or bool.

    `example` works on the sample library and on real data. `suggest` completes options as they are typed.
    `long` names the options that hold more than a name: a board, a query. `inline` reads what follows the
    colon of `[[crew: ...]]`; without it, that is read like a slash command's options. A command that
    `writes` to `servers.db` has no inline form, and is never run again to turn a page. A `steady` one
    depends only on the library and the server's options, aliases and house rulings, so its replies are kept.
    A `whole` option may hold a file's text, line ends and all. Its command names the call for its pages.
    A `slow` one waits for another server. It has no inline form, and runs only when a member asks for it.
    """

    def register(answer: AnswerT) -> AnswerT:
        _context, *parameters = inspect.signature(answer).parameters.values()
        options = {
            parameter.name: Option(
                parameter.name,
                (get_args(parameter.annotation) or [parameter.annotation])[0],
                parameter.default is parameter.empty,
                MOST_BYTES
                if parameter.name in whole
                else LONGEST_TEXT
                if parameter.name in long
                else LONGEST_NAME,
                (suggest or {}).get(parameter.name),
                parameter.name in whole,
            )
            for parameter in parameters
        }
        summary = (answer.__doc__ or "").strip().partition("\n")[0]
        COMMANDS[name] = _BY_ANSWER[answer] = Command(
            name, answer, summary, example, options, inline, moderators_only, writes, steady, slow
        )
        return answer

    return register


def command_of(answer: Answer) -> Command:
    return _BY_ANSWER[answer]


def call(
    answer: Callable[Concatenate[Context, P], Awaitable[Reply]], /, *args: P.args, **kwargs: P.kwargs
) -> Call:
    """A `Call` whose arguments the type checker has seen: `call(card, "Opt")`."""
    registered = command_of(answer)
    given = dict(zip(registered.options, args, strict=False)) | kwargs
    return Call(
        registered.name, {name: value for name, value in given.items() if isinstance(value, str | int)}
    )
