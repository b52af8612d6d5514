"""Tell a card's lines apart: keywords, triggers, activated and static abilities, and a spell's own."""

import re
from dataclasses import replace
from functools import lru_cache

from bot.calculators.oracle.abilities import (
    EVERY_TOPIC,
    Ability,
    Activated,
    Beside,
    Event,
    Keyword,
    OtherCrew,
    SetColors,
    SetSize,
    SetTypes,
    Spell,
    Topic,
    Trigger,
    Unread,
    under,
)
from bot.calculators.oracle.energy import read_energy
from bot.calculators.oracle.keywords import early_meaning, meaning, read_keyword, split_keywords
from bot.calculators.oracle.paragraphs import Paragraph, sentences
from bot.calculators.oracle.templating import lines
from bot.calculators.oracle.terms import (
    ANYTHING,
    SELF,
    UNCLEAR,
    Amount,
    Compare,
    Condition,
    Happened,
    Is,
    Joined,
    Limit,
    status,
)
from bot.calculators.oracle.triggers import read_trigger, split_trigger
from bot.cards import Face

_LABEL = re.compile(r'(?!When|At |Choose|\+)([^.:"—•{]{1,45}) — (?=\S)')
_ACTIVATED = re.compile(r'([^."]*): (.+)', re.S)
_ANIMATES = re.compile(r"(?:Vehicle|~).* becomes? (?:an )?artifact creature|becomes saddled")
_DICE = re.compile(r"\d+(?:[—-]\d+|\+)? \| ")
# The lines of an instant or a sorcery that work while it is cast, or waits on the stack.
_ON_THE_STACK = re.compile(
    r"^(?:If [^,]*, |During [^,]*, )?~ (?:costs|can't be countered\.)|^As an additional cost|^Cast ~ only"
    r"|(?:rather than pay ~'s|cast ~ without paying its) mana cost|^You may cast ~|^If ~ would be put"
)
_LABELS: dict[str, Condition] = {
    "Max speed": Happened("max speed", "you have max speed"),
    "Solved": Is(SELF, (status("solved"),)),
    "∞": UNCLEAR,
}


@lru_cache(maxsize=4096)
def read(face: Face) -> tuple[Ability, ...]:
    if face.oracle_text is None:
        return (Ability(Unread(EVERY_TOPIC), ANYTHING, text="The library lacks this card's text."),)
    if re.search(r"\b(?:Instant|Sorcery)\b", face.type_line):
        return tuple(_read_spell(lines(face)))
    abilities: list[Ability] = []
    # What holds from here on: a leveler's level, a Class's level, or that a Room's door is unlocked.
    stage: Condition | None = UNCLEAR if "Room" in face.type_line else None
    for words, text in _with_modes(lines(face)):
        if reached := _stage(words):
            stage, words = reached, words.partition(" | ")[2]
            if "Spacecraft" in face.type_line and face.power and text == _last_stage(face):
                abilities.append(Ability(SetTypes(types=frozenset({"creature"})), SELF, (stage,), text))
        found = list(read_line(words, text))
        # A line that is neither a sentence nor a known keyword may itself begin a stage.
        unknown = any(isinstance(each.effect, Unread) for each in found) and not words.endswith((".", '"'))
        abilities += found if unknown else under(stage, found)
    return tuple(abilities)


@lru_cache(maxsize=512)
def implied(keyword: Keyword) -> tuple[Ability, ...]:
    """The abilities that a keyword stands for."""
    detail = max(keyword.number, 0) or (f"for {keyword.detail}" if keyword.name == "affinity" else "")
    text = f"{keyword.name.capitalize()} {detail}".strip()
    return tuple(ability for line in meaning(keyword).splitlines() for ability in read_line(line, text))


def _with_modes(found: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Modes, and the results of a die, belong to the ability above them."""
    joined: list[tuple[str, str]] = []
    for words, text in found:
        if joined and (words.startswith("•") or (_DICE.match(words) and "oll " in joined[-1][0])):
            words, text = (
                f"{before}\n{line}" for before, line in zip(joined.pop(), (words, text), strict=True)
            )
        joined.append((words, text))
    return joined


def _read_spell(found: list[tuple[str, str]]) -> list[Ability]:
    abilities: list[Ability] = []
    script = []
    for words, text in found:
        plain = _LABEL.sub("", words, count=1) if _LABEL.match(words) else words
        apart = split_trigger(plain) and re.match(
            r"When(?:ever)? [^,]*~|When(?:ever)? [^,]*, [^.]*~ from", plain
        )
        if (
            apart
            or _keywords(plain)
            or _ON_THE_STACK.search(plain)
            or (_ACTIVATED.match(plain) and plain[0] == "{")
        ):
            abilities += read_line(words, text)
        elif plain.endswith((".", '"', "—")):
            script.append((plain, text))
            abilities += (replace(each, text=text) for each in read_energy(plain))
            if re.search(r"\bto cast\b|\bcountered\b|~'s mana cost|additional cost|~ can't", plain):
                abilities += _on_the_stack(plain, text)
        else:
            abilities.append(Ability(Unread(), text=text))
    if script:
        steps, texts = zip(*script, strict=True)
        abilities.append(Ability(Spell("\n".join(steps)), text="\n".join(texts)))
    return abilities


def _on_the_stack(words: str, text: str) -> list[Ability]:
    """A sentence about casting or countering that is not a step of the spell, or is not understood."""
    found = []
    for sentence in sentences(words):
        for each in Paragraph(resolves=True).read(sentence, text).abilities:
            unclear = isinstance(each.effect, Unread) or any(part.unsure for part in each.whom)
            if unclear and re.search(
                r"(?:less|more) to cast|costs? \{|(?:be|can't \w+) countered|~ can't|additional cost",
                sentence,
            ):
                found.append(Ability(Unread(Topic.COST | Topic.COUNTERING), text=text))
            elif each.whom is SELF and "can't be countered" in sentence:
                found.append(each)
    return found


def _stage(line: str) -> Condition | None:
    def at_least(measure: str, least: str) -> Condition:
        return Compare(Amount(1, measure, SELF), Limit(">=", Amount(int(least))))

    if level := re.fullmatch(r"LEVEL (\d+)(?:-(\d+)|\+)", line):
        reached = at_least("level counter", level[1])
        below = Compare(Amount(1, "level counter", SELF), Limit("<=", Amount(int(level[2] or 0))))
        return Joined((reached, below)) if level[2] else reached
    if station := re.match(r"(?:STATION )?(\d+)\+(?: \| |$)", line):
        return at_least("charge counter", station[1])
    level = re.search(r": Level (\d)$", line)
    return at_least("level", level[1]) if level else None


def _last_stage(face: Face) -> str:
    return [text for words, text in lines(face) if _stage(words)][-1]


@lru_cache(maxsize=4096)
def read_line(words: str, text: str) -> tuple[Ability, ...]:
    """One ability of a permanent: printed, granted in quotes, or what a keyword stands for."""
    if not words:
        return ()
    if keywords := _keywords(words):
        abilities = [Ability(keyword, text=text) for keyword in keywords]
        for keyword in keywords:
            abilities += read_line(early_meaning(keyword), keyword.name.capitalize())
        return (*abilities, *(replace(each, text=text) for each in read_energy(words)))
    if label := _LABEL.match(words):
        rest = words[label.end() :]
        if re.fullmatch(r"[IVX, ]+", label[1]):
            chapter = Ability(Trigger(Event.OTHER, rest), text=text)
            return (*(replace(each, text=text) for each in read_energy(rest)), chapter)
        if label[1] == "To solve":
            return (Ability(Beside(), text=text),)
        once = " Activate only once." if label[1] in ("Exhaust", "Power-up") else ""
        return tuple(under(_LABELS.get(label[1]), list(read_line(rest + once, text))))
    extras = [*read_energy(words), *_other_crew(words)]
    return (*(replace(each, text=text) for each in extras), *_read_ability(words, text))


def _keywords(words: str) -> list[Keyword]:
    first = words.partition(". ")[0].removesuffix(".")
    if (whole := read_keyword(first)) and (
        "—" in first or whole[0].name in ("enchant", "partner", "equip", "craft")
    ):
        return whole
    found = [read_keyword(item) for item in split_keywords(first)]
    return [each for item in found for each in item] if all(found) else []


def _read_ability(words: str, text: str) -> list[Ability]:
    if size := re.fullmatch(r"(\d+)/(\d+)", words):
        return [Ability(SetSize(Amount(int(size[1])), Amount(int(size[2]))), text=text)]
    if trigger := split_trigger(words):
        return read_trigger(*trigger, text)
    if activated := _ACTIVATED.fullmatch(words):
        return [Ability(Activated(activated[1], activated[2]), text=text)]
    if "\n" in words:
        # One of these was chosen as it entered.
        options = zip(words.split("\n"), text.split("\n"), strict=False)
        (first, _), *modes = options
        chosen = [each for mode, quote in modes for each in read_line(mode.removeprefix("• "), quote)]
        return [*read_line(first, text), *under(UNCLEAR, chosen)]
    if not words.endswith((".", '"')):
        known = [Ability(each, text=text) for item in split_keywords(words) for each in read_keyword(item)]
        return [*known, Ability(Unread(), ANYTHING, text=text)]
    return _read_static(words, text)


def _read_static(words: str, text: str) -> list[Ability]:
    if words.startswith("If ~ would enter, "):
        return [Ability(Beside(), text=text)]  # what is listed has entered
    found = sentences(words)
    # A trigger may follow in the same paragraph.
    at = next(
        (at for at, each in enumerate(found) if at and split_trigger(each) and "you do," not in each),
        len(found),
    )
    abilities = Paragraph(SELF).read(". ".join(found[:at]) if at < len(found) else words, text).abilities
    later = read_line(". ".join(found[at:]) + ".", text) if at < len(found) else ()
    return [*(replace(each, defining=True) if _defines(each) else each for each in abilities), *later]


def _defines(ability: Ability) -> bool:
    if ability.whom is not SELF or ability.conditions:
        return False
    return isinstance(ability.effect, SetSize | SetColors) or (
        isinstance(ability.effect, SetTypes) and not ability.effect.types
    )


def _other_crew(line: str) -> list[Ability]:
    found = _ANIMATES.search(line)
    return [Ability(OtherCrew(), SELF if found[0].startswith("~") else ANYTHING)] if found else []
