"""/changes: how the rules differ from their previous edition."""

from collections.abc import Iterator, Sequence

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Action, Line, Menu, Reply, Status, Style, refusal
from bot.answers.rules.rule import no_rules, no_such_rule, rules_menu, suggest_rules
from bot.found import candidates_of
from bot.library.changes import Difference, RuleChange, edits
from bot.library.rules import Rules
from bot.rules import parent_of, rule_number
from bot.text import fold, quoted, shorten

_MOST_LISTED = 150
# Up to this many changes are shown with their whole text.
_MOST_IN_FULL = 12
_HEADINGS = {
    Difference.ADDED: "Added",
    Difference.REMOVED: "Removed",
    Difference.REWORDED: "Reworded",
    Difference.RENUMBERED: "Only renumbered",
    Difference.RECITED: "Only its references renumbered",
}


@command("changes", example="/changes 702.122", suggest={"rule": suggest_rules}, steady=True)
async def changes(context: Context, rule: str | None = None) -> Reply:
    """Show what the latest edition of the rules changed, in all or in one rule."""
    rules, facts = context.library.rules, context.library.facts
    if not rules.numbers:
        return no_rules()
    if "previous_rules_date" not in facts:
        return refusal(
            Status.NOT_FOUND,
            "There is no earlier edition of the rules to compare with.",
            "/rule 702.122a",
            f"This library has only that of {facts['rules_date']}. It is kept when the next one arrives.",
        )
    source = f"Comprehensive Rules, {facts['rules_date']} against {facts['previous_rules_date']}"
    if not rule:
        return _edition_reply(rules, source)
    number = rule_number(rule) or next(_called(context, rule), None)
    if not number:
        return refusal(Status.INVALID, f"{quoted(rule)} is not a rule’s number or title.", "/changes 702.122")
    return _rule_reply(context, number, source)


def _called(context: Context, words: str) -> Iterator[str]:
    """The rules with this title, then those that the glossary gives for it."""
    rules = context.library.rules
    yield from (each.number for each in rules.titles() if fold(each.text) == fold(words))
    for term in candidates_of(context.catalog.terms.find(words)):
        yield from rules.cited_in(term.entry.text) if term.entry else ()


def _edition_reply(rules: Rules, source: str) -> Reply:
    found = rules.changes
    sections = dict.fromkeys(
        each.new_number[:3] for each in found if each.kind in (Difference.ADDED, Difference.REWORDED)
    )
    options = [Action(f"{number} {rules.heading(number)}", call(changes, number)) for number in sections]
    return Reply(
        f"Rules changes: {_tally(found)}" if found else "The two editions have the same rules",
        tuple(_lines(found)),
        source=source,
        rules=_numbers(found),
        related=Menu("Changes in a section", tuple(options[:MENU_SIZE])) if options else None,
    )


def _rule_reply(context: Context, number: str, source: str) -> Reply:
    rules = context.library.rules
    moves = {each.old_number: each.new_number for each in rules.changes if each.old_number}
    exists = rules.get(number) is not None
    if not exists and number not in moves:
        return no_such_rule(context, number)
    if exists:
        found = [each for each in rules.changes if _is_under(_place_today(each, moves), number)]
    else:
        found = [each for each in rules.changes if _is_under(each.old_number, number)]
    lines = list(_lines(found))
    # Whoever asks may have the old number in mind, which now belongs to another rule.
    if exists and moves.get(number, number) != number and all(each.old_number != number for each in found):
        fate = f"is now {moves[number]}" if moves[number] else "was removed"
        lines.append(Line(f"The rule that used to be {number} {fate}.", style=Style.ASIDE))
    name = f"{number} ({rules.heading(number)})" if exists else f"The former {number}"
    return Reply(
        f"{name}: {_tally(found) or 'no change'}",
        tuple(lines),
        source=source,
        rules=tuple(dict.fromkeys((*([number] if exists else []), *_numbers(found)))),
        related=rules_menu(rules, "Today’s text", (number, *_numbers(found))),
    )


def _place_today(change: RuleChange, moves: dict[str, str]) -> str:
    """A rule's number or, for a removed rule, today's number of the nearest rule above it that is left."""
    number: str | None = change.old_number
    while not change.new_number and number and moves.get(number) == "":
        number = parent_of(number)
    return change.new_number or moves.get(number or "", number or "")


def _is_under(number: str | None, top: str) -> bool:
    while number and number != top:
        number = parent_of(number)
    return bool(number)


def _tally(found: Sequence[RuleChange]) -> str:
    counts = {kind: sum(each.kind is kind for each in found) for kind in Difference}
    names = {Difference.RECITED: "with references renumbered"}
    return ", ".join(f"{count:,} {names.get(kind, kind)}" for kind, count in counts.items() if count)


def _groups(found: Sequence[RuleChange]) -> Iterator[tuple[Difference, list[RuleChange]]]:
    return ((kind, group) for kind in Difference if (group := [each for each in found if each.kind is kind]))


def _numbers(found: Sequence[RuleChange]) -> tuple[str, ...]:
    shown = (each.new_number for _, group in _groups(found) for each in group[:_MOST_LISTED])
    return tuple(filter(None, shown))


def _lines(found: Sequence[RuleChange]) -> Iterator[Line]:
    in_full = len(found) <= _MOST_IN_FULL
    for kind, group in _groups(found):
        yield Line(_HEADINGS[kind], style=Style.HEADING)
        shown = group[:_MOST_LISTED]
        if kind is Difference.RENUMBERED:
            yield Line(", ".join(f"{each.old_number} → {each.new_number}" for each in shown))
        elif kind is Difference.RECITED and not in_full:
            yield Line(", ".join(each.new_number for each in shown))
        else:
            yield from (line for each in shown for line in _change_lines(each, in_full))
        if left_out := len(group) - len(shown):
            yield Line(f"And {left_out:,} more: ask for one section, as in /changes 702.", style=Style.ASIDE)


def _change_lines(change: RuleChange, in_full: bool) -> Iterator[Line]:
    text = " ".join((change.new_text or change.old_text).split())
    label = change.new_number or f"Formerly {change.old_number}"
    if change.new_number and change.old_number not in ("", change.new_number):
        label += f" (was {change.old_number})"
    if change.kind in (Difference.ADDED, Difference.REMOVED):
        yield Line(text if in_full else shorten(text, 200), label)
        return
    yield Line(text if in_full else "", label)
    for before, after in edits(change):
        yield Line(before, "Was:", Style.QUOTE)
        yield Line(after, "Now:", Style.QUOTE)
