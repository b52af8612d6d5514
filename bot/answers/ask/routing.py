"""The questions that another command answers outright."""

import re
from collections.abc import Callable

from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import Call
from bot.cards import Card
from bot.found import Found
from bot.library.abbreviations import abbreviations
from bot.library.formats import find_format
from bot.rules import rule_number
from bot.text import straighten
from bot.words import is_misspelling

Route = Callable[..., Call | None]

# No name, term or short board is longer, and the patterns below need not cope with an essay.
_LONGEST_ROUTED = 200
_COURTESY = re.compile(
    r"^(?:(?:hey|hi|hello|yo|so|ok|okay|judge|please|quick question|question)\b[ ,:!.]*)+"
    r"|(?:[ ,]+(?:please|again|exactly|thanks))+$|\[\[|\]\]",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:an?|the|my) ", re.IGNORECASE)
_AMOUNT = re.compile(r" (?:\d+|(?:\{\w+\})+|x)$", re.IGNORECASE)
_WHAT_IS = r"what(?:'?s| is| are)"
_STATUS = "(?:legal|banned|restricted|allowed|playable)"


def route(context: Context, question: str) -> list[Call]:
    """The calls that would answer all of the question, in the order to try them."""
    if len(question) > _LONGEST_ROUTED:
        return []
    text = _COURTESY.sub("", " ".join(straighten(question).split()).rstrip("?!. "))
    calls = (
        read(context, **match.groupdict()) for pattern, read in _ROUTES if (match := pattern.fullmatch(text))
    )
    return [call for call in calls if call]


def _card(context: Context, typed: str) -> Card | None:
    for name in dict.fromkeys((typed, _ARTICLE.sub("", typed))):
        if card := context.aliased(name) or context.catalog.names.known(name):
            return card
    match context.resolve(typed):
        case Found(card) if is_misspelling(typed, card.front.name):
            return card
    return None


def _is_term(context: Context, typed: str) -> bool:
    """Whether the rules define just this. Nothing is guessed, as `/define` itself would."""
    bare = _AMOUNT.sub("", _ARTICLE.sub("", typed))
    term = context.catalog.terms.exact(bare)
    return bool(term and (term.keyword or term.entry or term.is_ability_word))


def _about_card(command: str) -> Route:
    """The name goes as typed, so that the command says when it had to guess."""

    def read(context: Context, name: str) -> Call | None:
        card = None if _is_term(context, name) else _card(context, name)
        if not card:
            return None
        return Call(command, {"name": name if _ARTICLE.match(card.name) else _ARTICLE.sub("", name)})

    return read


def _legal(context: Context, name: str, format: str | None = None) -> Call | None:
    if format and not find_format(context.library.cards.formats, format):
        return None
    asked = _about_card("legal")(context, name)
    return asked and Call("legal", {**asked.arguments, "format": format})


def _define(context: Context, term: str) -> Call | None:
    if _is_term(context, term):
        return Call("define", {"term": term})
    bare = _ARTICLE.sub("", term)
    known = context.catalog.questions.handbook.defining(bare) and not context.catalog.names.exact(bare)
    return Call("define", {"term": bare}) if known else None


def _rule(context: Context, number: str) -> Call | None:
    return Call("rule", {"query": number}) if rule_number(number) else None


def _bare_name(context: Context, name: str) -> Call | None:
    """One word alone may be no more than a word: "Why?", "Silence!"."""
    card = context.catalog.names.exact(name) if " " in name else None
    return Call("card", {"name": name}) if card else None


def _infraction(context: Context, short: str) -> Call | None:
    return Call("ipg", {"query": short}) if short.lower() in abbreviations("IPG") else None


def _policy(context: Context, topic: str, document: str = "ipg") -> Call:
    return Call(document.lower(), {"query": _ARTICLE.sub("", topic)})


def _help(context: Context) -> Call:
    return Call("help")


def _command(context: Context, name: str) -> Call | None:
    known = any(name.lower() == each.split()[0] for each in COMMANDS)
    return Call("help", {"command": name}) if known else None


def _about(context: Context) -> Call:
    return Call("about")


_BOT = r"(?:you|u|(?:this|the|your) bot|judgecall|this thing)"
_PATTERNS: list[tuple[str, Route]] = [
    (
        rf"(?:{_WHAT_IS}|how (?:do|does|can|to)(?: i| you)?(?: use)?) (?:the )?/(?P<name>\w+)(?: "
        r"command)?(?: work| do)?",
        _command,
    ),
    (r"(?:how (?:do i|to) use|how does|what does) the (?P<name>\w+) command(?: work| do)?", _command),
    (
        rf"(?:who (?:made|wrote|built|runs) {_BOT}|(?:how old|how current|where) (?:is|does|do) "
        rf"(?:your|{_BOT} get (?:its|your|the)) (?:data|rules|cards|info)\b.*|are you up to date)",
        _about,
    ),
    (
        rf"(?:what|who)(?:'?s| is| are| r) {_BOT}(?: for)?|(?:what|how)(?: else| all)? (?:can|does|do) "
        rf"{_BOT} (?:do|work|help|answer)\b.*",
        _help,
    ),
    (
        rf"how (?:do|can|to)(?: i| you| we)? (?:use {_BOT}|(?:look ?up|ask about) (?:a )?(?:cards?|rules?|"
        rf"prices?)|ask (?:{_BOT} )?(?:a )?questions?)",
        _help,
    ),
    (
        r"help(?: me)?|(?:(?:what|which)(?: are)?(?: your| the)? |list (?:of |your )?)?commands(?: "
        r"(?:are there|do you have|can i use))?|what can i ask(?: you)?",
        _help,
    ),
    (rf"(?:are you|is this) an? (?:bot|ai|llm|human|real (?:judge|person))|can {_BOT} help(?: me)?", _help),
    (
        rf"(?:what does |{_WHAT_IS} |show (?:me )?|quote )?(?P<number>\D{{0,25}}\d{{3}}\S*)(?: say| mean)?",
        _rule,
    ),
    (rf"(?:is|are) (?P<name>.+?) (?:still |currently )?{_STATUS}(?: (?:in|for) (?P<format>.+))?", _legal),
    (r"(?:is|are) (?P<name>.+) (?P<format>\w+)[ -]legal", _legal),
    (r"(?:is|are) (?P<name>.+) (?:still )?in (?P<format>\w+)", _legal),
    (r"can (?:i|you|we) (?:still )?(?:play|run|use) (?P<name>.+) in (?P<format>.+)", _legal),
    (rf"(?:where|(?:in )?(?:what|which) formats?) (?:is|are) (?P<name>.+?) {_STATUS}(?: in)?", _legal),
    (r"how much (?:is|are|for) (?P<name>.+?)(?: worth| going for)?", _about_card("price")),
    (rf"(?:{_WHAT_IS} the )?(?:price|value) (?:of|for|on) (?P<name>.+)", _about_card("price")),
    (rf"{_WHAT_IS} (?P<name>.+) worth", _about_card("price")),
    (
        r"(?:(?:are there |what are )?(?:any|the) )?rulings? (?:for|on|of) (?P<name>.+)",
        _about_card("rulings"),
    ),
    (r"(?:what|how) (?:does|do) (?P<term>.+) (?:do|mean|work)", _define),
    (rf"(?:{_WHAT_IS} |define |explain )?(?P<term>.+)", _define),
    (r"(?:what|how) (?:does|do) (?P<name>.+) (?:do|say|work)", _about_card("card")),
    (r"(?P<name>.+)", _bare_name),
    (rf"{_WHAT_IS} (?:an? )?(?P<short>\w+)", _infraction),
    (
        rf"(?:{_WHAT_IS} (?:the (?:oracle )?text (?:of|for|on) )?|show (?:me )?)(?P<name>.+)",
        _about_card("card"),
    ),
    (rf"{_WHAT_IS} the (?:penalty|fix|remedy) for (?P<topic>.+)", _policy),
    (r"what does the (?P<document>mtr|ipg|jar) say (?:about|on) (?P<topic>.+)", _policy),
]
_ROUTES = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _PATTERNS]
