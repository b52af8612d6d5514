"""Bring the handbook's files up to a new edition: renumber what moved, and seal what has been checked."""

import re
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from bot.handbook.entries import files
from bot.handbook.seals import PENDING, SEALS, LoadedTexts, Seal, read_seals, write_seals

# In an entry, and in an example post.
_RULES = re.compile(r'(?:(?<=\nrules = )|(?<="rules": ))\[[^\]]*\]')
_QUOTED = re.compile(r'"([^"]+)"')


@dataclass(frozen=True, slots=True)
class Outdated:
    number: str  # as the files have it
    now: str  # empty where the rule is gone
    statements: tuple[str, ...]


def outdated(edition: LoadedTexts, folder: Path) -> list[Outdated]:
    """The rules whose statements are withheld: reworded, gone, or never sealed."""
    standings = edition.standings(read_seals(folder / SEALS.name))
    resting: dict[str, list[str]] = {}
    for path in files(folder):
        for row in tomllib.loads(path.read_text("utf-8"))["entry"]:
            for number in row["rules"] if row.get("says") else ():
                resting.setdefault(number, []).append(row["says"])
    return [
        Outdated(number, standings[number].number if number in standings else "", tuple(statements))
        for number, statements in sorted(resting.items())
        if number not in standings or standings[number].reworded
    ]


def _cited(texts: Iterable[str]) -> set[str]:
    return {each for text in texts for line in _RULES.findall(text) for each in _QUOTED.findall(line)}


def _real_seals(folder: Path) -> dict[str, Seal]:
    return {each: seal for each, seal in read_seals(folder / SEALS.name).items() if seal.digest != PENDING}


def mark_pending(sample: LoadedTexts, folder: Path) -> list[str]:
    """Note each newly cited rule, so that its entries show on the sample. Returns all that are pending."""
    seals = _real_seals(folder)
    for number in _cited(path.read_text("utf-8") for path in files(folder)) - seals.keys():
        known = sample.seal(number)
        seals[number] = Seal(number, known.heading if known else "?", "", PENDING)
    write_seals(folder / SEALS.name, seals.values())
    return sorted(number for number, each in seals.items() if each.digest == PENDING)


def seal(edition: LoadedTexts, folder: Path, others: Collection[Path], checked: Collection[str]) -> None:
    """`checked` has the edition's numbers. A rule that no file cited before is taken as checked."""
    old = _real_seals(folder)
    standings = edition.standings(old)
    moves = {number: standing.number for number, standing in standings.items()}
    texts = {path: path.read_text("utf-8") for path in (*files(folder), *others)}
    seals = {}
    for number in sorted(_cited(texts.values()), key=lambda each: (each in standings, each)):
        fresh = edition.seal(moves.get(number, number))
        if number in old and number not in standings and number not in checked:
            raise LookupError(f"{number} is gone. Cite another rule in its place, or name it as checked.")
        if not fresh:
            raise LookupError(f"{number} is no rule of the loaded edition.")
        stale = number in standings and standings[number].reworded and fresh.number not in checked
        seals[fresh.number] = replace(fresh, digest=old[number].digest) if stale else fresh

    def renumbered(line: re.Match[str]) -> str:
        return _QUOTED.sub(lambda each: f'"{moves.get(each[1], each[1])}"', line[0])

    for path, text in texts.items():
        if (new := _RULES.sub(renumbered, text)) != text:
            path.write_text(new, "utf-8")
    write_seals(folder / SEALS.name, seals.values())
