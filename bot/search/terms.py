"""From a typed term to the keyword, ability word or glossary entry that was meant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.found import Ambiguous, Found, Resolution, Unknown
from bot.languages import EAST_ASIAN
from bot.library import Library
from bot.library.abbreviations import abbreviations
from bot.library.labels import Label
from bot.rules import GlossaryEntry, Rule
from bot.search.foreign_keywords import foreign_keyword
from bot.text import fold
from bot.words import stemmed

ABILITY_WORDS_ARE = "The ability words are "

# What a glossary term may be called without: "Energy Symbol", "Summoning Sickness Rule".
_GENERIC_END = re.compile(
    r" (?:symbols?|rule|token|cards?|counter"
    r"|variant|option|ability|effect|step|phase|order|clause)$"
)
_AMOUNT = re.compile(r"(?:\d+|[xn]|[wubrgc]{1,3}|\d+[wubrgc]+)(?: .*)?")
_QUALIFIER = re.compile(r"(?:from|for|with|onto|an?|pay|discard|sacrifice) .+")
# The stemmer keeps these apart, as rules text must: "defender" is not "defend". One term alone may be any.
_DERIVED = {"ion": ("",), "ation": ("",), "er": ("", "e"), "ility": ("le",)}


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    keyword: Rule | None = None
    entry: GlossaryEntry | None = None
    is_ability_word: bool = False
    label: Label | None = None


class Terms:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._terms: dict[str, Term] = {}
        rules = library.rules
        entries = rules.glossary()
        for keyword in rules.keywords():
            for name in _keyword_names(keyword):
                self._terms[fold(name)] = Term(name, keyword)
        listing = rules.containing(ABILITY_WORDS_ARE)
        for name in _ability_words(listing.text) if listing else ():
            label = library.documents.labels.get(fold(name))
            self._terms.setdefault(fold(name), Term(name.capitalize(), is_ability_word=True, label=label))
        for entry in entries:
            self._add_entry(entry.term.removesuffix(" (Obsolete)"), entry)
        for entry in entries:
            for name in entry.term.removesuffix(" (Obsolete)").split(","):
                self._add_entry(re.sub(r"—?\[.*\]", "", name).strip(' “”"'), entry)
        # A term's own name outranks any other's short form, and both outrank a card's flavor word.
        for key, term in list(self._terms.items()):
            if not (term.entry and "(Obsolete)" in term.entry.term):
                short = _GENERIC_END.sub("", key).removeprefix("the ")
                self._terms.setdefault(short, term)
                self._terms.setdefault(short.removesuffix(" mana"), term)
            if term.is_ability_word:
                self._terms.setdefault(key.rstrip("0123456789 "), term)
        for short, name in abbreviations("terms").items():
            if fold(name) in self._terms:
                self._terms.setdefault(short, self._terms[fold(name)])
        # The keywords that the rules write with a blank to fill: "Enchant [object or player]".
        self._open = {
            keyword.text
            for keyword in rules.keywords()
            for rule in rules.children(keyword.number)[:1]
            if any(f"{keyword.text} {blank}".lower() in rule.text.lower() for blank in ("[", "from ["))
        }
        self._official = list(self._terms)
        for key, label in library.documents.labels.items():
            self._terms.setdefault(key, Term(label.name, label=label))
        self._stemmed = {stemmed(key): term for key, term in reversed(self._terms.items())}

    def exact(self, typed: str) -> Term | None:
        return self._terms.get(fold(typed))

    def find(self, typed: str) -> Resolution[Term]:
        if EAST_ASIAN.search(typed):
            return Unknown()
        key = fold(typed).removesuffix(" obsolete")
        if key not in self._terms:
            key = re.sub(r"^(?:the|an?|to) ", "", key)
        if term := self._terms.get(key) or self._variant(key):
            return Found(term)
        guess = next(filter(None, (self._stemmed.get(stemmed(each)) for each in _other_forms(key))), None)
        guesses = [guess] if guess else self._misspelt(key) or self._within(key)
        if len(guesses) == 1:
            return Found(guesses[0], guessed=True)
        return Ambiguous(tuple(guesses)) if guesses else Unknown()

    def translated(self, typed: str, languages: Sequence[str] = ()) -> tuple[Term, str] | None:
        """The keyword that cards in another language call so, and that language."""
        found = foreign_keyword(self._library, typed, languages)
        return (term, found[1]) if found and (term := self.exact(found[0])) else None

    def keywords(self) -> dict[str, Term]:
        """With the ability words, by folded name."""
        return {
            key: term
            for key, term in self._terms.items()
            if (term.keyword or term.is_ability_word) and key == fold(term.name)
        }

    def suggest(self, typed: str, limit: int) -> list[str]:
        """Names for a half-typed term, best first."""
        key = fold(typed)
        started = sorted((each for each in self._official if each.startswith(key)), key=len if key else None)
        inside = [each for each in self._official if f" {key}" in each]
        near = process.extract(key, self._official, scorer=fuzz.ratio, score_cutoff=70, limit=limit)
        keys = (*started, *inside, *(each for each, _, _ in near))
        return list(dict.fromkeys(self._terms[each].name for each in keys))[:limit]

    def _add_entry(self, name: str, entry: GlossaryEntry) -> None:
        known = self._terms.get(fold(name), Term(name))
        if not known.entry:
            self._terms[fold(name)] = replace(known, entry=entry)

    def _variant(self, key: str) -> Term | None:
        """A keyword as cards print it: "ward 2", "protection from red", "nonbasic landwalk"."""
        for term, rest in self._leading(key):
            if _AMOUNT.fullmatch(rest) or _QUALIFIER.fullmatch(rest):
                return term
        last = key.rpartition(" ")[2]
        return self._terms.get(last) if last.endswith(("walk", "cycling")) else None

    def _leading(self, key: str) -> Iterator[tuple[Term, str]]:
        """Each keyword that the words start with, the longest first, with the words after it."""
        words = key.split()
        for length in range(min(len(words) - 1, 6), 0, -1):
            term = self._terms.get(" ".join(words[:length]))
            if term and term.keyword:
                yield term, " ".join(words[length:])

    def _misspelt(self, key: str) -> list[Term]:
        slips = 0 if len(key) < 4 else 1 if len(key) < 8 else 2
        near = process.extract(key, self._official, scorer=OSA.distance, score_cutoff=slips)
        nearest = (self._terms[each] for each, distance, _ in near if distance == near[0][1])
        return list({term.name: term for term in nearest}.values())

    def _within(self, key: str) -> list[Term]:
        """A keyword with a word or two of its own: "enchant creature", "desertwalk", "energy counters"."""
        found = [term for term, rest in self._leading(key) if rest.count(" ") < 2 and term.name in self._open]
        names = [_GENERIC_END.sub("", form) for form in (key, key.removesuffix("s"))]
        names += [
            kind for end, kind in (("walk", "landwalk"), ("cycling", "typecycling")) if key.endswith(end)
        ]
        return [*found, *filter(None, map(self._terms.get, names))][:1]


def _keyword_names(keyword: Rule) -> list[str]:
    """One rule may have two names: "Tap and Untap", "∞ (Infinity)"."""
    return [keyword.text, *(name for name in re.split(r" and | \(|\)", keyword.text) if name)]


def _ability_words(text: str) -> list[str]:
    listed = text.partition(ABILITY_WORDS_ARE)[2].partition(".")[0]
    return [name.removeprefix("and ") for name in listed.split(", ") if name]


def _other_forms(key: str) -> Iterator[str]:
    """The words with the last in another form, or without their spaces: "milled", "life link"."""
    yield key
    yield key.replace(" ", "")
    for ending, others in _DERIVED.items():
        if key.endswith(ending) and len(root := key.removesuffix(ending)) > 2:
            yield from (root + other for other in others)
