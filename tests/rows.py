"""Invented rows in Scryfall's format, for tests that need a library of their own."""

import json

from bot.library import Library
from bot.resources import DATA
from bot.sync import sources
from bot.sync.build import build
from bot.sync.sources import Source


def card_row(name, type_line="Creature — Bear", text="", size=None, **fields):
    """`card_row("Tin Ox", "Artifact Creature — Ox", "Trample", "2/4", mana_cost="{3}")`."""
    row = {
        "object": "card",
        "oracle_id": f"id-{name}-{type_line}",
        "name": name,
        "lang": "en",
        "layout": "normal",
        "type_line": type_line,
        "oracle_text": text,
        "legalities": {"vintage": "legal"},
        "set": "tst",
        "set_name": "Test Set",
        "collector_number": "1",
        "released_at": "2020-01-01",
    }
    if size:
        row["power"], row["toughness"] = size.split("/")
    return row | fields


def ruling_row(card, comment, date="2020-01-01"):
    return {
        "object": "ruling",
        "oracle_id": card["oracle_id"],
        "source": "wotc",
        "published_at": date,
        "comment": comment,
    }


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def library_of(
    folder, *cards, printings=(), rulings=(), translations=(), rules=None, previous_rules=None, notes=()
):
    rows = {Source.PRINTINGS: printings, Source.RULINGS: rulings, Source.TRANSLATIONS: translations}
    rows = {Source.CARDS: cards} | {source: each for source, each in rows.items() if each}
    files = {source: write_rows(folder / source.removesuffix(".gz"), each) for source, each in rows.items()}
    files[Source.RULES] = rules or sources.find(DATA / "sample").files[Source.RULES]
    build(sources.Sources(files, previous_rules, tuple(notes)), folder / "library.db")
    return Library.open(folder / "library.db")


def printed_row(card, language, name, text="", **fields):
    """That card's row in `all_cards`. Give a card with faces a list of names."""
    row = card | {"lang": language} | fields
    if isinstance(name, str):
        return row | {"printed_name": name, "printed_text": text}
    faces = [face | {"printed_name": each} for face, each in zip(card["card_faces"], name, strict=True)]
    return row | {"card_faces": faces}
