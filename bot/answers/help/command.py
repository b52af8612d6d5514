"""/help and /about."""

from importlib.metadata import version

from bot.answers.commands import COMMANDS, Command, call, command
from bot.answers.context import Context
from bot.answers.reply import Action, Line, Menu, Reply, Status, Style, refusal
from bot.languages import language_name
from bot.library import days_since
from bot.text import counted, fold, quoted

_TOUR = (
    ("A rules question", "/ask can a creature I just played crew?"),
    ("One card against another", "/ask can Grizzly Bears block Cloudfin Raptor?"),
    ("A card", "[[aradara express]]"),
    ("Its rulings", "[[?aradara express]]"),
    ("A keyword", "[[define: evolve]]"),
    ("A rule", "[[702.122a]]"),
    ("Words, in any official text", '/find "summoning sickness"'),
    ("A deck", "/deck list:4 Grizzly Bears 56 Forest"),
    ("Crew", "[[crew: Aradara Express with 2/2, 3/1]]"),
    ("Energy", "/energy have:7 pay:3"),
)
_NOTICE = (
    "judgecall is unofficial Fan Content, permitted under the Fan Content Policy. Wizards has not approved or"
    " endorsed it. Some of its materials are the property of Wizards of the Coast. ©Wizards of the Coast LLC."
)


def _groups() -> list[str]:
    return sorted({name.split()[0] for name in COMMANDS})


def _suggest_commands(context: Context, typed: str) -> list[str]:
    return [name for name in sorted({*_groups(), *COMMANDS}) if fold(typed) in name]


@command("help", example="/help crew", suggest={"command": _suggest_commands})
async def show_help(context: Context, command: str | None = None) -> Reply:
    """See what I can do, or how to use one command."""
    if not command:
        return Reply(
            "I answer Magic rules questions, look up cards, and do the arithmetic.",
            (
                *(Line(_bracketed(context, example), label, Style.EXAMPLE) for label, example in _TOUR),
                Line("Reply to an answer of mine to follow it up."),
                Line(_bracketed(context, "Also [[!image]], [[#legality]], [[$price]] and [[name|SET]].")),
                Line("A card's name may be in any language that it was printed in."),
                Line(" ".join(f"/{name}" for name in _groups()), "Commands:"),
            ),
            related=Menu(
                "How do I use…", tuple(Action(f"/{name}", call(show_help, name)) for name in _groups())
            ),
        )
    wanted = fold(command)
    found = [each for name, each in COMMANDS.items() if wanted in (name, name.split()[0])]
    found = found or [each for name, each in COMMANDS.items() if wanted == name.split()[-1]]
    if not found:
        return refusal(Status.NOT_FOUND, f"There is no command {quoted(command)}.", "/help")
    title = f"/{found[0].name if len(found) == 1 else wanted}"
    return Reply(title, tuple(line for each in found for line in _usage(each)))


def _bracketed(context: Context, text: str) -> str:
    """In the brackets that count here."""
    return text.replace("[[", context.options.brackets[:2]).replace("]]", context.options.brackets[2:])


def _usage(command: Command) -> tuple[Line, Line]:
    options = (name if option.required else f"[{name}]" for name, option in command.options.items())
    return Line(command.summary, " ".join((f"/{command.name}", *options))), Line(
        command.example, "Try", Style.EXAMPLE
    )


@command("about", example="/about")
async def about(context: Context) -> Reply:
    """Show how old my data is, and whom it comes from."""
    facts = context.library.facts
    rules = f"effective {facts['rules_date']}" if "rules_date" in facts else "not loaded"
    if context.library.is_sample:
        data = [
            Line("This is the sample: real cards that have only keywords, invented cards, and our own notes.")
        ]
    else:
        data = [
            Line(f"{len(context.library.cards):,}, as of {_aged(facts['cards_date'])}", "Cards:"),
            Line(f"as of {_aged(facts['prices_date'])}", "Prices:"),
            Line(rules, "Comprehensive Rules:"),
            Line(", ".join(map(language_name, facts["languages"].split())) or "none", "Other languages:"),
        ]
    credits = "Card data, images and rulings come from Scryfall, which does not endorse this bot."
    return Reply(
        f"judgecall {version('judgecall')}", (*data, Line(credits), Line(_NOTICE, style=Style.ASIDE))
    )


def _aged(day: str) -> str:
    days = days_since(day)
    return f"{day} ({counted(days, 'day')} old)" if days > 0 else f"{day} (today)"
