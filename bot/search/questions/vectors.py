"""A vector for each word, learnt so that a question's words point at its rule's, even where none is shared.

"Turn it sideways" then finds the rule on tapping. `benchmarks/learning_vectors.py` learns them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.search.questions.examples import FOLDER

FILE = FOLDER / "vectors.npz"
Matrix = NDArray[np.float32]


class Vectors:
    def __init__(self, stems: Sequence[str], rarities: Matrix, spoken: Matrix, printed: Matrix) -> None:
        """A word has one vector where players or the rules use it, and another where a card has it."""
        self._rows = {stem: at for at, stem in enumerate(stems)}
        self.stems, self.rarities, self.spoken, self.printed = stems, rarities, spoken, printed

    def bag(self, stems: Iterable[str]) -> tuple[list[int], Matrix]:
        """The rows of the known words, and their weights."""
        counts = Counter(self._rows[stem] for stem in stems if stem in self._rows)
        weights = np.sqrt(np.array([*counts.values()], np.float32)) * self.rarities[[*counts]]
        return [*counts], unit(weights)

    def of(self, spoken: Iterable[str], printed: Iterable[str] = ()) -> Matrix:
        (rows, weights), (card_rows, card_weights) = self.bag(spoken), self.bag(printed)
        return unit(weights @ self.spoken[rows] + card_weights @ self.printed[card_rows])

    def save(self, path: Path = FILE) -> None:
        """In a byte for each figure. Only directions matter, so the scale is not kept."""
        scale = 127 / max(abs(self.spoken).max(), abs(self.printed).max())
        spoken, printed = ((each * scale).round().astype(np.int8) for each in (self.spoken, self.printed))
        np.savez_compressed(
            path, stems=np.array(self.stems, "S"), rarities=self.rarities, spoken=spoken, printed=printed
        )
        learnt_vectors.cache_clear()


@cache
def learnt_vectors() -> Vectors:
    with np.load(FILE) as saved:
        return Vectors(
            saved["stems"].astype(str).tolist(), saved["rarities"], saved["spoken"], saved["printed"]
        )


def unit(vectors: Matrix) -> Matrix:
    """Each row at length 1, or 0 if it was."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / (lengths + 1e-9), np.float32)
