"""From a command's options to a calculator, and from its working to a reply."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.answers.calculators import citations
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.naming import guess_warning, which_card
from bot.answers.reply import Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.calculators.board.entry import Entry, Lookup, UnclearName
from bot.calculators.board.parse import Parser
from bot.calculators.working import Problem, Working
from bot.found import Ambiguous, Found, Unknown, Wanted
from bot.text import fold, quoted, shorten, straighten

_STEPS_ON_FIRST_PAGE = 8
_OWN_VERDICT = re.compile(r"^(?:Yes|No)[,:] ")


def calculate(context: Context, asked: Call, calculator: Callable[[Parser], Working]) -> Reply:
    parser = Parser(lookup(context))
    try:
        working = calculator(parser)
    except Problem as problem:
        reply = refusal(Status.INVALID, str(problem), COMMANDS[asked.command].example)
        return replace(reply, body=(*_guesses(parser.met), *reply.body))
    except UnclearName as unclear:
        return _which_card(context, asked, unclear)
    return reply_to(context, working, parser.met)


def lookup(context: Context) -> Lookup:
    def search(typed: str, prefer: Wanted | None) -> Found:
        match context.resolve(typed, prefer):
            case Found() as found:
                return replace(found, typed=typed)
            case Ambiguous(cards):
                raise UnclearName(typed, cards, ambiguous=True)
            case Unknown(cards):
                raise UnclearName(typed, cards, ambiguous=False)

    def translated(typed: str) -> Found | None:
        found = context.translated(typed)
        return replace(found, typed=typed) if found else None

    return Lookup(context.catalog.names.exact, search, translated)


def reply_to(context: Context, working: Working, met: Sequence[Entry] = ()) -> Reply:
    doubts = list(dict.fromkeys(working.doubts))
    unmodelled = list(dict.fromkeys(doubt.card for doubt in doubts))
    steps = [Line(step, style=Style.ITEM) for step in working.steps]
    rules = citations.numbers(context.library.rules, working.cites)
    body = (
        *(Line(f"{d.card}: “{shorten(d.text, 300)}”", "Not counted:", Style.WARNING) for d in doubts),
        *(Line(warning, style=Style.WARNING) for warning in working.warnings),
        *_guesses(met),
        *steps[:_STEPS_ON_FIRST_PAGE],
        *(Line(text, style=Style.ASIDE) for text in (*_legend(met), *dict.fromkeys(working.assumptions))),
        *([Line(", ".join(rules), "Rules:", Style.ASIDE)] if rules else []),
    )
    quotes = (Action(number, Call("rule", {"query": number})) for number in rules)
    return Reply(
        f"{working.verdict} (may be wrong: see below)" if doubts else working.verdict,
        body,
        more=tuple(steps[_STEPS_ON_FIRST_PAGE:]),
        cards=tuple(dict.fromkeys(entry.named.card.name for entry in met if entry.named)),
        rules=rules,
        result={**working.result, "unmodelled": unmodelled},
        related=Menu("Read a rule", tuple(quotes)) if rules else None,
    )


def bare_title(title: str) -> str:
    """The calculator's own yes or no is to its own question, which may be the opposite one."""
    title = _OWN_VERDICT.sub("", title)
    return title[0].upper() + title[1:]


def with_verdict(reply: Reply, answer: bool | None) -> Reply:
    if answer is None:
        return replace(reply, title=bare_title(reply.title))
    word, reason = "yes" if answer else "no", _OWN_VERDICT.sub("", reply.title).replace(": ", ", as ", 1)
    reason = re.sub("^The (?=attacking)", "the ", reason)
    return replace(reply, title=f"{word.capitalize()}: {reason}", verdict=word)


def _guesses(met: Sequence[Entry]) -> Iterator[Line]:
    guesses = (
        guess_warning(entry.name, entry.named.typed) for entry in met if entry.named and entry.named.guessed
    )
    return iter(dict.fromkeys(guesses))


def _legend(met: Sequence[Entry]) -> list[str]:
    """Which card or token each name became."""
    names = []
    for entry in met:
        if entry.named:
            exact = entry.named.guessed or fold(entry.named.typed) == fold(entry.name)
            name = (
                f"{entry.name} ({entry.named.card.name})"
                if entry.named.card.layout == "split"
                else entry.name
            )
            names.append(name if exact else f"{name} for {quoted(entry.named.typed)}")
        else:
            face = entry.face
            power, toughness = entry.size or (face.power, face.toughness)
            size = f"{power}/{toughness}" if entry.size or face.power else ""
            details = ", ".join(filter(None, (size, (face.oracle_text or "").rstrip("."))))
            names.append(f"{entry.name} ({details})" if details else entry.name)
    # Names hold commas, so commas can't part them.
    return [f"Read as: {'; '.join(dict.fromkeys(names))}."] if names else []


def _which_card(context: Context, asked: Call, unclear: UnclearName) -> Reply:
    doubt = Ambiguous(unclear.candidates) if unclear.ambiguous else Unknown(unclear.candidates)
    return which_card(context, asked, unclear.typed, doubt, partial(_renamed, asked, unclear.typed))


def _renamed(asked: Call, typed: str, name: str) -> Call | None:
    """The same call with that name in full, where it stands alone and not inside another."""
    before = r"(^|[,;+(&]|\band|\d ?x?|\b(?:two|three|four|tapped))\s*"
    after = r"(?=\s*(?:$|[,;+()&]|and\b|[x×] ?\d))"
    for option, value in asked.arguments.items():
        if isinstance(value, str):
            pattern = re.compile(f"(?P<before>{before}){re.escape(typed)}{after}", re.I)
            if found := pattern.search(straighten(value)):
                renamed = value[: found.end("before")] + name + value[found.end() :]
                return Call(asked.command, {**asked.arguments, option: renamed})
    return None
