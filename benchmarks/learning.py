"""Learn what `/ask` ranks by, and write it to `data/questions/`. It takes some five minutes.

The example posts are also in the index, so each is ranked by an index, and vectors, made without it.
"""

import asyncio
import json
import re
import sqlite3
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.asking import warm_context
from benchmarks.learning_vectors import adam, learn_vectors, softmax
from bot.answers.ask.subjects import named_cards
from bot.handbook.entries import principles
from bot.search.names.stretches import Way
from bot.search.questions.confidence import is_rules_question, is_sure, signs
from bot.search.questions.examples import FOLDER, WEIGHTS, learnt, posts
from bot.search.questions.rule_index import write_rules
from bot.search.questions.rules import RuleRanker
from bot.search.questions.vector_index import write_directions

FOLDS = 6
SHORT = ("questions-tuning.jsonl", "answers-tuning.jsonl")
DECAY = 3e-4
NAME_DECAY = 0.5
COMPUTED = ("versus", "commander", "figure", "trap")
ENTRY_CANDIDATES = 40
# There is far less chat among the cases than in a channel.
CHAT_COUNTS = 3
PARTS = (Way.START, Way.PART)


@dataclass(frozen=True)
class Case:
    kind: str
    question: str
    rules: tuple[str, ...] = ()
    leads: tuple[str, ...] = ()  # words, of which the right statement has some

    def is_answered_by(self, entry):
        said = not self.leads or any(lead.lower() in entry.says.lower() for lead in self.leads)
        return said and bool(set(entry.rules[:1]) & set(self.rules))


def all_cases():
    files = (Path(__file__).parent / name for name in SHORT)
    short = (json.loads(line) for file in files for line in file.read_bytes().splitlines())
    return [
        *(Case("long", post.question, post.rules) for post in posts()),
        *(
            Case(
                "chat" if each["kind"] == "off-topic" else "short",
                each["question"],
                each.get("rules") or each.get("first", ()),
                each.get("leads", ()),
            )
            for each in short
            if each["kind"] not in COMPUTED
        ),
    ]


def indexed(library, examples):
    """An index that has only these posts, and the vectors that they teach."""
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE facts (key, value)")
    texts = write_rules(db, library, principles(), examples)
    vectors = learn_vectors(texts.rules, texts.posts, [ask for asks in texts.asks for ask in asks])
    write_directions(db, texts, vectors)
    return db, vectors


class Fold:
    """Some of the cases, and an index that has never seen them."""

    def __init__(self, context, number):
        cases = all_cases()[number::FOLDS]
        unseen = {case.question for case in cases}
        db, vectors = indexed(context.library, [post for post in posts() if post.question not in unseen])
        self.number, self.ranker = number, RuleRanker(db, vectors)
        self.numbers = [number for (number,) in db.execute("SELECT number FROM quotes ORDER BY rowid")]
        read = context.catalog.questions.read
        self.cases = [
            (case, read(case.question, named_cards(context, case.question).cards, self.ranker.weighed))
            for case in cases
        ]

    def evidence(self, kind):
        gather = self.ranker.witnesses.gather
        return ((case, gather(reading)) for case, reading in self.cases if case.rules and case.kind == kind)

    def entry_rows(self, kind):
        """For each question: this fold, its candidates' figures, and which of them are right."""
        for case, evidence in self.evidence(kind):
            figures = evidence.entry_figures
            near = np.argsort(-figures["its words, question"] - figures["cosine"])[:ENTRY_CANDIDATES]
            right = [case.is_answered_by(principles()[at]) for at in near]
            yield self.number, {name: each[near] for name, each in figures.items()}, right

    def rule_rows(self, kind):
        for case, evidence in self.evidence(kind):
            yield self.number, evidence.figures, [self.numbers[at] in case.rules for at in evidence.quotes]

    def sign_rows(self, vocabulary):
        """A question, its signs, and whether its first rule is right."""
        for case, reading in self.cases:
            if (ranking := self.ranker.rank(reading, 5)).hits:
                yield case, signs(reading, ranking, vocabulary), ranking.hits[0].quote.number in case.rules


def fit(figures, right):
    """Make the right rules together as likely as can be, under a softmax over the candidates."""
    found = right.any(axis=1)
    figures, right = figures[found].reshape(-1, figures.shape[2]), right[found]
    weights = np.zeros(figures.shape[1], np.float32)

    def slopes():
        chances = softmax((figures @ weights).reshape(right.shape))
        wanted = chances * right / (chances * right).sum(axis=1, keepdims=True)
        return [(chances - wanted).ravel() @ figures / len(right) + DECAY * weights]

    adam(slopes, [weights], steps=300, rate=0.08)
    return weights


def learn_ranking(rows):
    size = max(len(right) for *_, right in rows)
    rows = [row for row in rows if len(row[2]) == size]
    folds, named, right = (np.array(column) for column in zip(*rows, strict=True))
    figures = np.array([np.array([*each.values()]).T for each in named], np.float32)
    chances = np.zeros(right.shape)
    for fold in range(FOLDS):
        chances[folds == fold] = softmax(
            figures[folds == fold] @ fit(figures[folds != fold], right[folds != fold])
        )
    ranked = np.take_along_axis(right, np.argsort(-chances), axis=1)
    print(
        f"  cross-validated: first {ranked[:, 0].mean():.1%}, in five {ranked[:, :5].any(axis=1).mean():.1%}"
    )
    return dict(zip(named[0], fit(figures, right).tolist(), strict=True))


def stretches(context):
    """Each stretch of the posts that could be a name, and whether it is. A post's own words are set aside."""
    questions, cards = context.catalog.questions, context.library.cards
    maybes = [
        json.loads(line).get("maybe", []) for line in (FOLDER / "posts.jsonl").read_bytes().splitlines()
    ]
    for post, maybe in zip(posts(), maybes, strict=True):
        named, unsure = (
            {card.oracle_id for card in map(cards.named, names) if card} for names in (post.named, maybe)
        )
        questions.vocabulary.told.subtract(set(post.stems))
        # Without its brackets, a name is one more example.
        hidden, bare = re.sub(r"\[\[.*?\]\]", "[[]]", post.question), re.sub(r"\[\[|\]\]", "", post.question)
        for text in dict.fromkeys((hidden, bare)):
            found = list(questions.mentions.candidates(text))
            right = [each.stretch for each in found if named & set(each.stretch.oracle_ids)]
            for each in found:
                if not unsure & set(each.stretch.oracle_ids) and not is_moot(
                    each.stretch, right, "[[" in text
                ):
                    yield each.figures, each.stretch in right
        questions.vocabulary.told.update(set(post.stems))


def is_moot(own, right, brackets):
    """Within a longer name, or short for a card named in full: either way, the cards are the same."""
    if any(other is not own and other.start <= own.start and own.end <= other.end for other in right):
        return True
    fuller = (other for other in right if other.end - other.start > own.end - own.start)
    again = brackets or any(set(other.oracle_ids) & set(own.oracle_ids) for other in fuller)
    return own in right and own.way in PARTS and again


def regression(rows):
    """Logistic regression, by Newton's method."""
    names = sorted({name for figures, _ in rows for name in figures})
    table = np.array([[figures.get(name, 0) for name in names] for figures, _ in rows])
    right = np.array([is_right for _, is_right in rows])
    weights = np.zeros(len(names))
    for _ in range(15):
        chances = 1 / (1 + np.exp(-table @ weights))
        curve = (table.T * chances * (1 - chances)) @ table + NAME_DECAY * np.eye(len(names))
        weights -= np.linalg.solve(curve, table.T @ (chances - right) + NAME_DECAY * weights)
    return dict(zip(names, weights.tolist(), strict=True))


def save(model, weights):
    saved = json.loads(WEIGHTS.read_bytes()) | {
        model: {name: round(each, 3) for name, each in weights.items()}
    }
    WEIGHTS.write_text(json.dumps(saved, indent=2) + "\n", "utf-8")
    learnt.cache_clear()


def learn_confidence(rows):
    topics = [(figures, case.kind != "chat") for case, figures, _ in rows]
    save("topic", regression(topics + [each for each in topics if not each[1]] * (CHAT_COUNTS - 1)))
    ranked = [(case, figures, hit) for case, figures, hit in rows if case.rules]
    save("sure", regression([(figures, hit) for _, figures, hit in ranked]))
    for kind in ("long", "short", "chat"):
        taken = [is_rules_question(figures) for case, figures, _ in rows if case.kind == kind]
        print(f"{kind}: {np.mean(taken):.1%} taken for rules questions")
    for kind, wanted in product(("long", "short"), (True, False)):
        warned = [not is_sure(figures) for case, figures, hit in ranked if (case.kind, hit) == (kind, wanted)]
        print(f"{kind}: the warning is on {np.mean(warned):.0%} of the {'hits' if wanted else 'misses'}")


async def main():
    async with warm_context() as context:
        save("names", regression(list(stretches(context))))
        folds = [Fold(context, number) for number in range(FOLDS)]
        for model, rows in (("entries", Fold.entry_rows), ("rules", Fold.rule_rows)):
            for kind in ("long", "short"):
                print(f"{model}, {kind}")
                save(f"{model}, {kind}", learn_ranking([row for fold in folds for row in rows(fold, kind)]))
        learn_confidence(
            [row for fold in folds for row in fold.sign_rows(context.catalog.questions.vocabulary)]
        )
        indexed(context.library, posts())[1].save()


if __name__ == "__main__":
    asyncio.run(main())
