"""Where the publishers say that their current files are."""

import html
import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime

import orjson
from yarl import URL

from bot.failure import Failure
from bot.sync.sources import Source, recognise

_DAILY = {Source.CARDS: "oracle_cards", Source.PRINTINGS: "default_cards", Source.RULINGS: "rulings"}
_BULK_TYPES = _DAILY | {Source.TRANSLATIONS: "all_cards"}
# Links stand in attributes and in embedded JSON, and Wizards leaves spaces in them.
_LINK = re.compile(
    r"""(?:(?<=["'])|(?<=href=))[^"'<>\\\n]{1,500}?\.(?:txt|pdf)(?:\?[^"'<>\\\s]*)?(?=["'\\\s>#])""", re.I
)
_OTHER_LANGUAGE = re.compile(
    r"[_ -](?!(?:eng?|mtr|ipg|jar|rel|new)\.)[a-z]{2,3}(?:[_-][a-z]{2})?\.pdf$", re.IGNORECASE
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@dataclass(frozen=True, slots=True)
class BulkFile:
    address: URL
    updated: datetime


def bulk_files(listing: str, address: URL, wanted: Collection[Source] = _DAILY) -> dict[Source, BulkFile]:
    """From Scryfall's list of bulk data."""
    try:
        listed = {each["type"]: each for each in orjson.loads(listing)["data"]}
        return {
            source: BulkFile(
                address.join(URL(listed[name]["jsonl_download_uri"])),
                datetime.fromisoformat(listed[name]["updated_at"]).astimezone(UTC),
            )
            for source, name in _BULK_TYPES.items()
            if source in wanted
        }
    except (ValueError, LookupError, TypeError) as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else "it may be an error page"
        raise Failure(
            f"{address} did not send Scryfall's list of bulk files: {problem}.",
            "Try again later. If it lasts, check JUDGECALL_SCRYFALL_API, or upgrade judgecall.",
        ) from error


def document_link(source: Source, page: str, address: URL) -> URL:
    """The link on one of Wizards' pages to the latest English edition of a document."""
    text = html.unescape(re.sub(r"\\+u002F|\\+/", "/", page, flags=re.IGNORECASE))
    # Embedded JSON may hold a file's bare name beside its address, so the fuller link goes first.
    written = sorted(_LINK.findall(text), key=lambda each: "/" not in each)
    links = [link for each in written if (link := _absolute(each, address))]
    named = [
        link for link in links if recognise(link.name) is source and not _OTHER_LANGUAGE.search(link.name)
    ]
    texts = {link for link in links if link.suffix.lower() == ".txt"}
    if not named and source is Source.RULES and len(texts) == 1:
        return texts.pop()
    if not named:
        raise Failure(
            f"{address} no longer has a link to the {source.label}.",
            "Set the page's new address, or download the file and use `judgecall sync --from DIR`.",
        )
    return max(named, key=lambda link: _date_in(link.name))


def _absolute(link: str, base: URL) -> URL | None:
    try:
        return base.join(URL(link.strip()))
    except ValueError:
        return None


def _date_in(name: str) -> tuple[int, ...]:
    """Of "MagicCompRules 20260925.txt", "MTG_MTR_2026_Feb27_EN.pdf" or "MTG_JAR_5Aug24_EN.pdf"."""
    name = name.lower()
    month = "|".join(_MONTHS)
    if found := re.search(rf"(20\d\d)[_ -]?({month})[a-z]*[_ -]?(\d\d?)", name):
        return int(found[1]), _MONTHS.index(found[2]) + 1, int(found[3])
    if found := re.search(rf"(\d\d?)[_ -]?({month})[a-z]*[_ -]?(?:20)?(\d\d)", name):
        return 2000 + int(found[3]), _MONTHS.index(found[2]) + 1, int(found[1])
    found = re.search(r"(20\d\d)[_ -]?(\d\d)[_ -]?(\d\d)", name)
    return tuple(map(int, found.groups())) if found else ()
