"""A list in any form, told by its content."""

import csv
import io
import re
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from bot.cards import Kind
from bot.decks.lines import read_lines
from bot.decks.listing import (
    MOST_BYTES,
    MOST_LINES,
    TOO_LARGE,
    BadList,
    DeckZone,
    Find,
    ListedCard,
    Listing,
    zone_called,
)
from bot.text import fold, straighten

_NAMES = ("name", "card name", "card")
_COUNTS = ("quantity", "count", "qty", "amount")
_SECTIONS = ("section", "board", "zone", "sideboarded", "sideboard", "category")
_HEADER_WITHIN = 5
_MOST_PASTED = 20_000  # characters on one line


def read_list(text: str, find: Find) -> Listing:
    """Raises `BadList`."""
    text = text.strip("\ufeff")
    rows = text.splitlines()
    if len(text) > MOST_BYTES or len(rows) > MOST_LINES:
        raise BadList(TOO_LARGE)
    if re.match(r"\s*<[?!a-zA-Z]", text):
        listing = _from_xml(text.strip(), find)
    elif max(map(len, rows), default=0) > _MOST_PASTED:
        raise BadList(f"A line can be at most {_MOST_PASTED:,} characters long.")
    else:
        listing = _from_csv(rows, find) or read_lines(straighten(text), find)
    if len(listing.entries) > MOST_LINES:
        raise BadList(TOO_LARGE)
    listing.entries = [
        replace(each, zone=DeckZone.OUT)
        if each.card and each.card.kind in (Kind.TOKEN, Kind.EMBLEM)
        else each
        for each in listing.entries
    ]
    return listing


def _add(listing: Listing, count: str, name: str, zone: DeckZone, line: int, find: Find) -> None:
    count = count.removesuffix(".0")  # as a spreadsheet may save it
    if not (name and re.fullmatch(r"\d{1,4}", count)):
        listing.unread.append((line, f"{count} {name}".strip()))
    elif int(count):
        listing.entries.append(ListedCard(int(count), name, find(name), zone, line))


def _from_xml(text: str, find: Find) -> Listing:
    try:
        root = fromstring(text, forbid_dtd=True)
    except DefusedXmlException as error:
        raise BadList("That XML declares a document type or entities, which no decklist needs.") from error
    except (ParseError, ValueError) as error:
        raise BadList("That XML is damaged or cut off. Export it again.") from error
    listing = Listing(has_headings=True)
    cards = [(parent, each) for parent in root.iter() for each in parent if _tag(each) in ("card", "cards")]
    if len(cards) > MOST_LINES:
        raise BadList(TOO_LARGE)
    for number, (parent, card) in enumerate(cards, 1):
        zones, facts = (
            {key.lower(): value.strip() for key, value in each.items()} for each in (parent, card)
        )
        in_side = facts.get("sideboard", "").lower() == "true"
        zone = DeckZone.SIDE if in_side else zone_called(zones.get("name", "")) or DeckZone.MAIN
        _add(
            listing,
            facts.get("quantity") or facts.get("number", ""),
            facts.get("name", ""),
            zone,
            number,
            find,
        )
    return listing


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _from_csv(rows: list[str], find: Find) -> Listing | None:
    """None unless one of its first rows is a header."""
    filled = [at for at, row in enumerate(rows) if row.strip(" ,;\t")][:_HEADER_WITHIN]
    for at, separator in ((at, each) for at in filled for each in ",;\t"):
        header = [fold(cell) for cell in rows[at].split(separator)]
        name, count, section = (
            next((header.index(each) for each in names if each in header), None)
            for names in (_NAMES, _COUNTS, _SECTIONS)
        )
        if name is None or count is None:
            continue
        listing = Listing(has_headings=True)
        reader = csv.reader(
            io.StringIO("\n".join(rows[at + 1 :])), delimiter=separator, skipinitialspace=True
        )
        try:
            for row in (row for row in reader if "".join(row).strip()):
                cells = [cell.strip() for cell in row] + [""] * len(header)
                said = "" if section is None else cells[section]
                zone = (
                    DeckZone.SIDE if said.lower() in ("yes", "true") else zone_called(said) or DeckZone.MAIN
                )
                # Deckbox files tokens under "Extras", and some have a card's name.
                zone = DeckZone.OUT if any(cell.startswith("Extras:") for cell in cells) else zone
                _add(listing, cells[count], cells[name], zone, at + 1 + reader.line_num, find)
        except csv.Error as error:
            raise BadList("That CSV has a quotation mark that is never closed.") from error
        return listing
    return None
