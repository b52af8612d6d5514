"""Learn the word vectors of `bot/search/questions/vectors.py`, from the example posts and the handbook."""

from collections import Counter

import numpy as np

from bot.search.questions.vectors import Vectors, unit
from bot.search.questions.words import SMALL_WORDS

SIZE = 64
STEPS = 500
POSTS_A_STEP, ASKS_A_STEP = 220, 330
SHARPNESS = 12
# The share of a question's words, and of a rule's, that each step hides. It must not learn them by heart.
HIDDEN, HIDDEN_IN_RULES = 0.35, 0.1
LATER_RULE = 0.6


def adam(slopes, weights, steps, rate):
    """Change `weights` in place, down the slopes that `slopes()` gives for them."""
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    for step in range(1, steps + 1):
        for each, slope, mean, square in zip(weights, slopes(), means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope * slope - square)
            each -= rate * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.995**step)) + 1e-8)


def softmax(scores):
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def learn_vectors(rules, posts, asks):
    """`rules` has each rule's stems. A question is its stems, its cards' stems and its rules' places."""
    rng = np.random.default_rng(0)
    cited = sorted({place for *_, places in (*posts, *asks) for place in places})
    column = {place: at for at, place in enumerate(cited)}
    texts = [*rules, *(part for spoken, printed, _ in (*posts, *asks) for part in (spoken, printed))]
    counts = Counter(stem for text in texts for stem in set(text))
    stems = sorted(stem for stem, count in counts.items() if count > 2)
    rarities = [np.log(len(texts) / counts[stem]) * (0.3 if stem in SMALL_WORDS else 1) for stem in stems]
    start = unit(rng.standard_normal((len(stems), SIZE), np.float32))
    vectors = Vectors(stems, np.array(rarities, np.float32), start, 0.3 * start)
    rule_bags = [vectors.bag(rules[place]) for place in cited]
    questions = [
        (vectors.bag(spoken), vectors.bag(printed), places) for spoken, printed, places in (*posts, *asks)
    ]

    def table(bags, hidden):
        rows = np.repeat(np.arange(len(bags)), [len(words) for words, _ in bags])
        words, weights = (np.concatenate(each) for each in zip(*bags, strict=True))
        dense = np.zeros((len(bags), len(stems)), np.float32)
        dense[rows, words.astype(int)] = weights * (rng.random(len(rows)) > hidden)
        return dense

    def through_unit(slope, raw):
        direction, length = unit(raw), np.linalg.norm(raw, axis=1, keepdims=True) + 1e-6
        return (slope - direction * (slope * direction).sum(axis=1, keepdims=True)) / length

    def slopes():
        picked = (*rng.choice(len(posts), POSTS_A_STEP), *len(posts) + rng.choice(len(asks), ASKS_A_STEP))
        spoken, printed, places = zip(*(questions[at] for at in picked), strict=True)
        spoken, printed = table(spoken, HIDDEN), table(printed[:POSTS_A_STEP], HIDDEN)
        written = table(rule_bags, HIDDEN_IN_RULES)
        asked, answers = spoken @ vectors.spoken, written @ vectors.spoken
        asked[:POSTS_A_STEP] += printed @ vectors.printed
        wanted = np.zeros((len(picked), len(cited)), np.float32)
        for row, own in zip(wanted, places, strict=True):
            row[[column[place] for place in own]] = [1] + [LATER_RULE] * (len(own) - 1)
        error = softmax(SHARPNESS * unit(asked) @ unit(answers).T) - wanted / wanted.sum(
            axis=1, keepdims=True
        )
        of_asked = through_unit(error @ unit(answers), asked)
        of_answers = through_unit(error.T @ unit(asked), answers)
        return spoken.T @ of_asked + written.T @ of_answers, printed.T @ of_asked[:POSTS_A_STEP]

    adam(slopes, [vectors.spoken, vectors.printed], STEPS, rate=0.012)
    return vectors
