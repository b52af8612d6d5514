"""The energy that one ability gives and costs."""

import re

from bot.calculators.oracle.abilities import Ability, Energy, Topic, Unread, Varies
from bot.calculators.oracle.terms import SELF
from bot.calculators.oracle.triggers import read_event, split_trigger
from bot.calculators.oracle.words import NUMBER, number

_AMOUNT = (
    rf"(?:(?P<word>{NUMBER}) \{{E\}}|(?P<symbols>(?:\{{E\}})+)(?P<each> for each)?"
    r"|(?P<any>any amount of|one or more|X) \{E\}|(?:an amount of|that many|that much|twice that many) \{E\})"
)
_GAIN = re.compile(rf"\bgets? {_AMOUNT}", re.I)
_COST = re.compile(rf"\bpay(?:ing)? (?:(?:\{{[^E]\}})+ and )?{_AMOUNT}", re.I)
_ONCE = {
    r"\{[TQ]\}[^:]*:": "the cost taps it",
    r"(?:Sacrifice|Exile|Return|Discard) ~[^:]*:": "the cost uses it up",
    r"Activate (?:this ability )?only once|^Exhaust": "it can be activated only once",
}


def read_energy(line: str) -> list[Ability]:
    if "{E}" not in line:
        return []
    trigger = split_trigger(line)
    effect = trigger[1] if trigger else line
    if "{E}" not in effect or re.match(r"If [^,]* would ", effect):
        return []
    cost = _COST.search(effect)
    gain = _GAIN.search(effect, 0, cost.start() if cost else len(effect))
    occasion = read_event(trigger[0])[0] if trigger else None
    event, cause = (occasion.event, occasion.cause) if occasion else (None, SELF)
    activated = not trigger and bool(cost) and bool(re.match(r'[^."]*:|\w+—', effect))
    once = next((why for pattern, why in _ONCE.items() if re.search(pattern, line)), "")
    if not activated and not re.match(r"You may (?:cast|pay) [^.]*spells", line):
        once = "it is paid once each time that the ability resolves"
    found = []
    if cost:
        found.append(
            Energy(
                _gained(gain),
                _amount(cost),
                once,
                activated,
                "{T}" in line.partition(":")[0],
                event,
                cause,
            )
        )
    if later := (_GAIN.search(effect, cost.end()) if cost else gain):
        found.append(Energy(_gained(later), trigger=event, cause=cause))
    amounts = len(re.findall(r"(?:\{E\})+", effect.partition("Activate ")[0]))
    read = sum(bool(each) for each in (cost, gain, later if cost else None))
    unread = [Ability(Unread(Topic.ENERGY))] if amounts > read + effect.count("{E} paid") else []
    return [Ability(each) for each in found] + unread


def _amount(found: re.Match[str]) -> int | Varies:
    if found["word"]:
        return number(found["word"])
    if found["symbols"] and not found["each"]:
        return found["symbols"].count("E")
    return Varies.ANY if found["any"] else Varies.DEPENDS


def _gained(found: re.Match[str] | None) -> int | Varies:
    return _amount(found) if found else 0
