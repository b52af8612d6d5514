"""/rule: the Comprehensive Rules, by number or by words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Action, Line, Menu, Reply, Status, Style, refusal
from bot.library.rules import Rules
from bot.rules import NUMBER, THEN, Rule, numbers_among, parent_of, range_end, rule_number
from bot.text import fold, listed, quoted, shorten

# A section with more rules than this, such as the keyword abilities, is shown as its table of contents.
_MOST_QUOTED = 150
_FOUND_ON_FIRST_PAGE = 3
_MOST_FOUND = 10
_EXAMPLE = "/rule 702.122a"
_TYPED_RANGE = re.compile(rf"(.+?) ?[–-] ?({NUMBER}|\d+|[a-z]{{1,2}})\.?", re.ASCII)
_POLICY_NUMBER = re.compile(r"\d{1,2}\.\d{1,2}")


def suggest_rules(context: Context, typed: str) -> list[str]:
    rules = context.library.rules
    if start := rule_number(typed):
        if typed.rstrip().endswith(".") and "." not in start:
            start += "."
        numbers = sorted((number for number in rules.numbers if number.startswith(start)), key=_shallow_first)
        found = [each for number in numbers[:MENU_SIZE] if (each := rules.get(number))]
    else:
        words = fold(typed)
        found = [title for title in rules.titles() if f" {words}" in f" {fold(title.text)}"]
        found = found or context.catalog.questions.rules_with(typed)
    return [_label(rules, each) for each in found[:MENU_SIZE]]


@command("rule", example=_EXAMPLE, suggest={"query": suggest_rules}, steady=True)
async def rule(context: Context, query: str) -> Reply:
    """Quote the Comprehensive Rules, by number or by words."""
    rules = context.library.rules
    if not rules.numbers:
        return no_rules()
    if number := rule_number(query):
        found = rules.get(number)
        return _rule_reply(context, found) if found else no_such_rule(context, number)
    if span := _span(rules, query):
        return _quoting(context, f"Rules {span[0].number} to {span[-1].number}", span)
    if numbers := numbers_among(query):
        return _several(context, numbers)
    if _POLICY_NUMBER.fullmatch(query):
        detail = "Numbers like that are those of the tournament documents: /mtr and /ipg."
        return refusal(Status.NOT_FOUND, f"There is no rule {query}.", _EXAMPLE, detail)
    return _search(context, query)


def rule_lines(rules: Iterable[Rule]) -> Iterator[Line]:
    """Each rule whole: its number, its paragraphs and its examples."""
    for each in rules:
        first, *others = each.text.split("\n")
        yield Line(first, each.number)
        yield from map(Line, others)
        yield from (Line(example, "Example:", Style.QUOTE) for example in each.examples)


def rules_menu(rules: Rules, prompt: str, numbers: Iterable[str]) -> Menu | None:
    found = filter(None, map(rules.get, list(dict.fromkeys(numbers))[:MENU_SIZE]))
    options = tuple(Action(_label(rules, each), call(rule, each.number)) for each in found)
    return Menu(prompt, options) if options else None


def rules_source(context: Context) -> str:
    return f"Comprehensive Rules, effective {context.library.facts['rules_date']}"


def no_rules() -> Reply:
    return refusal(
        Status.NOT_FOUND,
        "This library has no Comprehensive Rules.",
        "/card Aradara Express",
        "Whoever runs the bot can add them with “judgecall sync”.",
    )


def no_such_rule(context: Context, number: str) -> Reply:
    rules = context.library.rules
    near = _near(rules, number)
    details = [_label(rules, each) for each in near]
    if number[-1] in "lo":
        details.insert(0, "Subrules skip the letters l and o, which look like 1 and 0.")
    example = f"/rule {near[0].number}" if near else _EXAMPLE
    reply = refusal(Status.NOT_FOUND, f"There is no rule {number}.", example, *details)
    menu = rules_menu(rules, "Nearby rules", (each.number for each in near))
    return replace(reply, source=rules_source(context), choices=menu)


def _near(rules: Rules, number: str) -> list[Rule]:
    """The rules on either side of where this one would be, and the one above them."""
    above = parent_of(number)
    while above and not rules.get(above):
        above = parent_of(above)
    siblings = rules.children(above)
    before = [each for each in siblings if _order(each.number) < _order(number)]
    parent = rules.get(above) if above else None
    return [*before[-1:], *siblings[len(before) :][:1], *filter(None, [parent])]


def _shallow_first(number: str) -> tuple[bool, bool]:
    return "." in number, number[-1].isalpha()


def _order(number: str) -> tuple[list[int], int, str]:
    digits = number.rstrip(ascii_lowercase)
    return [int(part) for part in digits.split(".")], len(number), number


def _rule_reply(context: Context, found: Rule) -> Reply:
    rules = context.library.rules
    kind = "Rule" if "." in found.number else "Section" if len(found.number) > 1 else "Chapter"
    title = f"{kind} {found.number}{THEN}{rules.heading(found.number)}".removesuffix(THEN)
    under = rules.under(found.number) if kind != "Chapter" else []
    if not 0 < len(under) <= _MOST_QUOTED:
        under = rules.children(found.number)
    return _quoting(context, title, [found, *under], _steps(rules, found))


def _quoting(context: Context, title: str, shown: Sequence[Rule], buttons: tuple[Action, ...] = ()) -> Reply:
    rules = context.library.rules
    numbers = [each.number for each in shown]
    # The reply's title has said it.
    body = list(rule_lines(shown[1:] if shown[0].is_title and buttons and shown[1:] else shown))
    cited = [
        number for number in rules.cited_in(" ".join(line.text for line in body)) if number not in numbers
    ]
    citing = rules.citing(numbers if "." in numbers[0] else numbers[:1])
    if citing := [number for number in citing if number not in numbers]:
        body.append(Line(", ".join(citing), "Cited by", Style.ASIDE))
    contents = [each.number for each in shown[1:] if each.is_title]
    return Reply(
        title,
        tuple(body),
        source=rules_source(context),
        rules=(*numbers, *citing),
        buttons=buttons,
        related=rules_menu(rules, "Related rules", (*contents, *cited, *citing)),
    )


def _steps(rules: Rules, found: Rule) -> tuple[Action, ...]:
    parent = parent_of(found.number)
    siblings = [each.number for each in rules.children(parent)]
    place = siblings.index(found.number)
    steps = [
        *((f"◀ {number}", number) for number in siblings[:place][-1:]),
        *([(f"▲ {parent}", parent)] if parent and rules.get(parent) else []),
        *((f"{number} ▶", number) for number in siblings[place + 1 :][:1]),
    ]
    return tuple(Action(label, call(rule, number)) for label, number in steps)


def _span(rules: Rules, typed: str) -> list[Rule]:
    """The rules of a range, such as 601.2a-c."""
    ends = _TYPED_RANGE.fullmatch(typed.strip().lower())
    first = ends and rule_number(ends[1])
    if not (ends and first and "." in first):
        return []
    return rules.between(first, range_end(first, ends[2]))[:_MOST_QUOTED]


def _several(context: Context, numbers: Sequence[str]) -> Reply:
    rules = context.library.rules
    if unknown := [number for number in numbers if not rules.get(number)]:
        return no_such_rule(context, unknown[0])
    found = [each for number in numbers for each in rules.between(number, number)]
    if len(numbers) == 1:
        return _rule_reply(context, found[0])
    return _quoting(context, shorten(f"Rules {listed(numbers)}", 200), list(dict.fromkeys(found)))


def _search(context: Context, words: str) -> Reply:
    rules = context.library.rules
    titled = [title for title in rules.titles() if fold(title.text) == fold(words)]
    if len(titled) == 1:
        return _rule_reply(context, titled[0])
    found = list(dict.fromkeys([*titled, *context.catalog.questions.rules_with(words)]))[:_MOST_FOUND]
    if not found:
        return refusal(Status.NOT_FOUND, f"No rule has the words {quoted(words)}.", _EXAMPLE)
    return Reply(
        f"Rules for {quoted(words)}",
        tuple(_under_headings(rules, found[:_FOUND_ON_FIRST_PAGE])),
        tuple(_under_headings(rules, found[_FOUND_ON_FIRST_PAGE:])),
        rules_source(context),
        rules=tuple(each.number for each in found),
        related=rules_menu(rules, "Open a rule", (each.number for each in found)),
    )


def _under_headings(rules: Rules, found: Iterable[Rule]) -> Iterator[Line]:
    last = ""
    for each in found:
        heading = rules.heading(each.number)
        if heading != last and not each.is_title:
            yield Line(heading, style=Style.HEADING)
        last = heading
        yield from rule_lines([each])


def _label(rules: Rules, found: Rule) -> str:
    words = found.text if found.is_title else f"{rules.heading(found.number)}: {found.text}"
    return shorten(f"{found.number}{THEN}{' '.join(words.split())}", 100)
