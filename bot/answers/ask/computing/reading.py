"""Find the cards, sizes and numbers in a question. Any word that is none of these must be some shape's."""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.answers.ask.computing.skeleton import VOCABULARY, Piece, Skeleton, harmless
from bot.answers.context import Context
from bot.calculators.oracle.words import COLOR_WORDS, NUMBER, number, subtype
from bot.cards import Card
from bot.found import Found
from bot.search.names.stretches import Stretch, Way
from bot.search.questions.words import card_behind, is_slang
from bot.text import fold, straighten, without_thousands_commas
from bot.words import resembles, stem, words

_LONGEST, _MOST_WORDS = 300, 40
_LONGEST_NAME = 7
_MOST_SEARCHES = 3
_MOST_UNKNOWN = 4
_WELL_KNOWN = 4.0
_BREAK = re.compile(r"[,;:?!]+|\.+(?!\d)| - ")
# "Doesn't it?" and "or not" deny nothing.
_TAG = re.compile(
    r"\b(?:(?:does|do|is|ca|wo|would|should)n'?t (?:it|he|she|they|i)|(?:yes )?or "
    r"(?:no|not|nah|nope|what)|y/n|"
    r"yes/no|true or false|or am i (?:wrong|crazy|missing something))\W*$|\b(?:t|turn )[1-9]\b",
    re.IGNORECASE,
)
_SHORTHAND = {
    "u": "you",
    "thru": "through",
    "w": "with",
    "ur": "your",
    "dmg": "damage",
    "colour": "color",
    "bc": "because",
    "cuz": "because",
}
_BRACKETED = re.compile(r"\[\[([^\[\]|]*)[^\[\]]*\]\]")
_SIZE = re.compile(r"\d+/\d+")
_BODY_WORDS = ("creature", "creatures", "guy", "guys", "dude", "dudes", "vanilla", "body")
_JOINTS = ("of", "the", "to", "and", "in")
# Their slips are mended. A slip in any other word leaves the question unread.
_KEY_WORDS = harmless(
    "kill block counter target destroy survive commander partner equipped indestructible trample deathtouch "
    "damage energy toughness response protect exile bounce"
)
_OWNERS = re.compile(
    r"(?<!\S)(?:(?P<theirs>(?:(?:my|the|an) )?(?:opponent|opp|friend)(?! <s)|their|his|her(?= own))|"
    r"(?P<mine>my|our|your))"
    r"(?: own)? (?=(?:\d+ (?:x )?)?(?:(?:tap|attack|lone|single|1) )?<[bswo](?P<at>\d+)>)"
)
harmless("their his her own our your x return far away never these days")


class _Finder:
    def __init__(self, context: Context, bold: bool) -> None:
        self._context = context
        self._bold = bold
        self.passed_over = False  # a name that only a bold reading takes
        self._searches = 0
        self.is_word = context.catalog.questions.vocabulary.is_word
        self.pieces: list[Piece] = []

    def mark(self, piece: Piece, again: bool = True) -> str:
        """A card that is named again is the same one, and so is "the 4/4"."""
        same = (
            at
            for at, each in enumerate(self.pieces)
            if again and each.card == piece.card and (piece.card or each.name.split()[0] == piece.name)
        )
        at = next(same, None)
        if at is None:
            at = len(self.pieces)
            self.pieces.append(piece)
        return f"<{self.pieces[at].kind}{at}>"

    def piece(self, typed: str, card: Card) -> Piece:
        face = next((face for face in card.faces if fold(face.name) == fold(typed)), card.front)
        whole = card.layout == "split" and fold(typed) != fold(face.name)
        return Piece(card.name if whole else face.name, card)

    def earlier(self, typed: str) -> Card | None:
        """ "The crusader", "tusk" or "the dino", once that card has been named."""
        cards = (piece.card for piece in self.pieces if piece.card)
        same = {
            card
            for card in cards
            if f"{typed} " in f"{fold(card.name)} "
            or any(word.startswith(typed) for word in fold(card.front.type_line.partition("—")[2]).split())
        }
        return same.pop() if len(typed) > 2 and len(same) == 1 else None

    def guessed(self, typed: str) -> Card | None:
        self._searches += 1
        match self._context.resolve(typed) if self._searches <= _MOST_SEARCHES else None:
            case Found(card) if any(resembles(typed, face.name) for face in card.faces):
                return card
        return None

    def name_at(self, rest: list[str]) -> tuple[Card, int] | None:
        """The card whose name starts these words, and how many of them it takes."""
        plain = [stem(_SHORTHAND.get(word, word)) in VOCABULARY or not word.isalpha() for word in rest]
        for length in range(len(rest), 0, -1):
            typed = " ".join(rest[:length])
            # An alias such as "kill" must not take the question's verb.
            if not all(plain[:length]) and (card := self._context.aliased(typed)):
                return card, length
        catalog = self._context.catalog
        is_word = self.is_word
        strange = [not known and not is_word(word) for word, known in zip(rest, plain, strict=True)]
        found = list(
            catalog.names.stretches.at(rest, 0, lambda word: stem(word) in VOCABULARY or is_word(word))
        )
        found = [each for each in found if each.end > 1 or not (each.respelt and _mended(rest[0]))]
        found = [each for each in found if each.end > 1 or not self._is_game_word(rest[0], each)]
        self.passed_over |= any(
            _is_whole_phrase(each) and not _is_meant(each, plain, strange) for each in found
        )
        names = [
            each
            for each in found
            if _is_meant(each, plain, strange) or (self._bold and _is_whole_phrase(each))
        ]
        longest = names[-1].end if names else 0
        if longest == 2 and names[-1].way is Way.PART and (card := self.earlier(" ".join(rest[:2]))):
            return card, 2
        if longest < 2 and not plain[0] and (card := self.earlier(rest[0]) or self._verb(rest[0])):
            return card, 1
        run = next((at for at, word in enumerate(rest) if plain[at] and word not in _JOINTS), len(rest))
        for length in range(0 if plain[0] or _mended(rest[0]) else run, longest, -1):
            slipped = strange[length - 1] or (strange[0] and length == 2 and not plain[1])
            if slipped and (card := self.guessed(" ".join(rest[:length]))):
                return card, length
        card = self._context.library.cards.get(names[-1].oracle_ids[0]) if names else None
        return (card, longest) if card else None

    def _is_game_word(self, word: str, stretch: Stretch) -> bool:
        """ "Storm" and "Doctors" start names, and "flickering" is one, but they are not meant so."""
        if stretch.way in (Way.NAME, Way.NICKNAME):
            return stretch.ending == "ing" and is_slang(stem(word))
        return bool(subtype(word)) or self._context.catalog.questions.vocabulary.is_common(stem(word))

    def kinds_at(self, rest: list[str]) -> list[str]:
        """What follows a size and describes it: "green zombie token"."""
        named = self.name_at(rest[:_LONGEST_NAME]) if rest else None
        if named and (named[1] > 1 or not subtype(rest[0])):
            return []
        return list(
            takewhile(
                lambda word: word in (*COLOR_WORDS, *_BODY_WORDS, "token", "tokens") or subtype(word), rest
            )
        )

    def _verb(self, word: str) -> Card | None:
        name = card_behind(word)
        return self._context.catalog.names.exact(name) if name else None


def _is_whole_phrase(stretch: Stretch) -> bool:
    return stretch.end > 1 and stretch.way is Way.NAME and not stretch.respelt and not stretch.ending


def _is_meant(stretch: Stretch, plain: list[bool], strange: list[bool]) -> bool:
    """A name of the shapes' own words, as Cut Down is, must be well known. A part must be no English."""
    whole = stretch.way not in (Way.START, Way.PART)
    if all(plain[: stretch.end]):
        return (
            whole
            and stretch.end > 1
            and not stretch.respelt
            and (stretch.end > 2 or stretch.popularity > _WELL_KNOWN)
        )
    if whole and not stretch.respelt:
        return True
    several = stretch.end > 1 and not plain[stretch.end - 1] and (whole or not plain[0])
    return any(strange[: stretch.end]) or (several and (whole or stretch.popularity > _WELL_KNOWN))


def _mended(word: str) -> str | None:
    near = (
        process.extractOne(stem(word), _KEY_WORDS, scorer=OSA.distance, score_cutoff=1)
        if len(word) > 2
        else None
    )
    return near[0] if near and near[0][0] == word[0] else None


def read_skeletons(context: Context, question: str) -> Iterator[Skeleton]:
    """The cautious reading; then one that takes "cast down" or "get lost" for a card, if there is one."""
    for bold in (False, True) if len(question) <= _LONGEST and len(question.split()) <= _MOST_WORDS else ():
        finder = _Finder(context, bold)
        if skeleton := _skeleton(context, question, finder):
            yield skeleton
        if not finder.passed_over:
            return


def _skeleton(context: Context, question: str, finder: _Finder) -> Skeleton | None:
    """A word that is neither a name nor any shape's stays in it, marked with a "?"."""
    parts: list[str] = []
    for place, stretch in enumerate(
        _BRACKETED.split(_TAG.sub("", without_thousands_commas(straighten(question))))
    ):
        if place % 2:
            found = context.resolve(stretch)
            if not isinstance(found, Found):
                return None
            parts.append(finder.mark(finder.piece(stretch, found.card)))
        elif not _read_into(parts, stretch, finder):
            return None
    text = _without_owners(" ".join(parts), finder.pieces)
    clauses = tuple(filter(None, map(str.strip, text.split(","))))
    # "Blocked by the wall. Wall dies?" names no two walls.
    return Skeleton(re.sub(r"(<\w+>) (?=\1)", r"\1 | ", " ".join(clauses)), finder.pieces, clauses)


def _read_into(parts: list[str], text: str, finder: _Finder) -> bool:
    """False as soon as it is plain that this is a story."""
    text = re.sub(r"(?<=/\d)'?s\b|^'s\b|(?<=\d)(?=[xe]\b)|%", " ", text.replace("p/t", "size"))
    clauses = [words(clause) for clause in _BREAK.split(text)]
    every = [word for clause in clauses for word in clause]
    breaks = set(accumulate(map(len, clauses[:-1])))
    at = 0
    while at < len(every):
        if at in breaks:
            parts.append(",")
        word, length = every[at], 1
        if _SIZE.fullmatch(word):
            end = min((each for each in breaks if each > at), default=len(every))
            kinds = finder.kinds_at(every[at + 1 : end])
            length += len(kinds)
            named_size = " ".join((word, *(each for each in kinds if each not in _BODY_WORDS)))
            parts.append(finder.mark(Piece(named_size), again=parts[-1:] in (["the"], ["that"])))
        elif named := finder.name_at(every[at : at + _LONGEST_NAME]):
            card, length = named
            parts.append(finder.mark(finder.piece(" ".join(every[at : at + length]), card)))
        else:
            word = _SHORTHAND.get(word, word)
            parts.append(_plain(word, finder.is_word(word)) or f"?{word}")
        if sum(part[0] == "?" for part in parts) > _MOST_UNKNOWN:
            return False
        at += length
    if at in breaks:
        parts.append(",")
    return True


def _plain(word: str, is_english: bool) -> str | None:
    if re.fullmatch(NUMBER, word) and word not in ("a", "an"):
        return str(number(word))
    if word[0] in "+-{":
        return word
    if word in ("tap", "taps", "tapping"):
        # Its stem stands for "tapped", and a creature that is to be tapped is not.
        return "{t}"
    return stem(word) if stem(word) in VOCABULARY else None if is_english and len(word) < 9 else _mended(word)


def _without_owners(text: str, pieces: list[Piece]) -> str:
    def own(found: re.Match[str]) -> str:
        pieces[int(found["at"])].mine = bool(found["mine"])
        return ""

    return re.sub(r"(?<!\S)(?:an?|the) (?=<)", "", _OWNERS.sub(own, text))
