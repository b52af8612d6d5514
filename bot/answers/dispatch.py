"""Run a call. Every request passes here, so this is where limits hold and errors become replies."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace

from bot.answers.commands import COMMANDS, Command
from bot.answers.context import Context
from bot.answers.reply import Call, Line, Reply, Status, refusal
from bot.answers.server.house import with_house_rulings
from bot.answers.shown import any_unreleased
from bot.servers.database import StoreError
from bot.servers.place import NO_SERVER

log = logging.getLogger(__name__)

# Control characters, halves of surrogate pairs, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


async def answer(context: Context, call: Call) -> Reply:
    return await read_and_answer(context, lambda: call)


async def read_and_answer(context: Context, read: Callable[[], Call | Reply]) -> Reply:
    """`read` makes a call of what was typed, or a reply that says why it can't."""
    try:
        call = read()
        reply = call if isinstance(call, Reply) else await _run(context, call)
    except Exception as error:
        reply = error_reply(error)
    if context.library.is_sample and "sample data" not in reply.source:
        return replace(reply, source=" · ".join(filter(None, (reply.source, "sample data"))))
    return reply


def suggest(context: Context, command: str, option: str, typed: str) -> list[str]:
    """Completions of an option's value, best first."""
    declared = COMMANDS[command].options[option]
    if not declared.suggest or len(typed) > declared.longest:
        return []
    return declared.suggest(context, _UNPRINTABLE.sub(" ", typed))


def error_reply(error: BaseException) -> Reply:
    """Log a fault of ours, and tell the user that it isn't theirs."""
    if isinstance(error, StoreError):
        log.error("A request failed: %s", error.cause)
        cause = error.told
    else:
        log.error("A request failed", exc_info=error)
        cause = "Something went wrong on my side, so I have no answer."
    return Reply(cause, (Line("If it happens again, tell whoever runs this bot."),), status=Status.INVALID)


async def _run(context: Context, call: Call) -> Reply:
    command = COMMANDS[call.command]
    whole = [name for name, option in command.options.items() if option.whole]
    arguments = {
        name: _printable(value, name in whole) if isinstance(value, str) else value
        for name, value in call.arguments.items()
    }
    call = Call(command.name, {name: value for name, value in arguments.items() if value not in (None, "")})
    if problem := _objection(context, command, call):
        return problem
    reply = await command.answer(context, **call.arguments)
    reply = await with_house_rulings(context, call, reply)
    if context.options.spoilers and any_unreleased(context, reply.cards):
        reply = replace(reply, spoiler=True)
    # Pages must break at the same places each time, so the call stays as it was typed, guess and all.
    passed_on = reply.call and reply.call.command != call.command
    if command.writes or whole:
        return reply
    # A calculator that /ask has used may have read the asker's tracker.
    return replace(
        reply, call=reply.call if passed_on else call, steady=command.steady and reply.result is None
    )


def _printable(text: str, keeps_lines: bool) -> str:
    if not keeps_lines:
        return _UNPRINTABLE.sub(" ", text).strip()
    lines = "\n".join(text.splitlines())
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] in "\n\t" else " ", lines).rstrip()


def _objection(context: Context, command: Command, call: Call) -> Reply | None:
    if command.moderators_only and context.place.server == NO_SERVER:
        return Reply(f"/{command.name} works only in a server.", status=Status.INVALID)
    if command.moderators_only and not context.member.moderator:
        return Reply(f"/{command.name} needs the Manage Server permission.", status=Status.INVALID)
    for name, option in command.options.items():
        value = call.arguments.get(name)
        if option.required and value is None:
            return refusal(Status.INVALID, f"/{command.name} needs a value for {name}.", command.example)
        if isinstance(value, str) and len(value) > option.longest:
            problem = f"{name} can be at most {option.longest:,} characters long; that was {len(value):,}."
            return refusal(Status.INVALID, problem, command.example)
    return None
