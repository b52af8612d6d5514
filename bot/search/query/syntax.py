"""A query's text to a tree of terms."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from bot.text import quoted, straighten

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MOST_TERMS = 20
DEEPEST_BRACKETS = 10

_KEY = r"[a-z_]+(?::|\s*(?:[<>!]=|[<>=]))"
# A phone puts a space after a colon, so a value may follow one, unless it is the next term.
_VALUE = (
    rf"""(?:\s+(?!-?{_KEY}|or\b))?(?:"[^"]*"|'[^']*'(?![^\s)])|\/(?:[^\/\\]|\\.)+\/(?![^\s)])|[^\s()"]+)"""
)
_GRAMMAR = rf"""
    any: all (_OR all)*
    all: _unit (_AND? _unit)*
    _unit: negated | _atom
    negated: "-" _atom
    _atom: "(" any ")" | COMPARISON | EXACT | PATTERN | WORDS

    COMPARISON.3: /{_KEY}(?:{_VALUE})?/i
    _OR.2: /or(?![^\s("])/i
    _AND.2: /and(?![^\s("])/i
    EXACT.2: /!(?:"[^"]*"|[^\s()"]+)/
    PATTERN.2: /\/(?:[^\/\\]|\\.)+\/(?![^\s)])/
    WORDS: /"[^"]*"|[^\s()"-][^\s()"]*/
    %ignore /\s+/
"""
_COMPARISON = re.compile(r"(\w+)\s*([<>!]=|[:<>=])\s*(.*)", re.DOTALL)
# A phone's keyboard turns hyphens into dashes, and offers signs that a computer's lacks.
_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "≥": ">=", "≤": "<=", "≠": "!=", "«": '"', "»": '"'})


class BadQuery(Exception):
    """What is wrong with a query, in words for whoever typed it."""

    def __init__(self, problem: str, *hints: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.hints = hints


@dataclass(frozen=True, slots=True)
class SearchTerm:
    key: str
    operator: str
    value: str
    is_pattern: bool = False

    def __str__(self) -> str:
        return quoted(f"{self.key}{self.operator}{f'/{self.value}/' if self.is_pattern else self.value}")


@dataclass(frozen=True, slots=True)
class Not:
    part: "Query"


@dataclass(frozen=True, slots=True)
class Group:
    parts: tuple["Query", ...]
    needs_all: bool


Query = SearchTerm | Not | Group


def parse(typed: str) -> Query:
    from lark import UnexpectedInput, UnexpectedToken

    text = straighten(typed).translate(_SIGNS)
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise BadQuery(_what_broke(text, len(text) if at_end else error.pos_in_stream or 0)) from None
    query = _query(tree, depth=0)
    if len(terms(query)) > MOST_TERMS:
        raise BadQuery(f"A search can have at most {MOST_TERMS} terms.")
    return query


def terms(query: Query) -> list[SearchTerm]:
    match query:
        case SearchTerm():
            return [query]
        case Not(part):
            return terms(part)
        case Group(parts):
            return [term for part in parts for term in terms(part)]


@cache
def _parser() -> "Lark":
    # Imported here so that only those who search wait for it.
    from lark import Lark

    return Lark(_GRAMMAR, start="any", parser="lalr", lexer="basic")


def _what_broke(text: str, position: int) -> str:
    unquoted = re.sub(r'"[^"]*"', "", text)
    if '"' in unquoted:
        return f"{quoted(text)} has a quotation mark that is never closed."
    if unquoted.count("(") > unquoted.count(")"):
        return f"{quoted(text)} has a bracket that is never closed."
    if unquoted.count("(") < unquoted.count(")"):
        return f"{quoted(text)} closes a bracket that it never opened."
    if position == len(text):
        return f"{quoted(text)} ends where a term should follow."
    return f"The search needs a term before {quoted(text[position:])}."


def _query(node: "Tree[Token] | Token", depth: int) -> Query:
    if isinstance(node, str):
        return _term(node)
    if depth > DEEPEST_BRACKETS + 1:
        raise BadQuery(f"A search can have at most {DEEPEST_BRACKETS} levels of brackets.")
    parts = tuple(_query(child, depth + (node.data == "any")) for child in node.children)
    if node.data == "negated":
        return Not(parts[0])
    return parts[0] if len(parts) == 1 else Group(parts, needs_all=node.data == "all")


def _term(token: "Token") -> SearchTerm:
    if token.type == "COMPARISON" and (comparison := _COMPARISON.fullmatch(token)):
        key, operator, value = comparison.groups()
        if re.fullmatch(r"/.+/", value) and value.strip("/"):
            return SearchTerm(key.lower(), operator, value[1:-1], is_pattern=True)
        if re.match(r"/[^/]", value) and key.lower() != "name":
            raise BadQuery(f"{quoted(token)} starts a regular expression that is never closed.")
    elif token.type == "PATTERN" and token.strip("/ "):
        return SearchTerm("name", ":", token[1:-1], is_pattern=True)
    elif token in ("++", "@@"):
        key, operator, value = "unique", ":", "prints" if token == "++" else "art"
    elif token.type == "EXACT":
        key, operator, value = "", "!", token[1:]
    elif not token.startswith('"') and re.search(r"[<>=]|^:", token):
        raise BadQuery(f"{quoted(token)} has no key to compare, as mv>=3 has.")
    else:
        key, operator, value = "name", ":", token
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    if not value.strip():
        raise BadQuery(f"{quoted(token)} needs a value.")
    return SearchTerm(key.lower(), operator, value)
