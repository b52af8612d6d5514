"""/config: set an option for the server, or for one of its categories, channels or threads."""

import re
from dataclasses import asdict, replace
from typing import get_args
from urllib.parse import urlsplit

from bot.answers.cards.printed import no_such_language, suggest_languages
from bot.answers.commands import command
from bot.answers.context import Context
from bot.answers.picked import name_and_id
from bot.answers.reply import Line, Reply, Status, Style, refusal
from bot.languages import ENGLISH, find_language, language_name
from bot.servers.options import BRACKETS, HALVES_OF_INLINE, CardStyle, Options, OptionValue, origins
from bot.text import fold, listed, quoted

_LABELS = {
    "inline": "Inline lookups",
    "lookups": "Lookups in brackets",
    "brackets": "Brackets",
    "mentions": "Answers to mentions",
    "private": "Private slash answers",
    "cards": "Card style",
    "prices": "Prices",
    "spoilers": "Spoilers on unreleased cards",
    "format": "Default format",
    "helpdesk": "Answers without a command",
    "judges": "Judges to call",
    "explain": "Explanations by a language model",
    "language": "Cards' language",
}
_CARD_STYLES: tuple[str, ...] = get_args(CardStyle)
_NO_FORMAT = "none"


def _formats(context: Context) -> list[str]:
    return [*context.library.cards.formats, _NO_FORMAT]


def _suggest_formats(context: Context, typed: str) -> list[str]:
    return [name for name in _formats(context) if fold(typed) in name]


def _suggest_styles(context: Context, typed: str) -> list[str]:
    return [style for style in _CARD_STYLES if fold(typed) in style]


def _suggest_settings(context: Context, typed: str) -> list[str]:
    return [name for name in _LABELS if fold(typed) in name]


@command("config inline", example="/config inline enabled:true", moderators_only=True, writes=True)
async def inline(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Switch [[inline]] lookups, and answers to mentions, on or off."""
    return await _set(context, "inline", enabled, channel)


@command(
    "config brackets",
    example="/config brackets enabled:true",
    suggest={"style": lambda context, typed: [_spaced(each) for each in BRACKETS]},
    moderators_only=True,
    writes=True,
)
async def brackets(
    context: Context, enabled: bool | None = None, style: str | None = None, channel: str | None = None
) -> Reply:
    """Switch lookups in brackets alone on or off, or choose other brackets, such as <<name>>."""
    marks = re.sub(r"[\w\s.…]", "", (style or "").replace("«", "<<").replace("»", ">>"))
    chosen = next((each for each in BRACKETS if marks in (each, each[:2])), None)
    if (style and not chosen) or (enabled is None and not style):
        problem = f"Give enabled, or a style: {listed([_spaced(each) for each in BRACKETS], 'or')}."
        return refusal(Status.INVALID, problem, "/config brackets style:<<name>>")
    changes = [await _set(context, "brackets", chosen, channel)] if chosen else []
    # Whoever chooses brackets wants them answered.
    changes.append(await _set(context, "lookups", enabled is not False, channel))
    return replace(changes[0], body=(*(Line(each.title) for each in changes[1:]), *changes[-1].body))


@command("config mentions", example="/config mentions enabled:true", moderators_only=True, writes=True)
async def mentions(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Switch answers to mentions and replies alone on or off."""
    return await _set(context, "mentions", enabled, channel)


@command(
    "config language",
    example="/config language language:English",
    suggest={"language": suggest_languages},
    moderators_only=True,
    writes=True,
)
async def card_language(context: Context, language: str, channel: str | None = None) -> Reply:
    """Show cards in this language too, beside their Oracle text."""
    code = ENGLISH if fold(language) == _NO_FORMAT else find_language(language)
    if not code:
        return no_such_language(language, "/config language language:German")
    reply = await _set(context, "language", "" if code == ENGLISH else code, channel)
    if code == ENGLISH or context.library.translations.any:
        return reply
    note = Line("This library has no other languages yet, so cards stay in English.", style=Style.WARNING)
    return replace(reply, body=(note, *reply.body))


@command("config private", example="/config private enabled:false", moderators_only=True, writes=True)
async def private(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Show answers to slash commands only to the member who asked."""
    return await _set(context, "private", enabled, channel)


@command(
    "config cards",
    example="/config cards style:full",
    suggest={"style": _suggest_styles},
    moderators_only=True,
    writes=True,
)
async def cards(context: Context, style: str, channel: str | None = None) -> Reply:
    """Show cards as compact text, in full, or as an image."""
    if fold(style) not in _CARD_STYLES:
        problem = f"The style must be {listed(_CARD_STYLES, 'or')}, not {quoted(style)}."
        return refusal(Status.INVALID, problem, "/config cards style:full")
    return await _set(context, "cards", fold(style), channel)


@command("config prices", example="/config prices enabled:true", moderators_only=True, writes=True)
async def prices(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Show or hide prices."""
    return await _set(context, "prices", enabled, channel)


@command("config spoilers", example="/config spoilers enabled:true", moderators_only=True, writes=True)
async def spoilers(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Put unreleased cards behind spoilers."""
    return await _set(context, "spoilers", enabled, channel)


@command(
    "config format",
    example="/config format format:modern",
    suggest={"format": _suggest_formats},
    moderators_only=True,
    writes=True,
)
async def default_format(context: Context, format: str, channel: str | None = None) -> Reply:
    """Choose the format whose legality is shown first."""
    key = fold(format).replace(" ", "")
    if key not in (known := _formats(context)):
        choices = f"Choose from {listed(known, 'or')}."
        return refusal(
            Status.INVALID, f"I know no format {quoted(format)}.", "/config format format:modern", choices
        )
    return await _set(context, "format", "" if key == _NO_FORMAT else key, channel)


@command("config helpdesk", example="/config helpdesk enabled:false", moderators_only=True, writes=True)
async def helpdesk(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Make a help channel, where questions are answered without a command."""
    # Unlike the rest this defaults to here: nobody means every question on the whole server.
    return await _set(context, "helpdesk", enabled, channel or "here")


@command("config judges", example="/config judges role:@Judges", moderators_only=True, writes=True)
async def judges(context: Context, role: str | None = None, channel: str | None = None) -> Reply:
    """Add a Call a judge button to answers, which pings this role. Without a role, take it away."""
    if role and name_and_id(role)[1] == context.place.server:
        return refusal(
            Status.INVALID, "That would ping everyone. Pick a role.", "/config judges role:@Judges"
        )
    reply = await _set(context, "judges", role or "", channel)
    notes = (
        Line("Its members may save their answers as house rulings."),
        Line("Discord pings a role only if it allows anyone to @mention it.", style=Style.ASIDE),
    )
    return replace(reply, body=(*notes, *reply.body)) if role else reply


@command("config explain", example="/config explain enabled:false", moderators_only=True, writes=True)
async def explain(context: Context, enabled: bool, channel: str | None = None) -> Reply:
    """Let members send a question to the operator's language model, with Explain or /explain."""
    reply = await _set(context, "explain", enabled, channel)
    if not enabled:
        return reply
    sent = Line(
        "When a member presses Explain or types /explain, the model is sent only their question and the"
        " evidence: cards, rules and any house ruling on it. No ids or names of members go with it."
    )
    if not context.model:
        unset = Line(
            "Whoever runs this bot has set up no model, so nothing changes yet.", style=Style.WARNING
        )
        return replace(reply, body=(unset, sent, *reply.body))
    settings = context.model.settings
    host = (
        "this bot's own machine" if settings.model_is_local else urlsplit(settings.model_url or "").hostname
    )
    each, together = settings.explain_per_member, settings.explain_per_server
    caps = f"A member gets {each:,} a day, and this server {together:,}."
    return replace(
        reply, body=(sent, Line(f"The model is {context.model.name}, on {host}. {caps}"), *reply.body)
    )


def judges_role(context: Context) -> int | None:
    return name_and_id(context.options.judges)[1]


@command("config show", example="/config show", moderators_only=True)
async def show(context: Context) -> Reply:
    """Show the settings that hold here, where each comes from, and any permission that I lack."""
    stored = origins(context.store.server(context.place.server).options, context.place)
    lines = []
    defaults = asdict(Options()) | dict.fromkeys(HALVES_OF_INLINE, True)
    for name in _LABELS:
        value, kind = stored.get(name, (defaults[name], None))
        origin = f"set for this {kind}" if kind else "default"
        lines.append(Line(f"{_worded(name, value)} ({origin})", f"{_LABELS[name]}:", Style.ITEM))
    if context.lacking:
        lines.append(Line(f"I lack {listed(context.lacking)} here.", style=Style.WARNING))
    else:
        lines.append(Line("I have every permission that I need here.", style=Style.ASIDE))
    return Reply("Settings here", tuple(lines))


@command(
    "config reset",
    example="/config reset",
    suggest={"setting": _suggest_settings},
    moderators_only=True,
    writes=True,
)
async def reset(context: Context, setting: str | None = None, channel: str | None = None) -> Reply:
    """Clear settings: one or all, in one channel or everywhere. Aliases and house rulings stay."""
    name = fold(setting) if setting else None
    if name is not None and name not in _LABELS:
        choices = f"Choose from {listed(list(_LABELS), 'or')}."
        return refusal(
            Status.INVALID, f"There is no setting {quoted(str(setting))}.", "/config reset inline", choices
        )
    scope, where = _scope(context, channel) if channel else (None, "everywhere on this server")
    what = f"{_LABELS[name] if name else 'All settings'}: reset {where}"
    await context.moderation.reset_options(scope, name, what)
    return Reply(what)


async def _set(context: Context, name: str, value: OptionValue, channel: str | None) -> Reply:
    scope, where = _scope(context, channel)
    what = f"{_LABELS[name]}: {_worded(name, value)} {where}"
    await context.moderation.set_option(scope, name, value, what)
    stored = context.store.server(context.place.server).options
    if not channel and any(options.get(name, value) != value for options in stored.values()):
        note = "Channels with a setting of their own keep it. /config reset clears those."
        return Reply(what, (Line(note, style=Style.ASIDE),))
    return Reply(what)


def _scope(context: Context, channel: str | None) -> tuple[int, str]:
    if not channel:
        return context.place.server, "for the whole server"
    name, id = name_and_id(channel)
    return (id, f"in {name}") if id else (context.place.here, "in this channel")


def _spaced(brackets: str) -> str:
    return f"{brackets[:2]}name{brackets[2:]}"


def _worded(name: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if name == "brackets":
        return _spaced(value)
    if name == "language":
        return language_name(value or ENGLISH)
    return name_and_id(value)[0] or _NO_FORMAT
