"""How well what was typed fits one spelling, as a cost on the scale of `popularity`: the less, the better."""

from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from bot.search.names.keys import SMALL_WORDS, sound

EDIT = 7.0  # so dear that popularity seldom makes up for one more slip
SAME_SOUND = 10.5
INITIALS = 3.5
CHANCE_INITIALS = 11.0  # those that are a word too, or an obscure card's
WHOLE_WORDS = 4.0  # the most that it costs to leave words out, when the rest are as printed
_S_LEFT_OUT = 1.0
_S_ADDED = 2.5
_PREFIX = 2.0
_ENDING = 4.5  # "goyf", "hoof"
_PARTIAL = 2.0  # for leaving out any word that matters
_PARTIAL_AND_MISSPELT = 4.0  # besides: with both liberties, a text fits very many names
_EACH_LEFT_OUT = 0.3
_NOT_FROM_THE_START = 0.4
_BEGUN_IN_THE_MIDDLE = 3.0  # who has typed "t" wants Teferi before Demonic Tutor
_OUT_OF_ORDER = 2.0
_MISPLACED_PART = 3.0
_ADDED_WORD = 1.5
_DANGLING_WORD = 6.0  # "betrayal at" is the start of a longer name than Betrayal
_START = 0.3


def edits_allowed(letters: int) -> int:
    """Any more, and a text of this length is near some name by chance."""
    return (letters >= 3) + (letters >= 6) + (letters >= 13) + (letters >= 19)


def words_cost(typed: list[str], name: list[str]) -> float | None:
    """The cost of reading each typed word as a word of the name, or None if they can't be read so."""
    left = dict(enumerate(name))
    places: list[int] = []
    total = 0.0
    typed = _respaced(typed, name)
    for word in typed:
        after = places[-1] if places else -1
        fits = [
            (cost + _misplaced(word, printed) if place < after else cost, place)
            for place, printed in left.items()
            if (cost := _word_cost(word, printed, alone=len(typed) == 1)) is not None
        ]
        # "Fame of" is not Price of Fame: a small word counts only in its place.
        fits = [each for each in fits if word not in SMALL_WORDS or each[1] > after]
        if word in SMALL_WORDS and (not fits or (min(fits)[0] and word != typed[-1])):
            total += _DANGLING_WORD if word == typed[-1] and places else _ADDED_WORD
        elif fits:
            cost, place = min(fits)
            total += cost
            places.append(place)
            del left[place]
        else:
            return None
    if not places:
        return None
    left_out = [place for place, word in left.items() if word not in SMALL_WORDS]
    if left_out:
        if total >= EDIT:
            total += _PARTIAL_AND_MISSPELT
        total += _PARTIAL + _EACH_LEFT_OUT * len(left_out)
        if left_out[0] < min(places):
            just_begun = len(typed[0]) <= 2 and typed[0] not in name
            total += _BEGUN_IN_THE_MIDDLE if just_begun else _NOT_FROM_THE_START
    return total + 0.1 * (len(left) - len(left_out))


def _misplaced(typed: str, printed: str) -> float:
    """Who forgets the order of the words still types each whole."""
    return _OUT_OF_ORDER if typed == printed else _OUT_OF_ORDER + _MISPLACED_PART


def read_start(typed: str, name: str) -> tuple[str, float] | None:
    """The first words of a name that a text is, in their order and with one slip, and that reading's cost."""
    ends = [end for end in range(len(typed) - 1, min(len(typed) + 2, len(name))) if name[end] == " "]
    for end in ends:
        if OSA.distance(typed, name[:end]) <= 1:
            return name[:end], EDIT + _START
    cut_short = " " in typed and OSA.distance(typed, name[: len(typed)]) <= 1
    return (name[: len(typed)], EDIT + _START + 2 * _PREFIX) if cut_short else None


def _respaced(typed: list[str], name: list[str]) -> list[str]:
    """Part "mindsculptor" and join "snap caster", where the name has them so."""
    pairs = {first + second: [first, second] for first, second in pairwise(name)}
    words: list[str] = []
    for word in typed:
        if words and words[-1] + word in name and words[-1] not in name:
            words[-1] += word
        else:
            words += pairs.get(word, [word])
    return words


@lru_cache(maxsize=4096)
def _word_cost(typed: str, printed: str, alone: bool) -> float | None:
    if typed == printed:
        return 0.0
    if printed == typed + "s":
        return _S_LEFT_OUT
    if typed == printed + "s":
        return _S_ADDED
    if printed.startswith(typed):
        return _PREFIX + 0.7 * max(0, 4 - len(typed))
    if len(typed) >= 4 and len(printed) >= len(typed) + 3 and printed.endswith(typed):
        return _ENDING
    # With no other word to bear it out, a short word is one slip away from too many.
    allowed = min(2, edits_allowed(len(typed) - 2 if alone else len(typed)))
    if not allowed:
        return None
    costs = []
    if (edits := OSA.distance(typed, printed.removesuffix("s"))) <= allowed:
        costs.append(EDIT * edits + (_S_LEFT_OUT if printed.endswith("s") else 0))
    if (edits := OSA.distance(typed, printed)) <= allowed:
        costs.append(EDIT * edits)
    if sounds_alike(typed, printed):
        costs.append(SAME_SOUND)
    if len(typed) >= 5 and OSA.distance(typed, printed[: len(typed)]) == 1:
        costs.append(EDIT + _PREFIX)
    return min(costs, default=None)


def sounds_alike(typed: str, printed: str) -> bool:
    """Metaphone drops vowels, so the letters must be somewhat alike too."""
    return (
        OSA.normalized_similarity(typed, printed) >= 0.55
        and len(sound(typed)) >= 3
        and sound(typed) == sound(printed)
    )
