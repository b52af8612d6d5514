"""The tokens that a card makes: those that Scryfall lists, and those that its text describes."""

import re
from dataclasses import dataclass

from bot.cards import Card, Kind
from bot.library.cards import Cards
from bot.mana import COLOR_NAMES

# Up to the end of its sentence, but for one that ends inside an ability that the token has.
_MADE = re.compile(
    r'\b[Cc]reates? ((?:[^."\n]|"[^"\n]*[^."\n]")*?\btokens?\b(?:[^."\n)]|"[^"\n]*[^."\n]")*(?:"[^"\n]*")?)'
)
_ADDED = re.compile(r"\bplus ((?:that many|an additional|an?) [^.]*?\btokens?\b[^.]*)")
_EMBLEM = re.compile(r'\ban emblem with "[^"]*"')
_INNER_QUOTES = re.compile(r"(?<= with )'([^\"\n]*\.)'\"")
_AMASS = re.compile(r"\b[Aa]mass(?:es)? (?:[A-Z]\w+ )?[\dX]+")
_NAME = re.compile(r"\b(?:[A-Z][\w'-]+ )*[A-Z][\w'-]+")


@dataclass(frozen=True, slots=True)
class Made:
    described: list[str]  # in the card's own words
    tokens: list[Card]


def makes_tokens(card: Card) -> bool:
    return card.kind is not Kind.TOKEN and bool(card.tokens or _described(card))


def tokens_made(cards: Cards, card: Card) -> Made:
    described = _described(card)
    parts = [
        part for phrase in described for part in re.split(r"(?<=token)s?,? (?:and|or) |, (?=an? )", phrase)
    ]
    found = [token for part in parts for name in _NAME.findall(part) for token in _fitting(cards, name, part)]
    for name in card.tokens:
        if all(token.name != name for token in found):
            namesakes = _named(cards, name)
            found += namesakes if len(namesakes) == 1 else ()
    return Made(described, list(dict.fromkeys(found)))


def _described(card: Card) -> list[str]:
    text = "\n".join(face.oracle_text or "" for face in card.faces)
    if "token" not in text and "emblem" not in text:
        return [
            f"an Army token, if you have none ({each[0].lower()}{each[1:]})" for each in _AMASS.findall(text)
        ]
    lines = _INNER_QUOTES.sub(r'"\1"', text).split("\n")
    found = (
        phrase.removesuffix(" first").removesuffix(" are created instead")
        for line in lines
        # What only changes others' tokens makes none, unless it adds some.
        for phrase in (_ADDED if "would" in line and "instead" in line else _MADE).findall(line)
        + _EMBLEM.findall(line)
    )
    # One that an ability in quotation marks makes ends where that ability does.
    return list(dict.fromkeys(each.rpartition('"')[0] if each.count('"') % 2 else each for each in found))


def _named(cards: Cards, name: str) -> list[Card]:
    return [each for each in cards.all_named(name) if each.kind is Kind.TOKEN]


def _fitting(cards: Cards, name: str, phrase: str) -> list[Card]:
    """The token of that name whose size, colours and keywords are as described. No near miss is taken."""
    before, _, after = phrase.partition("token")
    size = re.search(r"\b[\dX]+/[\dX]+\b", before)
    colors = {letter for letter, word in COLOR_NAMES.items() if re.search(rf"\b{word}\b", before)}

    def fits(token: Card) -> bool:
        face = token.front
        if not size:
            return face.power is None and "copy" not in phrase and "copies" not in phrase
        has_abilities = bool(re.match(r"s?(?: named [^,]+?)? with ", after))
        return (
            f"{face.power}/{face.toughness}" == size[0].replace("X", "*")
            and set(face.colors) == colors
            and all(
                (kind in face.type_line) == (kind.lower() in before) for kind in ("Artifact", "Enchantment")
            )
            and bool(face.oracle_text) == has_abilities
            and all(keyword.lower() in after.lower() for keyword in token.keywords)
        )

    return list(filter(fits, _named(cards, name)))[:1]
