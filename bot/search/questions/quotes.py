"""What an answer can quote: any rule, and any section of a tournament document."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.library import Library
from bot.policy import TITLES, ParagraphKind
from bot.rules import Rule


@dataclass(frozen=True, slots=True)
class Quote:
    number: str  # "702.122a", or "IPG 2.1"; empty for a handbook entry that rests on no rule
    heading: str
    text: str
    # For a tournament document: its short name, and what finds the section in it.
    document: str = ""
    section: str = ""


def quote_rule(library: Library, rule: Rule) -> Quote:
    heading = library.rules.heading(rule.number)
    # Each chapter opens with a section called "General", which tells a reader nothing.
    if heading == "General":
        heading = library.rules.heading(rule.number[0])
    return Quote(rule.number, heading, rule.text)


def quotable(library: Library) -> Iterator[Quote]:
    yield from (quote_rule(library, rule) for rule in library.rules if not rule.is_title)
    for name, policy in library.documents.policies.items():
        for section in policy.sections:
            label = section.number or section.title
            penalty = f" ({section.penalty})" if section.penalty else ""
            # The JAR's subheadings are sentences, which say what each remedy is for.
            texts = [
                text
                for shape, text in section.paragraphs
                if shape is not ParagraphKind.HEADING or text.endswith(".")
            ]
            if texts:
                heading = f"{TITLES[name]}: {section.title}{penalty}"
                yield Quote(f"{name} {label}", heading, "\n".join(texts), name, label)
