"""Take the set and the collector number out of a name: "1 Opt (XLN) 65", "Opt e:xln", "KLD 195"."""

import re
from dataclasses import dataclass, replace

from bot.answers.context import Context
from bot.decks.lines import without_count
from bot.found import Unknown

_NUMBER = r"[a-z]{0,4}-?\d{1,5}[a-z★*†φ]?(?:/\d+)?"
_FILTER = re.compile(
    r'(?<!\S)(?:(?P<set>s|e|set|edition)|cn|number)[:=] ?(?:"(?P<quoted>[^"]+)"|(?P<bare>\S+))', re.I
)
# Exporters mark foils and add tags after the printing.
_TAGS = re.compile(r"(?: (?:\*\w+\*|\((?:f|foil)\)|foil|\[[^\[\]]*\]|[#^]\D\S*))+$", re.I)
_IN_BRACKETS = re.compile(
    rf"(?P<name>.+?) ?[(\[<](?P<set>[^()\[\]<>]+)[)\]>](?: ?#?(?P<number>{_NUMBER}))?",
    re.I,
)
_ALONE = re.compile(rf"(?P<set>[a-z\d]{{2,6}})(?:[ /:-]+#?|#)(?P<number>{_NUMBER})", re.I)
_CODE_LAST = re.compile(rf"(?P<name>.+?) (?:- )?(?P<set>[A-Za-z\d]{{3,5}})(?: #?(?P<number>{_NUMBER}))?")
_MAY_BE_PLACED = re.compile(r"[\d:=(\[<*|《]| [A-Z]{3,5}$")


@dataclass(frozen=True, slots=True)
class NameInSet:
    name: str
    set: str = ""
    number: str = ""


def read_place(context: Context, asked: NameInSet) -> NameInSet:
    """What was given as an option stands. A text that is a card's name or label is left whole."""
    text = asked.name
    # "liliana isd" has a set only because no card is called so.
    if not _MAY_BE_PLACED.search(text):
        name, _, last = text.rpartition(" ")
        if (
            name
            and len(last) > 2
            and context.library.cards.sets.coded(last)
            and isinstance(context.resolve(text), Unknown)
        ):
            return NameInSet(name, asked.set or last, asked.number)
        return asked
    if _is_name(context, text):
        return asked
    # Japanese lists give both names: 《稲妻/Lightning Bolt》.
    text = re.sub(r"《(?:[^/》]*/)?([^》]*)》", r" \1 ", re.sub(r"(?i)^sb: ?", "", text)).strip()
    read = NameInSet(*map(str.strip, text.split("|")[:3])) if "|" in text else _read(context, text)
    return NameInSet(read.name, asked.set or read.set, asked.number or read.number)


def _is_name(context: Context, text: str) -> bool:
    names = context.catalog.names
    return bool(context.aliased(text) or names.is_spelling(text) or names.foreign(text))


def _read(context: Context, text: str) -> NameInSet:
    sets = context.library.cards.sets
    if (alone := _ALONE.fullmatch(text)) and sets.coded(alone["set"]):
        return NameInSet("", alone["set"], alone["number"])
    place = NameInSet(" ".join(_FILTER.sub("", text).split()))
    for term in _FILTER.finditer(text):
        value = term["quoted"] or term["bare"]
        place = replace(place, set=value) if term["set"] else replace(place, number=value)
    for name in dict.fromkeys((place.name, _TAGS.sub("", place.name))):
        if (found := _IN_BRACKETS.fullmatch(name)) and (
            sets.coded(found["set"])
            or found["set"].isupper()
            or (len(found["set"]) > 4 and sets.find(found["set"]))
        ):
            place = NameInSet(found["name"], found["set"], found["number"] or "")
            break
        # Without brackets, "war" and "one" are words.
        if (found := _CODE_LAST.fullmatch(name)) and sets.coded(found["set"]):
            is_code = (found["set"].isupper() and not name.isupper()) or not found["set"].isalpha()
            if is_code or found["number"]:
                place = NameInSet(found["name"], found["set"], found["number"] or "")
                break
    else:
        place = replace(place, name=_TAGS.sub("", place.name))
    return place if _is_name(context, place.name) else replace(place, name=without_count(place.name)[1])
