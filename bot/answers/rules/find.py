"""/find: one search over the rules, the glossary, rulings, release notes and policy."""

import asyncio
import re
from collections.abc import Iterator

from bot.answers.commands import command
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.answers.rules.policy import policy_source
from bot.answers.rules.rule import rules_source
from bot.answers.shown import credit
from bot.search import passages
from bot.search.passages import POLICY, Excerpt, Text, Wanted
from bot.search.query import BadQuery
from bot.text import counted, listed, quoted

_EXAMPLE = '/find "summoning sickness"'
_LONGEST = 320
_BEFORE_A_MATCH = 110
# Each text's heading, and the command and option that open a passage of it.
_TEXTS = {
    Text.RULES: ("Rules", "rule", "query"),
    Text.GLOSSARY: ("Glossary", "define", "term"),
    Text.RULINGS: ("Rulings", "rulings", "name"),
    Text.NOTES: ("Release notes", "notes", "name"),
    **{each: (each.name, each.value, "query") for each in POLICY},
}

Hit = tuple[Text, Excerpt]


@command("find", example=_EXAMPLE, long=("query",), steady=True)
async def find(context: Context, query: str) -> Reply:
    """Find words or a "phrase" in the rules, glossary, rulings, release notes and policy."""
    try:
        wanted = passages.read_query(query)
    except BadQuery as bad:
        return refusal(Status.INVALID, bad.problem, _EXAMPLE, *bad.hints)
    counts, found, asked = {}, {}, quoted(re.sub('^"([^"]*)"$', r"\1", passages.without_sources(query)))
    for text in wanted.texts:
        count, best = passages.find(context.library, wanted, text, MENU_SIZE)
        if count:
            counts[text], found[text] = count, best
        # Other members' requests come in between.
        await asyncio.sleep(0)
    if not found:
        hint = "A passage must have all of the words. /ask takes a question."
        where = (
            ""
            if len(wanted.texts) == len(Text)
            else f" in {listed([each.value for each in wanted.texts], 'or')}"
        )
        return refusal(Status.NOT_FOUND, f"Nothing{where} has {asked}.", _EXAMPLE, hint)
    lead, most = max(1, 4 // len(found)), MENU_SIZE // len(found)
    first = [(text, each) for text, best in found.items() for each in best[:lead]]
    later = [(text, each) for text, best in found.items() for each in best[lead:most]]
    hits, total = first + later, sum(counts.values())
    tally = Line(" · ".join(f"{_TEXTS[text][0]} {count:,}" for text, count in counts.items()))
    rest = (
        [Line(f"These are the best {len(hits)}. More words narrow it.", style=Style.ASIDE)]
        if total > len(hits)
        else []
    )
    narrower = (
        Action(f"{_TEXTS[text][0]} ({counts[text]:,})", Call("find", {"query": _only(query, text)}))
        for text in found
    )
    return Reply(
        f"{counted(total, 'passage has', 'passages have')} {asked}",
        (tally, *_lines(first, wanted)),
        (*_lines(later, wanted), *rest),
        " · ".join(dict.fromkeys(_source(context, text) for text in found)),
        cards=tuple(dict.fromkeys(each.key for text, each in hits if text is Text.RULINGS)),
        rules=tuple(dict.fromkeys(each.label for text, each in hits if text in (Text.RULES, *POLICY))),
        rulings=tuple(each.text for text, each in hits if text is Text.RULINGS),
        buttons=tuple(narrower) if len(found) > 1 else (),
        related=Menu("Read one in full", tuple(_opening(*hit) for hit in hits)),
    )


def _source(context: Context, text: Text) -> str:
    if text in POLICY:
        return policy_source(context.library.documents.policies[text.name])
    if text is Text.NOTES:
        return "Wizards’ release notes"
    return f"rulings of {credit(context)}" if text is Text.RULINGS else rules_source(context)


def _only(query: str, text: Text) -> str:
    return f"{passages.without_sources(query)} in:{text}"


def _opening(text: Text, excerpt: Excerpt) -> Action:
    _, name, option = _TEXTS[text]
    return Action(excerpt.label, Call(name, {option: excerpt.key}))


def _lines(hits: list[Hit], wanted: Wanted) -> Iterator[Line]:
    for place, (text, excerpt) in enumerate(hits):
        if text not in POLICY and (not place or hits[place - 1][0] is not text):
            yield Line(_TEXTS[text][0], style=Style.HEADING)
        elif text in POLICY and (not place or hits[place - 1][0] not in POLICY):
            yield Line("Tournament policy", style=Style.HEADING)
        whole = " ".join(excerpt.text.split())
        spans = passages.matched(whole, wanted)
        others = f" and {counted(excerpt.cards - 1, 'more card')}" if excerpt.cards > 1 else ""
        marked = tuple(dict.fromkeys(whole[start:end] for start, end in spans))
        yield Line(_around(whole, spans), excerpt.label + others, marked=marked)


def _around(text: str, spans: list[tuple[int, int]]) -> str:
    """The stretch that has most of the matches, from the start of a sentence if one is near."""
    if len(text) <= _LONGEST:
        return text

    def distinct(first: int) -> int:
        return len(
            {
                text[start:end].lower()
                for start, end in spans
                if first <= start < first + _LONGEST - _BEFORE_A_MATCH
            }
        )

    match = max((start for start, _ in spans), key=distinct, default=0)
    earliest = max(0, match - _BEFORE_A_MATCH)
    start = earliest and (text.rfind(". ", earliest, match) + 1 or text.find(" ", earliest, match) + 1)
    end = len(text) if len(text) <= start + _LONGEST else text.rfind(" ", start, start + _LONGEST)
    return " ".join(
        filter(None, ("[…]" if start else "", text[start:end].strip(), "[…]" if end < len(text) else ""))
    )
