"""The terms that are searched: stems that tell something, with players' slang put into the rules' words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from bot.resources import DATA
from bot.words import stem, stems

# A phrase and its meaning, as stems.
_Entry = tuple[list[str], list[str]]

_SMALL = """
    a about actually after all also am an and any anything are as at be because been before being but by can
    could did do does doing dont doesnt didnt for from get gets getting go goes going got had happen happens
    has have having he her him his how i id if im in into is isnt it its ive just let like me mean means mine
    my now of ok okay on or our please really right rule say says said see she should so some someone
    something still stuff such than that thats the their theirs them then there these they theyre thing things
    this those to us use uses using was way we were what whats when where whether which while who why will
    with work works would yes you your
"""


SMALL_WORDS = frozenset(stems(_SMALL))


def telling(stemmed: Iterable[str]) -> list[str]:
    """Without the words that any question has."""
    return [each for each in stemmed if each not in SMALL_WORDS]


def terms(text: str) -> list[str]:
    """The terms of official text."""
    return telling(stems(text))


def pairs(sequence: Sequence[str]) -> list[str]:
    """Neighbours as one term, since "first strike" says more than its two words."""
    return [f"{one} {other}" for one, other in pairwise(sequence)]


def meanings(stemmed: list[str]) -> Iterator[list[str]]:
    """For each word or piece of slang in turn, the words of the rules that it stands for."""
    start, table = 0, _table("=")
    while start < len(stemmed):
        phrase = meaning = [stemmed[start]]
        if phrase[0] in table:
            phrase, meaning = next(_phrases_at(stemmed, start, table), (phrase, meaning))
        yield meaning
        start += len(phrase)


def without_slang(stemmed: list[str]) -> list[str]:
    return [each for meaning in meanings(stemmed) for each in meaning]


def is_slang(stemmed: str) -> bool:
    return any(len(phrase) == 1 for phrase, _ in _table("=").get(stemmed, ()))


def card_behind(word: str) -> str | None:
    """The name of the card that this verb comes from."""
    return _card_verbs().get(stem(word.lower()))


def related(stemmed: list[str]) -> list[str]:
    """The words that official text might use for any of these."""
    found = (entry for start in range(len(stemmed)) for entry in _phrases_at(stemmed, start, _table("~")))
    return [each for _, others in found for each in others]


def _phrases_at(stemmed: list[str], start: int, table: dict[str, list[_Entry]]) -> Iterator[_Entry]:
    return (
        each for each in table.get(stemmed[start], ()) if stemmed[start : start + len(each[0])] == each[0]
    )


@cache
def _card_verbs() -> dict[str, str]:
    return {stem(verb): name for verb, name in _lines("@")}


def _lines(sign: str) -> Iterator[list[str]]:
    """The two sides of each line of `slang.txt` that has this sign between them."""
    lines = (DATA / "slang.txt").read_text("utf-8").splitlines()
    return (line.split(f" {sign} ") for line in lines if f" {sign} " in line and not line.startswith("#"))


@cache
def _table(sign: str) -> dict[str, list[_Entry]]:
    """Phrases by their first stem, the longest first."""
    table: dict[str, list[_Entry]] = {}
    for phrases, meaning in _lines(sign):
        for phrase in map(stems, phrases.split(", ")):
            table.setdefault(phrase[0], []).append((phrase, stems(meaning)))
    return {first: sorted(each, key=lambda entry: -len(entry[0])) for first, each in table.items()}
