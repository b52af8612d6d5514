"""Read a question, rank what could answer it, and judge whether anything does."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.cards import REMINDER, Card, Ruling
from bot.handbook.entries import Principle
from bot.handbook.stored import Handbook
from bot.library import Library
from bot.library.notes.tables import Note
from bot.rules import Rule, numbers_among
from bot.search.names import Names
from bot.search.questions import wording
from bot.search.questions.bm25 import Weights
from bot.search.questions.confidence import is_rules_question, is_sure, signs
from bot.search.questions.evidence import Reading
from bot.search.questions.excerpts import excerpt, nearest_sentences
from bot.search.questions.mentions import Aliases, Mention, Mentions
from bot.search.questions.note_index import NoteRanker
from bot.search.questions.queries import asked, hinted, merged, printed, rules_text, standing_for, summed
from bot.search.questions.quotes import Quote, quote_rule
from bot.search.questions.rules import RuleHit, RuleRanker
from bot.search.questions.rulings import RulingHit, RulingRanker, by_fit
from bot.search.questions.sentences import asking_part
from bot.search.questions.subjects import Subjects, without
from bot.search.questions.vectors import learnt_vectors
from bot.search.questions.vocabulary import Vocabulary
from bot.search.questions.words import pairs, terms
from bot.search.subrules import defining
from bot.text import straighten

_MOST_RULES = 5
_MOST_RULINGS = 5
_MOST_BEARING = 50
_MOST_ELSEWHERE = 2
_MOST_LINES = 2
_BARE = 6  # words besides the names
# What a word counts for in the question that this one follows up.
_EARLIER = 0.6
_LONGEST_BASIS = 330
_RULES_BEFORE_A_SECTION = 40
# A rule with less of a chance than this is named, but not quoted.
_LEAST_CHANCE = 0.05
# What a line of a card must have in common with the question and its statement.
_LINE_BEARS = 2.5
# As a share of the best score: a ruling that belongs beside the best.
_BEARING_SHARE = 0.6
# From this score, the first ruling of a named card is the answer more often than not.
_BEARS = 2.0
# A ruling settles the question when it has this much of it, and this score.
_SETTLING_SHARE = 0.4
_SETTLES = 7.0


@dataclass(frozen=True, slots=True)
class Findings:
    """Everything best first."""

    cards: dict[Card, Mention]
    principle: Principle | None  # which rests on the first rule
    rules: list[Quote]
    numbers: list[str]  # of those, and of rules further off
    lines: list[tuple[Card, str]]  # of those cards' text, that the question turns on
    rulings: list[RulingHit]  # of those cards
    loose_rulings: list[RulingHit]  # of those cards too, but with little in common with the question
    settled_by_ruling: bool  # the first ruling is a better answer than the first rule
    close: bool  # whether anything matches well
    query: Weights


@dataclass(frozen=True, slots=True)
class Bearing:
    """All that may bear on a question, for a reader who can take in much. The likeliest first."""

    quotes: list[Quote]
    principles: list[Principle]
    rulings: list[RulingHit]
    query: Weights


class Questions:
    def __init__(self, library: Library, names: Names) -> None:
        self._library = library
        self.handbook = Handbook(library)
        self.vocabulary = Vocabulary(library)
        self.mentions = Mentions(library, names, self.vocabulary)
        self._rules = RuleRanker(library.db, learnt_vectors())
        self._rulings = RulingRanker(library)
        self._subjects = Subjects(self.mentions, self.vocabulary, self._rulings)
        self._notes = NoteRanker(library, self._rulings)

    def rules_with(self, words: str, limit: int = 20) -> list[Rule]:
        """The rules that have these very words, best first."""
        return wording.rules_with(self._library, words, limit)

    def section_about(self, document: str, words: str) -> Quote | None:
        """The section of a tournament document that players ask for in such words."""
        hits = self._rules.rank(self.read(words, {}), _RULES_BEFORE_A_SECTION).hits
        return next((hit.quote for hit in hits if hit.quote.document == document), None)

    def nearest_asked(self, words: str) -> Principle | None:
        """The statement that is nearest, if any has a few of these words."""
        ranking = self._rules.rank(self.read(words, {}), _MOST_RULES)
        entries = (hit.entry for hit in ranking.hits if self.vocabulary.has_game_word(words))
        return next((self.handbook[entry] for entry in entries if entry is not None), None)

    def subjects(
        self, question: str, bracketed: Sequence[Mention] = (), aliased: Aliases | None = None
    ) -> dict[Card, Mention]:
        """The cards that a question is about, in its order."""
        return self._subjects.find(question, bracketed, aliased)

    def cards_in(self, text: str) -> list[Card]:
        """The cards that a text names without brackets."""
        return list(self.subjects(text))

    def rank_rulings(self, card: Card, about: str) -> list[Ruling]:
        """The card's rulings that bear on `about`, best first."""
        question = without(about, [card.name])
        others = (standing_for(other) for other in self.cards_in(question) if other != card)
        hits = self._rulings.of_card(card, merged((self._asked(question), *others)))
        least = _BEARING_SHARE * max((hit.score for hit in hits), default=0)
        return [hit.ruling for hit in hits if hit.score > least]

    def excerpt(self, quote: Quote, query: Weights, length: int) -> Quote:
        """In about `length` characters: whole sentences, with the gaps marked."""
        if len(quote.text) <= length:
            return quote
        cut = nearest_sentences if quote.document else excerpt
        return replace(quote, text=cut(quote.text, self._rules.worth(query), length))

    def basis(self, quote: Quote, statement: str, length: int) -> Quote:
        """The sentences of the official text that a statement puts in plain words."""
        if len(quote.text) <= length:
            return quote
        return replace(
            quote, text=nearest_sentences(quote.text, self._rules.worth(self._asked(statement)), length)
        )

    def bases(self, principle: Principle) -> list[Quote]:
        """All that a statement rests on, each cut to the sentences that matter."""
        quotes = filter(None, map(self._rules.quote_of, principle.rules))
        return [self.basis(quote, principle.says, _LONGEST_BASIS) for quote in quotes]

    def notes(self, found: Findings) -> list[Note]:
        """A release note on the mechanic asked about, unless it only repeats a rule."""
        return [note for note in self._notes.rank(found.query, _MOST_RULES) if not note.rules][:1]

    def elsewhere(self, found: Findings) -> list[RulingHit]:
        """Rulings on the same point, under other cards."""
        return self._rulings.elsewhere(found.query, [*found.rulings, *found.loose_rulings], _MOST_ELSEWHERE)

    def read(
        self,
        question: str,
        cards: dict[Card, Mention],
        weighed: Callable[[Weights], Weights] | None = None,
        after: str = "",
    ) -> Reading:
        """The words of a name don't count: Blood Artist is no Blood token."""
        weighed = weighed or self._rules.weighed
        text, earlier = (
            without(each, (mention.typed for mention in cards.values())) for each in (question, after)
        )
        context = {term: _EARLIER * weight for term, weight in self._asked(earlier).items()}
        whole = weighed(merged((self._asked(text), context)))
        near = by_fit(hit for card in cards for hit in self._rulings.of_card(card, whole))[:2]
        return Reading(
            f"{earlier} {text}".strip().lower(),
            whole,
            weighed(self._asked(asking_part(text))),
            [card.front.name for card in cards],
            straighten("\n".join(map(rules_text, cards))).lower(),
            printed(cards, whole),
            {" ".join(terms(keyword)[:2]) for card in cards for keyword in card.keywords},
            summed(dict.fromkeys((*(own := terms(hit.ruling.text)), *pairs(own)), hit.score) for hit in near),
            max((hit.score for hit in near), default=0),
        )

    def search(
        self, question: str, cards: dict[Card, Mention] | None = None, after: str = ""
    ) -> Findings | None:
        """None if this is no rules question, or nothing in the library is about it."""
        cards = self.subjects(question) if cards is None else cards
        reading = self.read(question, cards, after=after)
        ranking = self._rules.rank(reading, _MOST_RULES)
        hits, cited = ranking.hits, self._cited(question)
        rulings = self._rulings_on(cards, question, hits)
        least = max([_BEARS, *(_BEARING_SHARE * hit.score for hit in rulings)])
        bearing = list(takewhile(lambda hit: hit.score >= least, rulings))
        figures = signs(reading, ranking, self.vocabulary) if hits else {}
        if not (cited or is_rules_question(figures) or self._settles(bearing, reading)):
            return None
        principle = self.handbook[hits[0].entry] if hits and hits[0].entry is not None and not cited else None
        # "X under Y?" asks nothing but how the two go together.
        bare = len(reading.text.split()) <= _BARE and not cited and not (principle and principle.about)
        if pair := self.handbook.on_cards(card.front.name for card in cards) if bare else None:
            principle, cited = pair, list(filter(None, map(self._rules.quote_of, pair.rules[:1])))
        supporting = filter(None, map(self._rules.quote_of, principle.rules if principle else ()))
        likely = (hit.quote for hit in hits if hit is hits[0] or hit.chance >= _LEAST_CHANCE)
        asked_worth, sure = self._rules.worth(reading.whole), is_sure(figures)
        # An entry on these very cards was written for today's rules, which a ruling may be older than.
        settled = not cited and not (principle and principle.about) and self._settles(bearing, reading)
        return Findings(
            cards,
            principle,
            list(dict.fromkeys((*cited, *likely))),
            list(
                dict.fromkeys(
                    each.number for each in (*cited, *(hit.quote for hit in hits), *supporting) if each.number
                )
            ),
            self._lines(
                cards, summed((asked_worth, self._asked(principle.says) if principle else {})), principle
            ),
            bearing,
            rulings[len(bearing) :],
            settled and not (sure and principle),
            sure or settled or bool(cited),
            reading.whole,
        )

    def bearing(self, question: str, cards: dict[Card, Mention]) -> Bearing:
        reading = self.read(question, cards)
        hits, rules = self._rules.rank(reading, _MOST_BEARING).hits, self._library.rules
        entries = dict.fromkeys(hit.entry for hit in hits[:_MOST_RULES] if hit.entry is not None)
        pair = self.handbook.on_cards(card.front.name for card in cards)
        principles = list(dict.fromkeys(filter(None, (pair, *(self.handbook[entry] for entry in entries)))))
        keywords = filter(None, (rules.keyword(keyword) for card in cards for keyword in card.keywords))
        numbers = (
            *(each.number for each in self._cited(question)),
            *(hit.quote.number for hit in hits[: 2 * _MOST_RULES]),
            *(number for each in principles for number in each.rules),
            *(defining(under).number for keyword in keywords if (under := rules.children(keyword.number))),
            *(hit.quote.number for hit in hits),
        )
        quotes = list(filter(None, map(self._rules.quote_of, filter(None, dict.fromkeys(numbers)))))
        return Bearing(
            quotes,
            principles,
            self._rulings_on(cards, question, hits[:_MOST_RULES], _MOST_BEARING),
            reading.whole,
        )

    def quote_of(self, number: str) -> Quote | None:
        return self._rules.quote_of(number)

    def _settles(self, rulings: Sequence[RulingHit], reading: Reading) -> bool:
        words = {term: weight for term, weight in reading.whole.items() if " " not in term}
        if not rulings or rulings[0].score < _SETTLES:
            return False
        had = sum(words.get(term, 0) for term in set(terms(rulings[0].ruling.text)))
        return had >= _SETTLING_SHARE * sum(words.values())

    def _cited(self, text: str) -> list[Quote]:
        rules = map(self._library.rules.get, numbers_among(text)[:_MOST_RULES])
        return [quote_rule(self._library, rule) for rule in rules if rule and not rule.is_title]

    def _asked(self, text: str) -> Weights:
        return asked(text, self.vocabulary)

    def _lines(
        self, cards: Collection[Card], worth: Weights, principle: Principle | None
    ) -> list[tuple[Card, str]]:
        """Of each card, the line that has a cue of the statement, or else most of what is asked."""
        cues = [cue.lower() for cue in principle.cues] if principle else []

        def bearing(line: str) -> tuple[bool, float]:
            cued = any(cue in straighten(line).lower() for cue in cues)
            shared = sum(worth.get(term, 0) for term in set(terms(REMINDER.sub("", line) or line)))
            return cued, shared if cued or shared >= _LINE_BEARS else 0

        found = []
        for card in cards:
            texts = (face.oracle_text or "" for face in card.faces)
            # A mode stays with the line that offers it.
            lines = [line for text in texts for line in text.replace("\n•", " •").split("\n") if line]
            if lines:
                line = max(lines, key=bearing)
                found.append((bearing(line), card, REMINDER.sub("", line) or line))
        kept = sorted(found, key=lambda each: each[0], reverse=True)[:_MOST_LINES]
        return [(card, line) for score, card, line in found if any(score) and (score, card, line) in kept]

    def _rulings_on(
        self, cards: dict[Card, Mention], question: str, rules: list[RuleHit], most: int = _MOST_RULINGS
    ) -> list[RulingHit]:
        """A ruling seldom names the question's other cards, but may well describe them."""
        nameless = without(question, (mention.typed for mention in cards.values()))
        texts = [hit.quote.text for hit in rules if not hit.quote.document]
        texts += (self.handbook[hit.entry].says for hit in rules[:2] if cards and hit.entry is not None)
        hints = hinted(nameless, texts) if cards else {}
        hits = []
        for card, mention in cards.items():
            others = (standing_for(other) for other in cards if other != card)
            query = merged((self._asked(without(question, [mention.typed])), *others))
            hits += self._rulings.of_card(card, query, hints)
        return [hit for hit in by_fit(hits) if not self.handbook.overturns(hit.ruling.text)][:most]
