"""The one reader of lists that have a card on each line, whichever program or person wrote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.cards import Card
from bot.decks.listing import DeckZone, Find, ListedCard, Listing, zone_called
from bot.library.formats import formats_remarked
from bot.text import fold

_LONGEST_LINE = 400
_LONGEST_NAME = 8  # words, of what is taken for a card though it has no count
_KINDS = (
    "(?:(?:basic|non-?basic|utility|other|mana) )?(?:creature|land|spell|instant|sorcer(?:y|ie)|artifact|"
    "enchantment|planeswalker|battle|other|card|ramp|removal|draw|rock)s?"
)
_KIND = re.compile(rf"{_KINDS}(?: (?:and |& )?{_KINDS})?", re.I)
_COMMENT = re.compile(r"//+|#+")
_BULLET = re.compile(r"(?:[-*•–]|\d+\.(?= ))\s*")
_ABOUT = re.compile(
    r"about$|\[metadata\]|(?:name|layout \w+|author|format|url|description) ?[:=]|```\w*$", re.I
)
_TALLY = re.compile(r" ?[-–:]? ?[(\[]?\d+(?: cards?)?[)\]]?:?$")
_PREFIX = re.compile(r"([^\W\d][^:\d]{1,15}): *(?=\S)")
_COUNT_FIRST = re.compile(r"(?:(\d{1,4}) ?[x×](?= |(?-i:[A-Z][a-z]))|[x×]?(\d{1,4})[:,]?(?= )) ?(.+)", re.I)
_COUNT_LAST = re.compile(r"(.+?),? (?:[x×] ?(\d{1,4})|(\d{1,4})[x×]|\((\d{1,2})\))", re.I)
_IN_BRACKETS = re.compile(r"[^\W\d][^()]*\(\d{1,2}\)")
_REMARK = re.compile(r" ?(?:\(.*\)| [-–] .*)$")
# A change to make after sideboarding, or a year in a title.
_NO_COUNT = re.compile(r"[-+]\d+x? |(?:199|20\d)\d ")
_SET_FIRST = re.compile(r"\[[\w:#*★-]*\] ?")
# Where a name may end, and a printing, a price or a tag begin.
_AFTER_NAME = re.compile(r" ?[(\[|<^{#]| \*| [-–] | \$")
_MARKS = (
    (DeckZone.OUT, re.compile(r"\{noDeck\}|[\[,]Maybeboard", re.I)),
    (
        DeckZone.COMMANDER,
        re.compile(r"\*CMDR\*|!Commander|[\[,(#]Commander(?:\{|[\],)]|$)|[-–] commander$", re.I),
    ),
    (DeckZone.COMPANION, re.compile(r"\*CMPN\*|!Companion|[\[,(]Companion[{\],)]", re.I)),
    (DeckZone.SIDE, re.compile(r"[\[,]Sideboard[{\],]", re.I)),
)
_NEXT_COUNT = re.compile(
    r"(?<=\s)(?=\d{1,3}[x×]? (?:\[[\w:]+\] )?(?!x )[\"+《]?[^\W\d]|\d{1,3}[x×]? \+\d)", re.I
)
_LAST_COUNT = re.compile(r"(?<=[\w)]) [x×]\d{1,3}\b,?", re.I)


@dataclass(frozen=True, slots=True)
class _Line:
    count: int | None
    name: str
    card: Card | None
    zone: DeckZone | None


def read_lines(text: str, find: Find) -> Listing:
    rows = text.splitlines()
    if sum(bool(row.strip()) for row in rows) == 1:
        rows = list(_unpasted(text.strip(), find))
    tidy = [" ".join(row[:_LONGEST_LINE].split()) for row in rows]
    # "Sacrifice (4)" is a heading, unless that is how this list gives its counts.
    if sum(bool(_IN_BRACKETS.fullmatch(row)) for row in tidy) * 2 <= sum(map(bool, tidy)):
        tidy = [f"{row}:" if _IN_BRACKETS.fullmatch(row) else row for row in tidy]
    counted = sum(bool(_COUNT_FIRST.match(row) or _COUNT_LAST.fullmatch(row)) for row in tidy)
    if "from deckstats.net" in text[:300]:
        # There, only "Maybeboard" is outside the deck. "Maybe" is a category like any other.
        tidy = [re.sub(r"^// ?(?:maybe|considering|tokens?)$", "//", row, flags=re.I) for row in tidy]
    reader = _Reader(find, needs_counts=counted * 2 >= sum(map(bool, tidy)))
    for number, row in enumerate(tidy, 1):
        reader.read(number, row)
    return reader.listing


class _Reader:
    def __init__(self, find: Find, needs_counts: bool) -> None:
        self.listing = Listing()
        self._find, self._needs_counts = find, needs_counts
        self._zone, self._block = DeckZone.MAIN, 0
        self._in_prose = self._in_tokens = self._after_blank = False

    def read(self, number: int, row: str) -> None:
        entries = self.listing.entries
        if not entries:
            self.listing.formats += formats_remarked(row)
        if not row:
            self._block += bool(entries and entries[-1].block == self._block)
            if (
                self._zone in (DeckZone.COMMANDER, DeckZone.COMPANION)
                and entries
                and entries[-1].zone is self._zone
            ):
                self._zone = DeckZone.MAIN
        elif not (self._heading(row) or _ABOUT.match(row) or (row.startswith("Name ") and not entries)):
            self._card(number, row)
        self._after_blank = not row

    def _heading(self, row: str) -> bool:
        marked = _COMMENT.match(row)
        words = _TALLY.sub("", row.strip("/#[]*_=-: ").strip()).strip("*_: ")
        # "24 Lands" is a heading, and "4 Conspiracy" is not.
        if words[:1].isdigit() and not self._find(words.partition(" ")[2]):
            words = re.sub(r"^\d+ ", "", words)
        if zone := zone_called(words) or zone_called(_REMARK.sub("", words)):
            self._zone, self._in_tokens = zone, fold(words).startswith("token")
        elif marked or _KIND.fullmatch(words) or (row.endswith(":") and not row[0].isdigit()):
            # Under a sideboard they sort its cards. Under any other heading they end it.
            self._zone = self._zone if self._zone is DeckZone.SIDE and not marked else DeckZone.MAIN
            # "## Strategy" may name cards too, but after the list.
            self._in_prose = bool(marked) and not (
                self._needs_counts or _KIND.match(words) or _TALLY.search(row)
            )
            self.listing.has_headings |= bool(self.listing.entries) or not marked
            return True
        self._in_prose &= not zone
        return bool(zone)

    def _card(self, number: int, row: str) -> None:
        line, entries = _read(row, self._find), self.listing.entries
        if (
            _NO_COUNT.match(row)
            and self._needs_counts
            and not self._find(row.partition(" ")[0] + " " + line.name)
        ):
            self.listing.unread.append((number, row))
            return
        if DeckZone.COMMANDER in (line.zone, self._zone) and not line.card and " + " in line.name:
            names = line.name.split(" + ")
            entries += (
                ListedCard(1, name, self._find(name), DeckZone.COMMANDER, number, self._block)
                for name in names
            )
            return
        # "Sideboard: 2 Shock" is a heading too, and "SB: 2 Shock" is not.
        if (prefix := _PREFIX.match(row)) and fold(prefix[1]) in ("sideboard", "maybeboard", "deck", "main"):
            self._zone = line.zone or self._zone
        if self._after_blank and line.card and entries:
            self.listing.has_headings = False
        if line.count is None:
            is_whole_name = line.card and fold(line.name) in map(fold, (line.card.name, line.card.front.name))
            plausible = len(line.name.split()) <= _LONGEST_NAME and not re.search(r"[:*]|\.$", line.name)
            expected = entries or self._zone is not DeckZone.MAIN
            if self._needs_counts and not line.zone and not (is_whole_name and expected):
                # A title on top, or a heading of the writer's own.
                if entries or line.card:
                    self.listing.unread.append((number, row))
                return
            heads = self._after_blank and not _BULLET.match(row) and len(row.split()) <= 2
            if not line.card and (
                heads or not plausible or self._in_prose or not (entries or _BULLET.match(row))
            ):
                self.listing.unread.append((number, row))
                return
        elif not re.search(r"[^\W\d]", line.name):
            self.listing.unread.append((number, row))
            return
        # No deck has a fifth commander, so the list has gone on without a heading.
        full = {DeckZone.COMMANDER: 4, DeckZone.COMPANION: 1}.get(self._zone)
        if full and sum(each.zone is self._zone for each in entries[-full:]) == full:
            self._zone = DeckZone.MAIN
        zone = DeckZone.OUT if self._zone is DeckZone.OUT and line.zone is None else line.zone or self._zone
        # "Tokens" may also head the cards that make them.
        zone = (
            DeckZone.MAIN
            if zone is DeckZone.OUT and self._in_tokens and line.card and not line.zone
            else zone
        )
        if line.count != 0:
            entries.append(ListedCard(line.count or 1, line.name, line.card, zone, number, self._block))


def _read(row: str, find: Find) -> _Line:
    if card := find(row) if not _COUNT_FIRST.match(row) and not _COUNT_LAST.fullmatch(row) else None:
        return _Line(None, row.strip("-*•– "), card, None)
    zone = None
    if (prefix := _PREFIX.match(row)) and (zone := zone_called(prefix[1])):
        row = row[prefix.end() :]
    row = row[bullet.end() :] if (bullet := _BULLET.match(row)) else row
    count, row = without_count(re.sub(r"\[\[|\]\]", "", row).rstrip(",; "))
    row = row[first.end() :] if (first := _SET_FIRST.match(row)) else row
    ends = [each.start() for each in _AFTER_NAME.finditer(row, 1)][:3]
    names = [row[:end] for end in (len(row), *reversed(ends))]
    name, card = next(((name, card) for name in names if (card := find(name))), (names[-1], None))
    marked = next((zone for zone, mark in _MARKS if mark.search(row, len(name))), None)
    return _Line(count, name, card, marked or zone)


def without_count(row: str) -> tuple[int | None, str]:
    if found := _COUNT_FIRST.fullmatch(row):
        return int(found[1] or found[2]), found[3]
    if found := _COUNT_LAST.fullmatch(row):
        return int(found[2] or found[3] or found[4]), found[1]
    return None, row


def _unpasted(text: str, find: Find) -> Iterator[str]:
    """Discord turns the line ends of a pasted option into spaces."""
    for part in text.split(";"):
        # "x4" follows its name, unless the list starts with one.
        swapped = re.sub(r"\b[x×](\d{1,3}) ", r"\1x ", part) if re.match(r"\s*[x×]\d", part) else part
        runs = [each for run in _NEXT_COUNT.split(swapped) for each in _counted_last(run, find)]
        while runs:
            run = runs.pop(0)
            # "(XLN) 65 Sideboard" has no count in it, and nor has a name with a number.
            while runs and not _is_card(runs[0], find) and _goes_on(run, runs[0], find):
                run += runs.pop(0)
            yield from _heading_last(run.strip(), runs, find)
            if run.endswith("  ") and run.strip() and not run.strip().endswith(":"):
                yield ""


def _is_card(run: str, find: Find) -> bool:
    return bool(_read(run.strip(), find).card)


def _goes_on(run: str, rest: str, find: Find) -> bool:
    after_set = run.rstrip().endswith(")") and _is_heading(rest.partition(" ")[2])
    return after_set or (not _is_card(run, find) and _is_card(run + rest, find))


def _is_heading(words: str) -> bool:
    bare = _TALLY.sub("", words.strip()).strip("/#[]: ")
    return bool(zone_called(bare) or _KIND.fullmatch(bare))


def _heading_last(run: str, rest: list[str], find: Find) -> list[str]:
    """ "20 Mountain Sideboard" is two lines, and "1 Siege-Gang Commander" one."""
    words, line = run.split(), _read(run, find)
    if words[-1:] and words[-1].lower() == "sb:" and rest:
        rest[0] = f"SB: {rest[0]}"
        return _heading_last(" ".join(words[:-1]), [], find)
    whole = line.card and run.rstrip(",").endswith(line.name)
    for cut in () if whole else range(max(len(words) - 3, 1), len(words)):
        if _is_heading(" ".join(words[cut:])) and not (cut == 1 and words[0].isdigit()):
            return [" ".join(words[:cut]), " ".join(words[cut:])]
    return [run] if run else []


def _counted_last(run: str, find: Find) -> list[str]:
    """ "4 Opt Island x20 Sideboard Negate x2" has no count before each name to part it at."""
    if not _LAST_COUNT.search(run):
        return [run]
    rows: list[str] = []
    for piece in filter(str.strip, _LAST_COUNT.sub(lambda count: count[0] + "\n", run).split("\n")):
        words = piece.split()[: 4 * _LONGEST_NAME]
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words) - 1))
        parted = (
            each
            for each in halves
            if _is_card(each[1], find) and (_is_heading(each[0]) or _is_whole(each[0], find))
        )
        rows += [piece] if _is_card(piece, find) else next(parted, [piece])
    return rows


def _is_whole(run: str, find: Find) -> bool:
    """A card with its count, and perhaps a heading after it."""
    return bool(_COUNT_FIRST.match(run)) and _is_card(_heading_last(run, [], find)[0], find)
