"""The reply to a question that nothing could compute: a statement or a quote first, and little else."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.answers.context import Context
from bot.answers.reply import Action, Call, Line, Reply, Style
from bot.answers.rules.release_notes import note_lines
from bot.answers.rules.rule import rules_menu, rules_source
from bot.answers.shown import credit
from bot.handbook.entries import Principle
from bot.search.questions import Findings, Quote, RulingHit
from bot.search.questions.excerpts import sentences_of
from bot.text import fold, quoted

UNSURE = "Nothing matches the question well, so this may not answer it."
_MOST_BUTTONS = 3
_MOST_RULINGS = 3
# In characters. Discord cuts a longer title, and a phone shows about a first page at once.
_LONGEST_TITLE = 250
_FIRST_PAGE = 1100
_LONGEST_BASIS = 330
_LONGEST_QUOTE = 480


def summary_label(principle: Principle) -> Line:
    basis = f"Basis: {principle.basis}." if principle.basis and not principle.rules else "The official text:"
    return Line(f"judgecall’s summary, model-written. {basis}", style=Style.ASIDE)


def quoted_reply(context: Context, found: Findings) -> Reply:
    questions = context.catalog.questions
    current = found.rulings
    rules = [questions.excerpt(quote, found.query, _LONGEST_QUOTE) for quote in found.rules if quote.number]
    principle = None if found.settled_by_ruling else found.principle
    if principle and principle.rules and rules:
        rules[0] = questions.basis(found.rules[0], principle.says, _LONGEST_BASIS)
    title, lead, shown_rules, shown_rulings = _lead(found, principle, rules, current)
    body = [*lead, *(Line(line, f"{card.front.name}:", Style.QUOTE) for card, line in found.lines)]
    room = _FIRST_PAGE - len(title) - sum(len(line.text) for line in body)
    if current and not shown_rulings and len(current[0].ruling.text) <= room:
        body += _ruling_lines(current[:1])
        shown_rulings = 1
    elif rules and not shown_rules and not principle and len(rules[0].text) <= room:
        body += quote_lines(rules[:1])
        shown_rules = 1
    later = [*current[shown_rulings:], *(hit for hit in found.loose_rulings if hit.score or hit.fit > 0)]
    later = later[: _MOST_RULINGS - shown_rulings]
    further = [number for number in found.numbers if all(number != rule.number for rule in rules)]
    elsewhere = [] if found.close else questions.elsewhere(found)
    more = (
        *_headed("Other rules that may bear on it", quote_lines(rules[shown_rules:])),
        *_headed("Rulings", _ruling_lines(later)),
        *note_lines(questions.notes(found)),
        *_headed("Rulings on other cards, which may differ from yours", _ruling_lines(elsewhere)),
    )
    aside = [Line(f"Further off: {', '.join(further)}.", style=Style.ASIDE)] if further else []
    rulings = tuple(hit.ruling.text for hit in (*current[:shown_rulings], *later, *elsewhere))
    numbers = tuple(found.numbers)
    return Reply(
        title,
        (*body, *_caveats(found), *(() if more else aside)),
        (*more, *aside) if more else (),
        source_of(context, rules, bool(rulings or found.lines)),
        cards=tuple(card.name for card in found.cards),
        rules=numbers,
        rulings=rulings,
        buttons=tuple(_buttons(context, found))[:_MOST_BUTTONS],
        related=rules_menu(context.library.rules, "Read a rule in full", numbers),
    )


def _lead(
    found: Findings, principle: Principle | None, rules: Sequence[Quote], rulings: Sequence[RulingHit]
) -> tuple[str, list[Line], int, int]:
    """The title, the lines that go with it, and how many rules and rulings they use up."""
    if principle:
        basis = rules[:1] if principle.rules else []
        title, rest = headline(principle.says) if found.close else (UNSURE, [Line(principle.says)])
        return title, [*rest, summary_label(principle), *quote_lines(basis)], len(basis), 0
    if rulings and (found.settled_by_ruling or not rules):
        if not found.close:
            return UNSURE, list(_ruling_lines(rulings[:1])), 0, 1
        title, rest = headline(rulings[0].ruling.text)
        return title, [*rest, Line(f"A ruling on {_ruling_label(rulings[0])}.", style=Style.ASIDE)], 0, 1
    if not found.close or not rules:
        return UNSURE, list(quote_lines(rules[:1])), len(rules[:1]), 0
    title, rest = headline(rules[0].text)
    return (
        title,
        [*rest, Line(f"Quoted from {rules[0].number}, {rules[0].heading}.", style=Style.ASIDE)],
        1,
        0,
    )


def headline(text: str) -> tuple[str, list[Line]]:
    """As many whole sentences as a title has room for, and the rest. A longer sentence runs on."""
    text = " ".join(text.split())
    if len(text) <= _LONGEST_TITLE:
        return text, []
    ends = [end for end in accumulate(len(each) + 1 for each in sentences_of(text)) if end <= _LONGEST_TITLE]
    cut = ends[-1] if ends and ends[-1] > len("[…] ") else text.rfind(" ", 0, _LONGEST_TITLE)
    gap = "" if cut in ends else "…"
    return text[:cut].strip() + gap, [Line(gap + text[cut:].strip())]


def _caveats(found: Findings) -> Iterator[Line]:
    if not found.close:
        step = "Ask just the one thing, in a sentence" if found.cards else "Name the cards, in [[brackets]]"
        yield Line(f"{step}, and I may do better. Or ask a judge.", style=Style.WARNING)
    guesses = [
        f"{quoted(mention.typed)} as {card.name}"
        for card, mention in found.cards.items()
        if not any(fold(face.name) in fold(mention.typed) for face in card.faces)
    ]
    if guesses:
        yield Line(f"I took {'; '.join(guesses)}.", style=Style.ASIDE)


def _headed(heading: str, lines: Iterator[Line]) -> list[Line]:
    under = list(lines)
    return [Line(heading, style=Style.HEADING), *under] if under else []


def _ruling_label(hit: RulingHit) -> str:
    whose = ", Scryfall’s note" if hit.ruling.source == "scryfall" else ""
    return f"{hit.card.name} ({hit.ruling.date}{whose})"


def _ruling_lines(hits: Sequence[RulingHit]) -> Iterator[Line]:
    return (Line(hit.ruling.text, _ruling_label(hit)) for hit in hits)


def quote_lines(quotes: Sequence[Quote]) -> Iterator[Line]:
    for quote in quotes:
        title = (
            f" {quote.heading.partition(': ')[2]}:" if quote.document and quote.section[-1].isdigit() else ""
        )
        yield Line(" ".join(quote.text.split("\n")), quote.number + title)


def _buttons(context: Context, found: Findings) -> Iterator[Action]:
    for quote in found.rules[:1]:
        if quote.document:
            yield Action(quote.number, Call(quote.document.lower(), {"query": quote.section}))
    for label in map(context.catalog.names.label, found.cards):
        yield Action(label, Call("card", {"name": label}))


def source_of(context: Context, quotes: Sequence[Quote], cards: bool = False) -> str:
    policies = context.library.documents.policies
    sources = [
        f"{name}, effective {policies[name].effective or 'undated'}" if name else rules_source(context)
        for name in dict.fromkeys(quote.document for quote in quotes)
    ]
    return " · ".join([*sources, f"cards and rulings of {credit(context)}"] if cards else sources)
