"""Hold a model's answer against the sources that it was shown."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.answers.explain.evidence import Authority, Source
from bot.library.citations import numbers_in
from bot.search.questions.excerpts import sentences_of
from bot.text import quoted, straighten

LONGEST_RULING, MOST_CITATIONS = 700, 4
_FEWEST_WORDS = 3
_LONGEST_SHOWN = 450
_SECTION = re.compile(r"\b(IPG|MTR)\W{0,3}(?:section )?(\d+(?:\.\d+)?|Appendix [A-Z]\b)", re.IGNORECASE)
_BEFORE_A_NAME = re.compile(r"^(?:cr|rules?|comprehensive rules?|section)\b[ :]*|^cr(?=\d)")
_LINK = re.compile(
    r"\b[a-z][a-z+]*://\S+|\b(?:[\w-]+\.)+[a-z]{2,}/\S*|\bwww\.\S+|<[@#/:t][^<>]*>", re.IGNORECASE
)


class Citation(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False}, coerce_numbers_to_str=True)
    source: str
    quote: str


class Answer(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})
    ruling: str
    citations: list[Citation]


@dataclass(frozen=True, slots=True)
class Checked:
    ruling: str
    quotes: tuple[tuple[Source, str], ...]  # each in the library's own words


@dataclass(frozen=True, slots=True)
class Rejected:
    problems: tuple[str, ...]  # for the model
    is_malformed: bool = False


def check(content: str, sources: Sequence[Source], question: str) -> Checked | Rejected:
    try:
        # Models that ignore the format wrap it in a code block.
        answer = Answer.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except ValidationError:
        return Rejected(("That is not the JSON that was asked for.",), is_malformed=True)
    ruling = _harmless(answer.ruling)
    found = [(each, _located(each, sources)) for each in answer.citations]
    quotes = tuple(dict.fromkeys(quote for _, quote in found if quote))
    problems = (
        *(
            f"{quoted(each.quote)} is not {_FEWEST_WORDS} or more exact words of {quoted(each.source)}."
            for each, quote in found
            if not quote
        ),
        *_faults(ruling, [source for source, _ in quotes], [question, *(each.text for each in sources)]),
    )
    return Rejected(problems) if problems else Checked(ruling, quotes)


def _faults(ruling: str, cited: Sequence[Source], shown: Sequence[str]) -> Iterator[str]:
    if not 0 < len(ruling) <= LONGEST_RULING:
        yield f"The ruling must have 1 to {LONGEST_RULING} characters."
    if len(cited) > MOST_CITATIONS or all(each.authority is Authority.SUMMARY for each in cited):
        yield f"Give 1 to {MOST_CITATIONS} citations, and not only summaries."
    sections = (f"{document} {number}" for document, number in _SECTION.findall(ruling))
    for number in (*numbers_in(ruling.lower()), *sections):
        if all(_plain(number) != _plain(each.name) for each in cited):
            yield f"The ruling names {number}, which is not among its citations."
    # A quotation in the ruling would pass for official text too.
    for words in re.findall(r'"([^"]+)"', straighten(ruling)):
        if words.count(" ") >= 4 and not any(_plain(words).strip(".,") in _plain(text) for text in shown):
            yield f"The ruling quotes {quoted(words)}, which is in no source."


def _located(citation: Citation, sources: Sequence[Source]) -> tuple[Source, str] | None:
    """With the whole of each sentence that it touches, since half of one can say the opposite."""
    name = _BEFORE_A_NAME.sub("", _plain(citation.source).partition("]")[0].strip("[. "))
    quote = _plain(citation.quote).strip('"')
    for source in sources:
        if name not in map(_plain, (source.name, *source.name.split(" // "))):
            continue
        sentences = sentences_of(source.text)
        plain = list(map(_plain, sentences))
        found = re.search(rf"(?<![\w']){re.escape(quote)}(?![\w'])", " ".join(plain)) if quote else None
        if (
            found
            and "[…]" not in citation.quote
            and (quote.count(" ") >= _FEWEST_WORDS - 1 or _is_keyword_line(quote, source))
        ):
            ends = [len(" ".join(plain[: at + 1])) for at in range(len(plain))]
            first, last = (
                next(at for at, end in enumerate(ends) if end > place)
                for place in (found.start(), found.end() - 1)
            )
            return source, _shortened(sentences[first : last + 1])
    return None


def _is_keyword_line(quote: str, source: Source) -> bool:
    parts = (
        part for line in source.text.split("\n")[1:] for part in (line, *line.partition(" (")[0].split(", "))
    )
    return source.authority is Authority.CARD and quote in map(_plain, parts)


def _shortened(sentences: list[str]) -> str:
    kept = [
        each
        for at, each in enumerate(sentences)
        if not at or len(" ".join(sentences[: at + 1])) <= _LONGEST_SHOWN
    ]
    return " ".join(kept if kept == sentences else [*kept, "[…]"])


def _plain(text: str) -> str:
    return " ".join(straighten(text).replace("−", "-").casefold().split())


def _harmless(ruling: str) -> str:
    """One paragraph, with no link, no mention, and nothing invisible to hide a number in."""
    text = unicodedata.normalize("NFKC", " ".join(ruling.split()))
    visible = "".join(each for each in text if not unicodedata.category(each).startswith("C"))
    return _LINK.sub("(link removed)", visible).replace("@", "").strip()
