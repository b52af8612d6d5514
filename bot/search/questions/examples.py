"""`data/questions/`: long questions with the rules that settle them, and talk that no rule answers."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import orjson

from bot.resources import DATA
from bot.search.names.spellings import nicknames
from bot.search.questions.bm25 import Scores
from bot.words import stems

FOLDER = DATA / "questions"
WEIGHTS = FOLDER / "weights.json"


_stems_of = cache(stems)  # of one word: the posts use few, very often


@dataclass(frozen=True)
class Post:
    question: str
    rules: tuple[str, ...]  # the best first
    named: tuple[str, ...]

    @cached_property
    def nameless(self) -> str:
        """Without the words of its cards' names, however inflected, or their nicknames."""
        nicknamed = (each for name in self.named for each in nicknames().get(name.partition(" // ")[0], ()))
        names = set(stems(" ".join((*self.named, *(each for each in nicknamed if " " not in each)))))
        names -= set(stems("of the to and in a"))
        return re.sub(
            r"[\w'’]+", lambda word: "" if names.issuperset(_stems_of(word[0])) else word[0], self.question
        )

    @cached_property
    def stems(self) -> list[str]:
        return stems(self.nameless)


@cache
def posts() -> list[Post]:
    rows = map(orjson.loads, (FOLDER / "posts.jsonl").read_bytes().splitlines())
    return [Post(row["question"], tuple(row["rules"]), tuple(row["named"])) for row in rows]


@cache
def posts_with_each_stem() -> Counter[str]:
    return Counter(each for post in posts() for each in set(post.stems))


@cache
def learnt(model: str) -> dict[str, float]:
    """The weights that `benchmarks/learning.py` wrote for a model: "names", "rules, long" and so on."""
    weights: dict[str, float] = orjson.loads(WEIGHTS.read_bytes())[model]
    return weights


def log_odds(model: str, figures: Mapping[str, float]) -> float:
    weights = learnt(model)
    return sum(weights.get(name, 0) * figure for name, figure in figures.items())


def weighed_sum(model: str, figures: Mapping[str, Scores]) -> Scores:
    """The same for many candidates at once."""
    weights = learnt(model)
    row = np.array([weights.get(name, 0) for name in figures], np.float32)
    return np.asarray(np.einsum("i,ij->j", row, np.array([*figures.values()], np.float32)), np.float32)


def small_talk() -> list[str]:
    lines = (FOLDER / "chat.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
