"""/mtr, /ipg and /jar: the tournament documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.answers.commands import Suggest, command
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.policy import TITLES, ParagraphKind, Policy, Section
from bot.search.sections import Passage, find_passage, passages, section_number
from bot.text import fold, quoted, shorten

_EXAMPLES = {"MTR": "/mtr proxy cards", "IPG": "/ipg GRV", "JAR": "/jar serious problems"}
_STYLES = {
    ParagraphKind.TEXT: Style.TEXT,
    ParagraphKind.HEADING: Style.HEADING,
    ParagraphKind.ITEM: Style.ITEM,
}
_LABELLED = re.compile(r"((?:Upgrade|Downgrade|Example):|[A-Z]\.|\d{1,2}\.) (.+)")


def _suggest(name: str) -> Suggest:
    def suggest(context: Context, typed: str) -> list[str]:
        if not (policy := context.library.documents.policies.get(name)):
            return []
        started = [each for each in passages(policy) if f" {fold(typed)}" in f" {fold(_name(each))}"]
        found = find_passage(policy, typed)
        offered = (*started, found.best, *found.runners_up) if found else started
        return list(dict.fromkeys(shorten(_name(each), 100) for each in offered))[:MENU_SIZE]

    return suggest


@command("mtr", example=_EXAMPLES["MTR"], suggest={"query": _suggest("MTR")}, steady=True)
async def mtr(context: Context, query: str) -> Reply:
    """Quote the Tournament Rules, by section number or title."""
    return _answer(context, "MTR", query)


@command("ipg", example=_EXAMPLES["IPG"], suggest={"query": _suggest("IPG")}, steady=True)
async def ipg(context: Context, query: str) -> Reply:
    """Quote the Infraction Procedure Guide, by number, title or abbreviation."""
    return _answer(context, "IPG", query)


@command("jar", example=_EXAMPLES["JAR"], suggest={"query": _suggest("JAR")}, steady=True)
async def jar(context: Context, query: str) -> Reply:
    """Quote Judging at Regular REL, by title or words."""
    return _answer(context, "JAR", query)


def _answer(context: Context, name: str, query: str) -> Reply:
    policy = context.library.documents.policies.get(name)
    if not policy:
        return refusal(
            Status.NOT_FOUND,
            f"This library has no copy of the {TITLES[name]} ({name}).",
            "/rule 702.122a",
            "Whoever runs the bot can add it with “judgecall sync”.",
        )
    # Autocomplete cuts a long title short, perhaps inside a word.
    found = find_passage(policy, re.sub(r"\S*…$", "", query))
    if not found:
        return _not_found(context, policy, query)
    best, others = found.best, found.runners_up
    reply = _passage_reply(policy, best)
    asides = [f"My best guess for {quoted(query)}."] if found.guessed else []
    if best.lacking:
        asides.append(f"It has nothing under “{best.lacking}”, so this is all of it.")
    if others:
        asides.append(shorten(f"See also: {'; '.join(map(_name, others[:5]))}", 300))
    notes = tuple(Line(aside, style=Style.ASIDE) for aside in asides)
    return replace(reply, body=(*notes, *reply.body), choices=_menu(policy, "Not this one?", others))


def _passage_reply(policy: Policy, passage: Passage) -> Reply:
    section = passage.section
    under = [_whole(each) for each in policy.sections if each.number.startswith(f"{section.number}.")]
    lines = [Line(section.penalty, "Penalty:")] if section.penalty else []
    if passage.subheading:
        lines.append(Line(passage.subheading, style=Style.HEADING))
    lines += _lines(passage)
    lines += (Line(_name(each), style=Style.ITEM) for each in under)
    return Reply(
        f"{policy.name} {_name(_whole(section))}",
        tuple(lines),
        source=policy_source(policy),
        rules=tuple(_cited(policy, each.section) for each in (passage, *under)),
        buttons=tuple(_steps(policy, passage)),
        related=_menu(policy, "Open a section", under),
    )


def _lines(passage: Passage) -> Iterator[Line]:
    for shape, text in passage.paragraphs:
        labelled = _LABELLED.fullmatch(text) if shape is ParagraphKind.TEXT else None
        yield Line(labelled[2], labelled[1]) if labelled else Line(text, style=_STYLES[shape])


def _steps(policy: Policy, passage: Passage) -> Iterator[Action]:
    place = policy.sections.index(passage.section)
    chapter = passage.section.number.partition(".")[0]
    if passage.subheading:
        above: Sequence[Section] = [passage.section]
    else:
        above = [each for each in policy.sections[:place] if chapter and each.number == chapter]
    for pattern, sections in (
        ("◀ {}", policy.sections[:place][-1:]),
        ("▲ {}", above),
        ("{} ▶", policy.sections[place + 1 :][:1]),
    ):
        for each in sections:
            yield Action(pattern.format(shorten(each.number or each.title, 40)), _call(policy, _whole(each)))


def _not_found(context: Context, policy: Policy, query: str) -> Reply:
    number = section_number(query)
    chapter = f"{(number or '').partition('.')[0]}."
    near = [each for each in policy.sections if each.number.startswith(chapter)]
    near = near or [each for each in policy.sections if "." not in each.number]
    elsewhere = [
        other.name
        for other in context.library.documents.policies.values()
        if not number and (found := find_passage(other, query)) and not found.guessed
    ]
    example, detail = _EXAMPLES[policy.name], f"It has {'; '.join(_name(_whole(s)) for s in near)}."
    if elsewhere:
        example, detail = f"/{elsewhere[0].lower()} {query}", f"The {elsewhere[0]} has one."
    elif not number and (closest := context.catalog.questions.section_about(policy.name, query)):
        example = f"/{policy.name.lower()} {closest.section}"
        detail = f"The closest is {closest.heading.partition(': ')[2]}."
    title = f"The {policy.name} has no section {number or quoted(query)}."
    reply = refusal(Status.NOT_FOUND, title, example, detail)
    return replace(
        reply, source=policy_source(policy), choices=_menu(policy, "Pick a section", [*map(_whole, near)])
    )


def _menu(policy: Policy, prompt: str, found: Sequence[Passage]) -> Menu | None:
    options = tuple(Action(shorten(_name(each), 100), _call(policy, each)) for each in found[:MENU_SIZE])
    return Menu(prompt, options) if options else None


def _call(policy: Policy, passage: Passage) -> Call:
    query = passage.subheading or passage.section.number or passage.title
    return Call(policy.name.lower(), {"query": shorten(query, 100)})


def _whole(section: Section) -> Passage:
    return Passage(section, "", tuple(section.paragraphs))


def _name(passage: Passage) -> str:
    return passage.subheading or f"{passage.section.number} {passage.title}".strip()


def _cited(policy: Policy, section: Section) -> str:
    return f"{policy.name} {section.number or section.title}"


def policy_source(policy: Policy) -> str:
    return TITLES[policy.name] + (f", effective {policy.effective}" if policy.effective else "")
