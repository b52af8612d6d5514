"""Scryfall's bulk files, one row at a time."""

import codecs
import gzip
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader
from itertools import filterfalse
from pathlib import Path
from typing import Any, TypeVar

import ijson
import orjson

from bot.cards import Card, Face, Kind, PrintedFace, Printing, Ruling, Translation
from bot.failure import Failure
from bot.mana import colors_of, mana_value, symbols

Row = dict[str, Any]
T = TypeVar("T")

_LONGEST_ROW = 1 << 20
_AGAIN = "Download it again."

_KIND_OF_LAYOUT = {
    "token": Kind.TOKEN,
    "double_faced_token": Kind.TOKEN,
    "emblem": Kind.EMBLEM,
    "art_series": Kind.ART,
    "front_card": Kind.ART,
    "vanguard": Kind.EXTRA,
    "planar": Kind.CASUAL,
    "scheme": Kind.CASUAL,
}
_KIND_OF_TYPE = {"Token": Kind.TOKEN, "Emblem": Kind.EMBLEM, "Dungeon": Kind.CASUAL}
_PLAYTEST_SETS = {"cmb1", "cmb2", "unk"}

_COLLECTORS_SET_TYPES = {"masterpiece", "box", "from_the_vault", "spellbook", "premium_deck", "arsenal"}
# Secret Lair, The List and Mystery Boosters reprint other sets' cards under their own code.
_COLLECTORS_SETS = {"sld", "plst", "plist", "mb1", "mb2"}
_SPECIAL_FRAMES = {"showcase", "extendedart", "inverted", "etched", "shatteredglass"}

# Scryfall's field, to the word that a search has for it.
_FLAGS = {
    "booster": "booster", "digital": "digital", "foil": "foil", "full_art": "full", "highres_image": "hires",
    "nonfoil": "nonfoil", "oversized": "oversized", "promo": "promo", "reprint": "reprint",
    "story_spotlight": "spotlight", "textless": "textless", "variation": "variation",
}  # fmt: skip
_LOOKS = {"border_color": "border", "frame": "frame", "security_stamp": "stamp", "watermark": "watermark"}
_ENOUGH_OF_AN_ID = 13

_MELDS = re.compile(r" named (.+?)(?:, exile|, you may| are attacking).*? meld them into (.+?)\.")


def rows(path: Path, read: Callable[[Row], T], unreadable: Counter[str]) -> Iterator[T]:
    """Each row through `read`. Rows that can't be read are counted under the file's name."""
    any_read = False
    for row in raw_rows(path):
        try:
            value = read(orjson.loads(row) if isinstance(row, bytes) else row)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            unreadable[path.name] += 1
            unended = isinstance(row, bytes) and not row.endswith(b"\n") and len(row) < _LONGEST_ROW
            if any_read and unended and isinstance(error, orjson.JSONDecodeError):
                raise Failure(f"{path.name} is cut off in the middle of a row.", _AGAIN) from error
        else:
            any_read = True
            yield value
    if unreadable[path.name] and not any_read:
        raise Failure(
            f"{path.name} is damaged or not Scryfall's data: no line of it is a row of JSON in UTF-8.", _AGAIN
        )


def raw_rows(path: Path) -> Iterator[bytes | Row]:
    """The lines, unparsed; or the items of one JSON array, which is what Scryfall's older files are."""
    try:
        if path.suffix.lower() == ".gz" and not path.stat().st_size:
            raise EOFError("it is empty")
        with _open(path) as file:
            if file.peek().startswith(codecs.BOM_UTF8):
                file.read(len(codecs.BOM_UTF8))
            if file.peek().lstrip().startswith(b"["):
                yield from ijson.items(file, "item", use_float=True)
            else:
                yield from filterfalse(bytes.isspace, iter(partial(file.readline, _LONGEST_ROW), b""))
    except (gzip.BadGzipFile, EOFError, zlib.error, ijson.JSONError) as error:
        cause = "its array of JSON is not whole" if isinstance(error, ijson.JSONError) else error
        raise Failure(f"{path.name} is damaged or cut off ({cause}).", _AGAIN) from error


def _open(path: Path) -> BufferedReader:
    # A buffer in C splits lines several times faster than gzip's own Python.
    return BufferedReader(gzip.open(path), _LONGEST_ROW) if path.suffix.lower() == ".gz" else path.open("rb")


def is_reversible(row: Row) -> bool:
    return row.get("layout") == "reversible_card"


def oracle_id(row: Row) -> str:
    return _text(row, "oracle_id") or _text(row["card_faces"][0], "oracle_id") or str(row["oracle_id"])


def card(row: Row) -> Card:
    parts = row.get("card_faces") or [row]
    faces = tuple(_face(part, row) for part in parts)
    name, layout = row["name"].strip(), _text(row, "layout") or "normal"
    if is_reversible(row):
        # One card printed on both sides, so each face counts once.
        faces = tuple({face.name: face for face in faces}.values())
        name = " // ".join(face.name for face in faces)
        layout = _text(parts[0], "layout") or "normal"
    formats = row.get("legalities") or {}
    legalities = {key: status.strip() for key, status in formats.items() if status != "not_legal"}
    costs = "".join(face.mana_cost for face in faces)
    meld_parts, meld_result = _meld(row, faces[0])
    return Card(
        oracle_id=oracle_id(row),
        name=name,
        faces=faces,
        layout=layout,
        kind=_kind(row, faces[0], legal_somewhere=bool(legalities)),
        mana_value=float(row.get("cmc") or parts[0].get("cmc") or mana_value(symbols(faces[0].mana_cost))),
        color_identity=colors_of(row.get("color_identity") or costs),
        keywords=tuple(keyword.strip() for keyword in row.get("keywords") or ()),
        legalities=legalities,
        edhrec_rank=int(row.get("edhrec_rank") or 0) or None,
        penny_rank=int(row.get("penny_rank") or 0) or None,
        legalities_known=bool(formats),
        reserved=bool(row.get("reserved")),
        game_changer=bool(row.get("game_changer")),
        meld_parts=meld_parts,
        meld_result=meld_result,
        tokens=_tokens(row),
        produces="".join(letter for letter in "WUBRGC" if letter in (row.get("produced_mana") or ())),
    )


def printing(row: Row) -> Printing:
    parts = [row, *(row.get("card_faces") or ())]
    language = _text(row, "lang") or "en"
    name_keys = ("flavor_name", "printed_name") if language == "en" else ("flavor_name",)
    other_names = tuple(
        dict.fromkeys(_text(part, key) for part in parts for key in name_keys if part.get(key))
    )
    default_rank = _default_rank(row, language, renamed=bool(other_names))
    return Printing(
        oracle_id=oracle_id(row),
        set_code=_text(row, "set").upper(),
        set_name=_text(row, "set_name"),
        number=_text(row, "collector_number"),
        rarity=_text(row, "rarity"),
        released=_text(row, "released_at"),
        artist=_text(row, "artist"),
        url=_text(row, "scryfall_uri"),
        images=_images(parts),
        prices={key: f"{float(price):.2f}" for key, price in (row.get("prices") or {}).items() if price},
        other_names=other_names,
        digital=bool(row.get("digital")),
        default_rank=default_rank,
        language=language,
        promo=bool(row.get("promo")),
        memorabilia=_is_memorabilia(row),
        games=tuple(sorted(map(str, row.get("games") or ()))),
        flavor_texts=tuple(dict.fromkeys(text for part in parts if (text := _text(part, "flavor_text")))),
        illustration="".join(_text(part, "illustration_id") for part in parts)[:_ENOUGH_OF_AN_ID],
        marks=tuple(sorted(set(_marks(row, parts)))),
    )


def set_type(row: Row) -> tuple[str, str]:
    """The row's set, and what kind of product that is. Either may be empty."""
    return _text(row, "set").upper(), _text(row, "set_type")


def translation(row: Row) -> Translation | None:
    """None for a row in English, or one that lacks its printed name."""
    parts, language = row.get("card_faces") or [row], _text(row, "lang") or "en"
    if language == "en" or not any(part.get("printed_name") for part in (row, *parts)):
        return None
    # Some rows give their faces' names only together.
    together = _text(row, "printed_name").split(" // ")
    together = together if len(together) == len(parts) else [""] * len(parts)
    faces = (
        PrintedFace(
            _text(part, "printed_name") or name or part["name"].strip(),
            _text(part, "printed_type_line"),
            _text(part, "printed_text"),
        )
        for part, name in zip(parts, together, strict=True)
    )
    return Translation(
        oracle_id(row),
        language,
        tuple(dict.fromkeys(faces)),
        _text(row, "set").upper(),
        _text(row, "released_at"),
        _images([row, *(row.get("card_faces") or ())]),
    )


def translation_row(printed: Translation) -> Row:
    """The shortest row that `translation` reads as this."""
    faces: list[Row] = [
        {"printed_name": face.name, "printed_type_line": face.type_line, "printed_text": face.text}
        for face in printed.faces
    ]
    for face, image in zip(faces, printed.images, strict=False):
        face["image_uris"] = {"normal": image}
    return {
        "oracle_id": printed.oracle_id,
        "lang": printed.language,
        "set": printed.set_code,
        "released_at": printed.released,
        "card_faces": faces,
    }


def ruling(row: Row) -> Ruling:
    return Ruling(oracle_id(row), _text(row, "source"), _text(row, "published_at"), row["comment"].strip())


def _text(row: Row, key: str) -> str:
    """A field that may be absent or null. One that is not text makes the row unreadable."""
    return str.strip(row.get(key) or "")


def _optional(row: Row, key: str) -> str | None:
    return None if row.get(key) is None else str(row[key])


def _images(parts: list[Row]) -> tuple[str, ...]:
    return tuple(image for part in parts if (image := _text(part.get("image_uris") or {}, "normal")))


def _tokens(row: Row) -> tuple[str, ...]:
    """A token lists itself, beside the cards that make it."""
    made = (_text(part, "name") for part in row.get("all_parts") or () if part.get("component") == "token")
    return tuple(name for name in dict.fromkeys(made) if name != row["name"])


def _marks(row: Row, parts: list[Row]) -> Iterator[str]:
    yield from (f"is:{word}" for key, word in _FLAGS.items() if row.get(key))
    yield from (f"is:{word}" for key in ("finishes", "promo_types") for word in row.get(key) or ())
    yield from (f"{word}:{part[key]}" for part in parts for key, word in _LOOKS.items() if part.get(key))
    yield from (f"frame:{each}" for each in row.get("frame_effects") or [row.get("frame_effect")] if each)
    if (row.get("preview") or {}).get("source") == "Scryfall":
        yield "is:scryfallpreview"


def _face(part: Row, row: Row) -> Face:
    cost = _text(part, "mana_cost")
    colors = part.get("colors")
    if colors is None:
        # Halves that share a side of the card have no colours listed: each has those of its cost.
        colors = () if row.get("colors") == [] else cost or row.get("colors") or ()
    return Face(
        name=part["name"].strip(),
        type_line=_text(part, "type_line"),
        mana_cost=cost,
        oracle_text=_optional(part, "oracle_text"),
        power=_optional(part, "power"),
        toughness=_optional(part, "toughness"),
        loyalty=_optional(part, "loyalty"),
        defense=_optional(part, "defense"),
        colors=colors_of(colors),
        color_indicator=colors_of(part.get("color_indicator") or ()),
        hand_modifier=_optional(part, "hand_modifier"),
        life_modifier=_optional(part, "life_modifier"),
    )


def _meld(row: Row, front: Face) -> tuple[tuple[str, ...], str]:
    """The parts and the result, where this row names all three."""
    related = [(part.get("component"), _text(part, "name")) for part in row.get("all_parts") or ()]
    parts = tuple(sorted({name for component, name in related if component == "meld_part"}))
    result = next((name for component, name in related if component == "meld_result"), "")
    if len(parts) == 2 and front.name in (*parts, result) and result:
        return parts, result
    if " meld them " in (text := front.oracle_text or "") and (melds := _MELDS.search(text)):
        return tuple(sorted((front.name, melds[1]))), melds[2]
    return (), ""


def _kind(row: Row, front: Face, legal_somewhere: bool) -> Kind:
    set_type = _text(row, "set_type")
    # Advertisements, deck lists and minigames have the layout of a token, as The Monarch does.
    if front.type_line == "Card" and set_type in ("memorabilia", "minigame", "funny"):
        return Kind.ART
    if kind := _KIND_OF_LAYOUT.get(_text(row, "layout")) or _KIND_OF_TYPE.get(front.type_line.split(" ")[0]):
        return kind
    if front.name.startswith("A-"):
        return Kind.REBALANCED
    if legal_somewhere:
        return Kind.PLAYABLE
    if "playtest" in (row.get("promo_types") or ()) or row.get("set") in _PLAYTEST_SETS:
        return Kind.EXTRA
    if set_type == "funny" or row.get("border_color") == "silver" or row.get("security_stamp") == "acorn":
        return Kind.JOKE
    if set_type in ("memorabilia", "token", "minigame") or front.type_line == "Card":
        return Kind.EXTRA
    # What is left is not released yet, or lived only in an old video game.
    return Kind.EXTRA if row.get("digital") and set_type != "alchemy" else Kind.PLAYABLE


def _is_memorabilia(row: Row) -> bool:
    return bool(
        row.get("border_color") == "gold" or row.get("oversized") or row.get("set_type") == "memorabilia"
    )


def _default_rank(row: Row, language: str, renamed: bool) -> int:
    collectors = row.get("set_type") in _COLLECTORS_SET_TYPES or row.get("set") in _COLLECTORS_SETS
    special_frame = (
        row.get("border_color") == "borderless"
        or row.get("full_art")
        or row.get("variation")
        or "boosterfun" in (row.get("promo_types") or ())
        or not _SPECIAL_FRAMES.isdisjoint(row.get("frame_effects") or ())
    )
    foil_only = row.get("nonfoil") is False or "nonfoil" not in (row.get("finishes") or ["nonfoil"])
    # Each weight outweighs all those below it together.
    return (
        (128 if language != "en" else 0)
        + (64 if _is_memorabilia(row) else 0)
        + (32 if row.get("digital") else 0)
        + (16 if renamed or row.get("textless") or is_reversible(row) else 0)
        + (8 if row.get("promo") else 0)
        + (4 if collectors else 0)
        + (2 if special_frame else 0)
        + foil_only
    )
