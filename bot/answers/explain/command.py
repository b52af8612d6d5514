"""/explain."""

import logging
from dataclasses import replace

from bot import monitoring
from bot.answers import dispatch
from bot.answers.ask.command import ask
from bot.answers.ask.translating import in_english
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.explain import caps
from bot.answers.explain.checking import Checked, Rejected
from bot.answers.explain.conversation import converse
from bot.answers.explain.evidence import Authority, Source
from bot.answers.explain.model import Model, ModelFault
from bot.answers.reply import Call, Line, Reply, Status, Style, refusal
from bot.answers.rules.rule import rules_source
from bot.answers.shown import credit
from bot.text import shorten

log = logging.getLogger(__name__)

_QUESTION = "can a creature I just played crew a vehicle?"


@command("explain", example=f"/explain {_QUESTION}", long=("question", "after"), slow=True)
async def explain(context: Context, question: str, after: str | None = None) -> Reply:
    """Have a language model explain a hard question, where this server allows it."""
    if not (context.model and context.options.explain):
        why = (
            "A moderator can enable it with /config explain."
            if context.model
            else "Whoever runs this bot has set up no language model."
        )
        return refusal(Status.INVALID, "Explanations are off here.", f"/ask {_QUESTION}", why)
    asked = call(ask, question, after)
    ordinary = await dispatch.answer(context, asked)
    if ordinary.is_computed:
        return ordinary
    whole = in_english(context, " ".join(filter(None, (after, question)))).text
    outcome = await _outcome(context, context.model, whole)
    if isinstance(outcome, Checked):
        return _explanation(context, context.model, outcome, ordinary, asked)
    note = Line(f"{outcome} This is the ordinary answer.", style=Style.WARNING)
    buttons = tuple(each for each in ordinary.buttons if each.call.command != "explain")
    return replace(ordinary, body=(note, *ordinary.body), buttons=buttons)


async def _outcome(context: Context, model: Model, question: str) -> Checked | str:
    """Or why there is no explanation, for the member."""
    if model.at_work >= model.settings.model_at_once:
        return _counted("busy", "The model is busy with other questions: try again in a minute.")
    model.at_work += 1
    try:
        if capped := await caps.take_one(context, model.settings):
            return _counted("capped", capped)
        outcome = await converse(context, model, question)
    except ModelFault as fault:
        log.error("%s %s", fault.cause, fault.next_step)
        return _counted(fault.kind, f"I have no explanation. {fault.cause}")
    finally:
        model.at_work -= 1
    if isinstance(outcome, Rejected):
        if outcome.is_malformed:
            log.warning(
                "The model's reply is broken: it is not the JSON asked for."
                " JUDGECALL_MODEL_TOKENS may be cutting it short."
            )
        return _counted(
            "dropped", "I dropped the model's answer, as it twice failed the check of its quotes."
        )
    monitoring.EXPLANATIONS.labels("shown").inc()
    return outcome


def _counted(outcome: str, told: str) -> str:
    monitoring.EXPLANATIONS.labels(outcome).inc()
    return told


def _explanation(context: Context, model: Model, checked: Checked, ordinary: Reply, asked: Call) -> Reply:
    """Its call is the question's, so no click or reply under it asks the model again."""
    quotes = checked.quotes
    return Reply(
        f"Written by a language model, {shorten(model.name, 60)}."
        " Its quotes were checked, but its reasoning was not.",
        (
            Line(checked.ruling, "The model says:"),
            Line("What it cites, as the library has it", style=Style.HEADING),
            *(Line(text, _label(source), Style.QUOTE) for source, text in quotes),
        ),
        source=f"{rules_source(context)} · cards and rulings of {credit(context)}",
        cards=ordinary.cards if ordinary.status is Status.OK else (),
        rules=tuple(dict.fromkeys(source.name for source, _ in quotes if source.authority is Authority.RULE)),
        rulings=tuple(
            dict.fromkeys(source.text for source, _ in quotes if source.authority is Authority.RULING)
        ),
        result={
            "model": model.name,
            "quotes": [{"source": source.name, "quote": text} for source, text in quotes],
        },
        spoiler=ordinary.spoiler,
        call=asked,
        one_page=True,
    )


def _label(source: Source) -> str:
    if source.authority in (Authority.SUMMARY, Authority.HOUSE):
        return f"From {source.authority}:"
    return source.name if source.authority is Authority.RULE else f"{source.name} ({source.origin}):"
