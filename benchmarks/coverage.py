"""How much the reader understands, how often ordinary boards warn, and whether any card crashes.

With "spells", "statics" or "triggers" as argument, prints what is not understood, most played first.
With "all", looks for crashes with every card and not only the most played, which takes some minutes.
"""

import random
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from rich.console import Console
from rich.table import Table

from benchmarks.asking import synced_library
from bot.calculators import (
    combat,
    cost,
    crew,
    energy,
    evolve,
    extort,
    fabricate,
    replacement,
    size,
    triggers,
    verdicts,
)
from bot.calculators.board.entry import Entry
from bot.calculators.oracle import read, script_of
from bot.calculators.oracle.abilities import (
    Activated,
    Beside,
    Event,
    Keyword,
    Replacement,
    Spell,
    Trigger,
    Unread,
)
from bot.calculators.oracle.templating import lines
from bot.calculators.oracle.terms import UNCLEAR, UNREAD_AMOUNT, Filter
from bot.calculators.oracle.walking import parts
from bot.calculators.working import Problem
from bot.cards import Card, Face, Kind
from bot.found import Found

MOST_PLAYED = 3000
BOARDS = 2000
# These two go by the words alone, so that the reader doesn't pick what it is judged on.
TARGET = re.compile(r"(?<!new )(?<!the )(?<!single )(?<!each )(?<!that )(?<!this )\b[Tt]arget\b(?! beyond)")
REMOVAL = re.compile(
    r"\b(?:[Dd]estroy|[Cc]ounter target|fights?|sacrifices)\b"
    r"|[Ee]xile (?:up to \w+ |X |another )?(?:target|all|each)"
    r"(?![^.]*\b(?:cards?|graveyards?)\b)|damage [^.]*"
    r"(?:any target|creature|planeswalker)|gets? [+-]\w/-[1-9X]"
    r"|[Rr]eturn (?![^.]*graveyard)[^.]*owners?'s? hand"
)


def is_unsure(part):
    return (
        isinstance(part, Unread)
        or part in (UNCLEAR, UNREAD_AMOUNT)
        or (isinstance(part, Filter) and part.unsure)
        or (isinstance(part, Replacement) and part.change is None)
    )


def is_understood(abilities):
    return not any(map(is_unsure, parts(tuple(abilities))))


def steps(ability):
    return list(script_of(ability).steps)


def reads_its_targets(face):
    """As many as it prints, outside quotation marks, and each description whole."""
    (spell,) = (each for each in read(face) if isinstance(each.effect, Spell))
    targets = [target for mode in script_of(spell).modes for target in mode.targets]
    printed = len(TARGET.findall(re.sub(r'"[^"]*"', "", spell.effect.words)))
    return len(targets) >= printed and is_understood(targets)


def shares(cards):
    faces = [face for card in cards for face in card.faces if face.oracle_text is not None]
    texts = {face: " ".join(text for _, text in lines(face)) for face in faces}
    spells = [face for face in faces if any(isinstance(each.effect, Spell) for each in read(face))]
    aimed = [face for face in spells if TARGET.search(re.sub(r'"[^"]*"', "", texts[face]))]
    removal = [face for face in spells if REMOVAL.search(texts[face])]
    permanents = [face for face in faces if not re.search("Instant|Sorcery", face.type_line)]
    yield "spells whose targets are read", sum(map(reads_its_targets, aimed)), len(aimed)
    whole = (
        is_understood([*read(face), *(s for each in read(face) for s in steps(each))]) for face in removal
    )
    yield "removal and counterspells read whole", sum(whole), len(removal)
    static = (
        [each for each in read(face) if not isinstance(each.effect, Trigger | Activated)]
        for face in permanents
    )
    yield "permanents whose static abilities are all read", sum(map(is_understood, static)), len(permanents)
    triggering = [each for face in permanents for each in read(face) if isinstance(each.effect, Trigger)]
    yield (
        "triggers whose effect is read",
        sum(is_understood(steps(each)) for each in triggering),
        len(triggering),
    )
    worded = [face for face in faces if texts[face]]
    yield "faces with text that come to something", sum(bool(read(face)) for face in worded), len(worded)
    crews = [
        (face, int(n))
        for face in faces
        for n in re.findall(r"^(?:Crew|Saddle) (\d+)", face.oracle_text, re.M)
    ]
    found = (
        any(isinstance(e.effect, Keyword) and e.effect.number == n for e in read(face)) for face, n in crews
    )
    yield "crew and saddle costs read", sum(found), len(crews)


def entry(card, face=None, **notes):
    return Entry(face or card.front, named=Found(card, typed=card.front.name), **notes)


def invented(name, type_line, text="", size=(None, None)):
    return entry(Card(name, name, (Face(name, type_line, "{1}{G}", text, *size),)))


def warnings(cards, rng):
    """Ordinary boards: much played creatures, a much played removal spell, and three bystanders."""
    # A player would note what a card copies, or what was chosen for it.
    known = [
        c
        for c in cards
        if c.front.oracle_text is not None and not re.search("a copy of an|the chosen", c.front.oracle_text)
    ]
    creatures = [
        c
        for c in known
        if "Creature" in c.front.type_line
        and re.fullmatch(r"\d+/[1-9]\d*", f"{c.front.power}/{c.front.toughness}")
    ]
    spells = [c for c in known if re.search("Instant|Sorcery", c.front.type_line)]
    removal = [
        c
        for c in spells
        if REMOVAL.search(c.front.oracle_text) and "ounter target" not in c.front.oracle_text
    ]
    counters = [c for c in spells if "Counter target" in c.front.oracle_text]
    lands = [c for c in known if "Land" in c.front.type_line]
    others = [c for c in known if c not in spells and "Aura" not in c.front.type_line]

    def one(pool):
        return entry(rng.choice(pool))

    def board():
        pools = (others, others, others, lands)
        return [replace(one(pool), theirs=rng.random() < 0.5) for pool in pools]

    questions = {
        "removal": lambda: verdicts.removal(one(removal), [one(creatures)], board(), 3),
        "target": lambda: verdicts.target(one(removal), one(creatures), board(), 3),
        "counter": lambda: verdicts.counter(one(counters), one(creatures + spells), board(), 3),
        "block": lambda: verdicts.block([one(creatures)], [one(creatures)], board()),
        "layers": lambda: verdicts.layers(one(creatures), board()),
        "cost": lambda: cost.cost(one(creatures + removal), board(), 3, 0, False, 0),
        "combat": lambda: combat.combat([one(creatures)], [one(creatures)], board()),
    }
    for name, ask in questions.items():
        counts, doubts = Counter(), Counter()
        for _ in range(BOARDS):
            try:
                working = ask()
                counts["warned"] += bool(working.doubts)
                doubts.update({(doubt.card, doubt.text) for doubt in working.doubts})
            except Problem:
                counts["asked"] += 1
        yield name, counts, doubts


def every_calculator(card, face):
    """The card in each place of each calculator, as functions to call."""
    it = entry(card, face)
    bear = invented("Cub", "Creature — Bear", size=("2", "2"))
    dart = invented("Dart", "Instant", "Dart deals 2 damage to any target.")
    rig = invented("Rig", "Artifact Creature — Vehicle", "Crew 2\nFabricate 1\nExtort", ("3", "3"))
    wearing = replace(bear, attached=(it,))
    return (
        lambda: crew.crew([rig], [it, bear]),
        lambda: energy.energy(5, it, None, []),
        lambda: energy.energy(5, 2, it, [it]),
        lambda: size.size(bear, [it], 1),
        lambda: combat.combat([it], [bear], []),
        lambda: combat.combat([wearing], [replace(it)], []),
        lambda: cost.cost(it, [bear], 1, 0, False, 0),
        lambda: cost.cost(bear, [it], None, 0, False, 0),
        lambda: replacement.counters(2, [it]),
        lambda: replacement.tokens(2, [it]),
        lambda: replacement.damage(2, [it]),
        lambda: fabricate.fabricate(rig, [it]),
        lambda: evolve.evolve(replace(bear, named=None), [it], []),
        lambda: extort.extort([it, rig], 1, None),
        lambda: triggers.triggers(Event.ENTERS, it, []),
        lambda: verdicts.removal(it, [bear], [rig], 2),
        lambda: verdicts.removal(dart, [it, bear], []),
        lambda: verdicts.removal(dart, [bear], [], None, it),
        lambda: verdicts.target(it, bear, []),
        lambda: verdicts.counter(it, dart, [], 2),
        lambda: verdicts.block([it], [wearing], []),
        lambda: verdicts.layers(it, [bear]),
    )


def crashes(cards):
    for card in cards:
        for run in (run for face in card.faces for run in every_calculator(card, face)):
            try:
                with suppress(Problem):
                    run()
            except Exception as error:
                yield f"{card.name}: {error!r}"


def unread(cards, kind):
    wanted = {"spells": Spell, "triggers": Trigger}.get(kind)
    for card in cards:
        for ability in (ability for face in card.faces for ability in read(face)):
            found = (
                steps(ability)
                if wanted and isinstance(ability.effect, wanted)
                else ()
                if wanted
                else [ability]
            )
            texts = (
                each.text
                for each in found
                if not isinstance(each.effect, Beside | Trigger) and not is_understood([each])
            )
            yield from (f"{card.name}: {text}" for text in dict.fromkeys(texts))


def main():
    library = synced_library()
    playable = [card for card in library.cards if card.kind is Kind.PLAYABLE]
    playable.sort(key=lambda card: card.edhrec_rank or sys.maxsize)
    played = playable[:MOST_PLAYED]
    if (kind := "".join(sys.argv[1:])) not in ("", "all"):
        print("\n".join(unread(played, kind)) or "Nothing is unread.")
        return
    table = Table("", f"the {MOST_PLAYED:,} most played", f"all {len(playable):,}")
    for (name, *top), (_, *every) in zip(shares(played), shares(playable), strict=True):
        table.add_row(name, *(f"{part:,} of {whole:,} ({part / whole:.1%})" for part, whole in (top, every)))
    Console().print(table)
    table = Table(f"{BOARDS:,} random boards of", "warn", "ask")
    for name, counts, _ in warnings(played, random.Random(1)):
        table.add_row(name, *(f"{counts[key] / BOARDS:.1%}" for key in ("warned", "asked")))
    Console().print(table)
    failures = list(crashes(library.cards if sys.argv[1:] else played))
    print(f"Crashes with each card in every calculator: {len(failures)}.", *failures[:20], sep="\n")


if __name__ == "__main__":
    main()
