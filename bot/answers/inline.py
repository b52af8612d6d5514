"""Find the `[[lookups]]` in a message, and read each as a call."""

import re
from dataclasses import dataclass

from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import Call, Reply, Status, refusal
from bot.answers.slash import read_options
from bot.rules import rule_number
from bot.search.query import is_search_key
from bot.servers.options import USUAL_BRACKETS
from bot.text import quoted, straighten

_QUOTE = r"^[ ]*(?:>>>[ ].*|>[ ][^\n]*)"
# One pass from left to right, as Discord reads it, so that whichever opens first wins.
_TOKEN = rf"""
      \\[`|>\\]
    | ```.+?``` | ``.+?`` | `[^`]+`
    | (?=(?P<quote>{_QUOTE})).
    | LOOKUP
    | (?P<bars>\|\|)
"""
# Other brackets may hold their own kind singly: <<search: mv>3>>, {{define: {T}}}, ((Opt (XLN))).
_LOOKUPS = {
    "[[]]": r"\[\[(?P<lookup>[^\[\]\n]*(?:(?<=\S\ )\[[^\[\]\n]+\])?)\]\]",
    "<<>>": r"<<(?![<@#:\s])(?P<lookup>(?:(?!<<)[^\[\]\n])*?)>>",
    "{{}}": r"\{\{(?P<lookup>(?:[^\[\]{}\n]|\{[^{}\s]{1,7}\})*)\}\}",
    "(())": r"\(\((?P<lookup>(?:[^\[\]()\n]|\([^\[\]()\n]*\))*)\)\)",
}
_TOKENS = {
    brackets: re.compile(
        _TOKEN.replace("LOOKUP", lookup.replace("#", r"\#")), re.VERBOSE | re.DOTALL | re.MULTILINE
    )
    for brackets, lookup in _LOOKUPS.items()
}
_QUOTES = re.compile(_QUOTE, re.DOTALL | re.MULTILINE)
_SPOILER = re.compile(r"\|\| ?([^| ].*?) ?\|\|")
_SIGILS = {"!": "image", "?": "rulings", "#": "legal", "$": "price"}
_POLICY_SECTION = re.compile(r"(mtr|ipg|jar(?! of ))(?:\s+|(?=\d)|$)(.*)", re.IGNORECASE)
# A search's term, but for those that only name a printing.
_SEARCH_TERM = re.compile(
    r"(?<![^\s(])-?(?!(?:s|e|set|edition|cn|number)[:=])([a-z]+)(?:[:=<>]|!=)\S", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Lookup:
    text: str
    spoiler: bool = False


def find_lookups(message: str, brackets: str = USUAL_BRACKETS) -> list[Lookup]:
    """In order, each once."""
    if brackets[:2] not in message:
        return []
    tokens = list(_TOKENS[brackets].finditer(message))
    bars_left = sum(1 for token in tokens if token["bars"])
    hidden, quoted_until = False, 0
    found: dict[str, Lookup] = {}
    for token in tokens:
        text = " ".join((token["lookup"] or "").split())
        if token["quote"]:
            quoted_until = max(quoted_until, token.end("quote"))
        elif token["bars"]:
            bars_left -= 1
            hidden = not hidden and bars_left > 0
        elif text and token.start() >= quoted_until:
            inner = _SPOILER.fullmatch(text)
            lookup = Lookup(inner[1], spoiler=True) if inner else Lookup(text, hidden)
            found.setdefault(lookup.text.casefold(), lookup)
    return list(found.values())


def in_usual_brackets(message: str, brackets: str) -> str:
    return message if brackets == USUAL_BRACKETS else re.sub(_LOOKUPS[brackets], r"[[\g<lookup>]]", message)


def own_words(message: str) -> str:
    """A message without what it quotes."""
    return _QUOTES.sub("", message).strip()


def read_lookup(context: Context, text: str) -> Call | Reply:
    if _is_exact_name(context, text):
        return Call("card", {"name": text})
    # One digit is a chapter to /rule, but here it is likelier to be anything else.
    if text[0] not in _SIGILS and int((rule_number(text) or "0")[:3]) >= 100:
        return Call("rule", {"query": text})
    if section := _POLICY_SECTION.fullmatch(text):
        return Call(section[1].lower(), {"query": section[2] or "introduction"})
    word, colon, rest = text.partition(":")
    word = word.strip().lower()
    command = COMMANDS.get(word) or COMMANDS.get(f"calc {word}")
    if colon and command and not (command.writes or command.moderators_only or command.slow):
        return command.inline(context, rest.strip()) if command.inline else read_options(command, rest)
    if is_query(text):
        return Call("search", {"query": text})
    return _card_lookup(text)


def is_query(text: str) -> bool:
    return text[0] not in "?#$" and any(is_search_key(term[1]) for term in _SEARCH_TERM.finditer(text))


def _is_exact_name(context: Context, text: str) -> bool:
    """With its punctuation: `?Opt` asks for rulings, whereas a card may have `?` or `:` in its name."""
    card = context.catalog.names.exact(text)
    names = (card.name, *(face.name for face in card.faces)) if card else ()
    return straighten(text).casefold() in (straighten(name).casefold() for name in names)


def _card_lookup(text: str) -> Call | Reply:
    command = COMMANDS[_SIGILS.get(text[0], "card")]
    parts = [part.strip() for part in text[text[0] in _SIGILS :].split("|")]
    if not parts[0] and len(parts) == 3 and all(parts[1:]):
        parts = [" ".join(parts[1:])]
    if len(parts) > 3 or not parts[0]:
        problem = f"I can't read {quoted(text)}: give a name, then perhaps a set and a number."
        return refusal(Status.INVALID, problem, "[[Aradara Express|KLD]]")
    given = zip(("name", "set", "number"), parts, strict=False)
    return Call(
        command.name, {option: value for option, value in given if value and option in command.options}
    )
