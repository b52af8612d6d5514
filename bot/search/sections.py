"""From a number, a title, an abbreviation or a few words to a part of a tournament document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.found import Found
from bot.library.abbreviations import abbreviations
from bot.policy import ParagraphKind, Policy, Section
from bot.text import fold
from bot.words import stem

_NUMBER = re.compile(
    r"(?:(?:mtr|ipg|jar|section|rule|§)\W*){0,2}(\d{1,3})(?:[.,](\d{1,3})\.?(?: .*)?|\.)?", re.ASCII
)
_APPENDIX = re.compile(r"(?:mtr |ipg )?(?:app(?:endix)? ([a-z])(?: .*)?|([a-z]))")
_FILLER = frozenset(fold("a an and at for in of or the to their").split())
_MISSPELT = 80
# The parts of an infraction, with the words that ask for each.
_TOPICS = {
    "Definition": "definitions?|def",
    "Examples": "examples?",
    "Philosophy": "philosophy",
    "Additional Remedy": "(?:additional )?remed(?:y|ies)|fix(?:es)?|back ?ups?",
    "Upgrade": "upgrades?(?: path)?",
    "Downgrade": "downgrades?",
    "Penalty": "penalt(?:y|ies)",
}
_TOPIC = re.compile(rf"\b(?:{'|'.join(_TOPICS.values())})\b")


@dataclass(frozen=True, slots=True)
class Passage:
    """A section, or what stands under one of its subheadings."""

    section: Section
    subheading: str
    paragraphs: tuple[tuple[ParagraphKind, str], ...]
    lacking: str = ""  # a heading that was asked for, which the section has not

    @property
    def title(self) -> str:
        return self.subheading or self.section.title


def section_number(typed: str) -> str | None:
    """ "2.1" for "IPG 2.1.", and "Appendix B" for "app b"."""
    if number := _NUMBER.fullmatch(typed.strip().lower()):
        return ".".join(str(int(part)) for part in number.groups() if part)
    appendix = _APPENDIX.fullmatch(fold(typed))
    return f"Appendix {(appendix[1] or appendix[2]).upper()}" if appendix else None


def passages(policy: Policy) -> Iterator[Passage]:
    for section in policy.sections:
        yield Passage(section, "", tuple(section.paragraphs))
    # Every infraction has the same subheadings, and a table of penalties repeats the chapters' titles.
    taken = {section.title for section in policy.sections} | {"Examples"}
    for section in (each for each in policy.sections if not each.penalty):
        starts = [at for at, (shape, _) in enumerate(section.paragraphs) if shape is ParagraphKind.HEADING]
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            if (subheading := section.paragraphs[start][1]) not in taken:
                yield Passage(section, subheading, tuple(section.paragraphs[start + 1 : end]))


def find_passage(policy: Policy, typed: str) -> Found[Passage] | None:
    every, key = list(passages(policy)), fold(typed)
    topic = _TOPIC.search(key)
    if number := section_number(typed):
        found = _first_of([each for each in every if each.section.number == number and not each.subheading])
        return _on_topic(found, topic[0]) if topic and found and found.best.section.penalty else found
    if exact := [
        each for each in every if key in (title := fold(each.title), f"{each.section.number} {title}")
    ]:
        return _first_of(exact)
    words = _stems(_spelt_out(key.removeprefix(f"{policy.name.lower()} "), policy.name))
    if not words:
        return None
    if titled := _titled(every, words):
        return _first_of(titled, guessed=len(titled) > 1 and _surplus(titled[0], words) > 0)
    if topic:
        rest = f"{key[: topic.start()]} {key[topic.end() :]}"
        if (found := find_passage(policy, " ".join(rest.split()))) and found.best.section.penalty:
            return _on_topic(found, topic[0])
    return _first_of(_mentioning(every, words) or _titled(every, _respelt(every, words)), guessed=True)


def _first_of(ranked: Sequence[Passage], guessed: bool = False) -> Found[Passage] | None:
    return Found(ranked[0], guessed, tuple(ranked[1:])) if ranked else None


def _on_topic(found: Found[Passage], typed: str) -> Found[Passage]:
    """What an infraction says under one heading, or in its upgrades. The whole of it, if it has none."""
    topic = next(name for name, words in _TOPICS.items() if re.fullmatch(words, typed))
    heading, kept = "", []
    for shape, text in found.best.section.paragraphs:
        if shape is ParagraphKind.HEADING:
            heading = text
        elif heading == topic or text.startswith(f"{topic}:"):
            kept.append((shape, text))
    whole = replace(found.best, lacking="" if topic == "Penalty" else topic)
    best = Passage(whole.section, topic, tuple(kept)) if kept else whole
    return Found(best, found.guessed, found.runners_up)


def _spelt_out(words: str, document: str) -> str:
    table = abbreviations(document)
    if words in table:
        return table[words]
    # Among other words, "to" and "is" are English.
    return " ".join(word if word in ("to", "is") else table.get(word, word) for word in words.split())


def _titled(every: list[Passage], words: frozenset[str]) -> tuple[Passage, ...]:
    found = (each for each in every if words <= _stems(each.title))
    return tuple(sorted(found, key=lambda each: _surplus(each, words)))


def _surplus(passage: Passage, words: frozenset[str]) -> int:
    """How many of the title's words were not typed. An infraction's class need not be."""
    name = _stems(passage.title.rpartition("—")[2])
    return len(name - words)


def _mentioning(every: list[Passage], words: frozenset[str]) -> tuple[Passage, ...]:
    """The passages that have all the words in one paragraph, by how many such paragraphs they have."""
    hits = [(sum(words <= _stems(text) for _, text in each.paragraphs), each) for each in every]
    narrowed = {each.section.title for count, each in hits if count and each.subheading}
    kept = [
        (count, each) for count, each in hits if count and (each.subheading or each.title not in narrowed)
    ]
    # An appendix only sums up, or says what changed.
    kept.sort(key=lambda hit: (hit[1].section.number.startswith("Appendix"), -hit[0]))
    return tuple(each for _, each in kept)


def _respelt(every: list[Passage], words: frozenset[str]) -> frozenset[str]:
    known = sorted({word for each in every for word in _stems(each.title)})
    nearest = (
        (word, process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=_MISSPELT)) for word in words
    )
    return frozenset(near[0] if near else word for word, near in nearest)


@lru_cache(4096)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in fold(text).split() if word not in _FILLER)
