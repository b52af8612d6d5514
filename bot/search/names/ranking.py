"""The cards that a text could mean, best first, by how well it fits them and how much they are played."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, DamerauLevenshtein

from bot.cards import Kind
from bot.search.names import fit, narrowing
from bot.search.names.filters import Filter, any_card
from bot.search.names.index import Index
from bot.search.names.labels import asked_for
from bot.search.names.spellings import Form

# Two slips can leave a short name with none of its trigrams, and a middling one with too few.
_SHORT_TEXT = 6
_MIDDLING_TEXT = 12
# Beside this many names that fit as typed, one that takes a scan to find is not worth it.
_PLENTY = 25
# A text this long is not within two slips of a whole name by chance.
_LONG_TEXT = 10
_NEAR_ENOUGH_TO_MENTION = 66
_KNOWN_BY_INITIALS = 3.0

_FORM_COSTS: dict[int, float] = {Form.FACE: 0.3, Form.FLAVOUR: 1.0, Form.NICKNAME: -1.0, Form.SHORT: 0.5}
_HALF_A_NICKNAME = 6.0
# Without its slip, a whole name would be that card however little it is played.
_WHOLE_NAME = 2.0
# People type on until a name can be told from others: "eity of" is Deity of Scars before some "City of".
_SHARED_START = 2.5
# Unless asked for. A token's exact name loses to a playable card with that word, but beats most slips.
_KIND_COSTS = {
    Kind.JOKE: 2.0,
    Kind.CASUAL: 3.0,
    Kind.EXTRA: 4.5,
    Kind.TOKEN: 4.5,
    Kind.REBALANCED: 6.0,
    Kind.EMBLEM: 6.0,
    Kind.ART: 9.0,
}


class Candidate(NamedTuple):
    card: int
    score: float
    cost: float  # of reading the text as this card: 0 if it is one of the card's spellings
    settled: bool  # by a name or nickname typed to the letter, which no popularity outweighs


def ranked(index: Index, key: str, keep: Filter = any_card) -> list[Candidate]:
    asked = asked_for(key.split())
    candidates = []
    for spelling, cost in _evidence(index, key, keep):
        card, form = int(index.cards[spelling]), index.forms[spelling]
        kind = index.kinds[card]
        if kind not in asked and form == Form.LABEL and cost:
            continue
        # With a slip as without, "Vorinclex" is the card of that name before it is short for another.
        if (
            cost >= fit.EDIT
            and form == Form.SHORT
            and index.forms[index.spelt(index.keys[spelling])[0]] <= Form.FACE
        ):
            continue
        score = (
            index.popularities[card]
            - cost
            - _FORM_COSTS.get(form, 0)
            - (0 if kind in asked else _KIND_COSTS[kind])
        )
        if cost == fit.EDIT and form <= Form.FACE and kind is Kind.PLAYABLE:
            score += _WHOLE_NAME
        settled = not cost and (form == Form.NICKNAME or (kind is Kind.PLAYABLE and form < Form.SHORT))
        # "leyline" is a nickname before it is Ley Line without its space.
        strength = (not settled, settled and index.keys[spelling] != key, settled and form == Form.NICKNAME)
        candidates.append((strength, -score, Candidate(card, score, cost, settled)))
    best: dict[int, Candidate] = {}
    for _, _, candidate in sorted(candidates):
        best.setdefault(candidate.card, candidate)
    # An art card has a real card's name or a common word, and is hardly ever what was meant.
    real = [each for each in best.values() if index.kinds[each.card] is not Kind.ART or Kind.ART in asked]
    return real or list(best.values())


def nearest(index: Index, key: str, keep: Filter = any_card) -> list[int]:
    """Cards whose names are too far off to be taken for `key`, but are near it or inside it."""
    shared = narrowing.shared_trigrams(index, key)
    similar = {spelling: index.keys[spelling] for spelling in narrowing.by_letters(shared, keep)}
    near = process.extract(key, similar, scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH_TO_MENTION, limit=None)
    spellings = [spelling for _, _, spelling in near if index.forms[spelling] != Form.NICKNAME]
    spellings += [spelling for spelling, name in similar.items() if f" {name} " in f" {key} "]
    cards = dict.fromkeys(index.cards[spellings].tolist())
    return [card for card in cards if index.kinds[card] in (Kind.PLAYABLE, Kind.JOKE)]


def _evidence(index: Index, key: str, keep: Filter) -> Iterator[tuple[int, float]]:
    """Each spelling that `key` could stand for, with the cost of reading it so."""
    words = key.split()
    yield from ((spelling, 0.0) for spelling in narrowing.by_key(index, key, keep))
    by_words = narrowing.by_words(index, words, keep)
    yield from _read_by_words(index, words, by_words)
    for spelling in narrowing.by_initials(index, key, keep):
        obscure = index.popularities[index.cards[spelling]] < _KNOWN_BY_INITIALS
        by_chance = obscure or len(index.words.having(key)) or (len(key) > 3 and by_words)
        yield spelling, fit.CHANCE_INITIALS if by_chance else fit.INITIALS
    if len(key) < 3:
        return

    shared = narrowing.shared_trigrams(index, key)
    by_letters = narrowing.by_letters(shared, keep)
    slips = list(_slips(index, key, by_letters))
    whole = min((edits for spelling, edits in slips if index.forms[spelling] <= Form.FLAVOUR), default=3)
    may_be_a_start = len(key) > _SHORT_TEXT and whole > (1 if " " in key else 0)
    starts = list(_starts(index, key, narrowing.by_start(index, key, shared, keep))) if may_be_a_start else []
    is_read = by_words or starts or any(edits <= 1 for _, edits in slips)
    if len(key) <= _SHORT_TEXT and len(by_words) < _PLENTY:
        slips += _slips(index, key, narrowing.by_length(index, key, keep))
    elif len(key) <= _MIDDLING_TEXT and not is_read:
        slips += _slips(index, key, narrowing.by_any_trigram(index, key, shared, keep))
    yield from ((spelling, fit.EDIT * edits) for spelling, edits in slips)
    yield from starts
    # A last word this short may be half typed, and so far from the whole name that is meant.
    if len(key) >= _LONG_TEXT and len(words[-1]) > 2 and whole <= 2:
        return

    yield from _read_by_words(index, words, [each for each in by_letters if each not in by_words])
    for spelling in narrowing.by_sound(index, key, keep):
        if index.forms[spelling] != Form.NICKNAME and fit.sounds_alike(key, index.keys[spelling]):
            yield spelling, fit.SAME_SOUND


def _starts(index: Index, key: str, spellings: list[int]) -> Iterator[tuple[int, float]]:
    read = [
        (spelling, *found)
        for spelling in spellings
        if index.forms[spelling] <= Form.FLAVOUR and (found := fit.read_start(key, index.keys[spelling]))
    ]
    sharing = Counter(start for start, _ in {(start, index.cards[each]) for each, start, _ in read})
    for spelling, start, cost in read:
        taken = any(
            index.forms[each] <= Form.FACE and index.kinds[index.cards[each]] is Kind.PLAYABLE
            for each in index.spelt(start)
        )
        yield spelling, cost + (_SHARED_START if taken or sharing[start] > 1 else 0)


def _slips(index: Index, key: str, spellings: list[int]) -> Iterator[tuple[int, int]]:
    """Those within a few edits of `key` as a whole, with how many. Spaces don't count."""
    letters = key.replace(" ", "")
    names = {spelling: index.keys[spelling].replace(" ", "") for spelling in spellings}
    allowed = fit.edits_allowed(len(letters))
    for _, edits, spelling in process.extract_iter(
        letters, names, scorer=OSA.distance, score_cutoff=allowed + 1
    ):
        # A letter that has moved two places is two slips, which the quicker measure takes for three.
        edits = DamerauLevenshtein.distance(letters, names[spelling]) if edits > 2 else edits
        if edits > allowed:
            continue
        # Nicknames are many and short: "kow" is no slip for "fow".
        if index.forms[spelling] != Form.NICKNAME or edits <= fit.edits_allowed(len(letters) - 3):
            yield spelling, int(edits)


def _read_by_words(index: Index, words: list[str], spellings: list[int]) -> Iterator[tuple[int, float]]:
    dearest = fit.EDIT * (1 + max(1, fit.edits_allowed(sum(map(len, words)))))
    for spelling in spellings:
        name = index.keys[spelling].split()
        nickname = index.forms[spelling] == Form.NICKNAME
        # One word of a nickname, such as "big", names nothing.
        if nickname and len(name) > len(words):
            continue
        if (cost := fit.words_cost(words, name)) is not None and cost <= dearest:
            yield spelling, cost + (_HALF_A_NICKNAME if nickname else 0)
