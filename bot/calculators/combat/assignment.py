"""One attacker against its blockers, with the best assignment of its damage (510.1c)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from bot.calculators.replacement import Modifier, best_order
from bot.calculators.working import Problem

# Of dividing first-strike damage, in one question: enough for any 8 blockers, and more if some are alike.
MOST_WAYS = 256


class Fighter(NamedTuple):
    power: int  # what it assigns
    toughness: int
    damage: int = 0
    strikes: tuple[bool, bool] = (False, True)  # in the first-strike step, and in the regular one
    deathtouch: bool = False
    wither: bool = False
    indestructible: bool = False
    # Of the attacker.
    trample: bool = False
    as_unblocked: bool = False
    # What changes damage: from the attacker to the player, or from a blocker to the attacker.
    outgoing: tuple[Modifier, ...] = ()
    # Of a blocker: what changes the attacker's damage to it, and whether all of that is prevented.
    incoming: tuple[Modifier, ...] = ()
    immune: bool = False
    dead: bool = False


class Strike(NamedTuple):
    """One combat damage step."""

    assigned: Sequence[int]  # to each blocker
    dealt: Sequence[int]
    to_player: int
    taken: Sequence[int]  # from each blocker
    attacker: Fighter
    blockers: Sequence[Fighter]


@dataclass(frozen=True, slots=True)
class Fight:
    strikes: tuple[Strike, Strike]
    ways: int = 1  # how many assignments were tried

    @property
    def to_player(self) -> int:
        return self.strikes[0].to_player + self.strikes[1].to_player

    @property
    def dealt(self) -> int:
        return self.to_player + sum(self.strikes[0].dealt) + sum(self.strikes[1].dealt)

    @property
    def attacker_dies(self) -> bool:
        return self.strikes[1].attacker.dead

    @property
    def kills(self) -> int:
        return sum(blocker.dead for blocker in self.strikes[1].blockers)


def fight(attacker: Fighter, blockers: Sequence[Fighter], blocked: bool, most_ways: int = MOST_WAYS) -> Fight:
    """The most damage to the player, then survival, then the most kills."""
    if not blocked or (attacker.as_unblocked and _changed(attacker.power, attacker.outgoing)):
        attacker = attacker._replace(as_unblocked=True)
    else:
        attacker = attacker._replace(as_unblocked=False)
    openings = list(islice(_openings(attacker, blockers), most_ways + 1))
    if len(openings) > most_ways:
        raise Problem("That first-strike damage can be divided in too many ways. Ask about fewer blockers.")
    fights = []
    for opening in dict.fromkeys(filter(None, openings)):
        first = _strike(0, attacker, blockers, *opening)
        last = _last_assignment(first.attacker, first.blockers)
        fights.append(Fight((first, _strike(1, first.attacker, first.blockers, *last))))
    best = max(fights, key=lambda f: (f.to_player, not f.attacker_dies, f.kills, f.dealt))
    return Fight(best.strikes, len(openings))


Assignment = tuple[tuple[int, ...], int]  # to each blocker, and to the player


@lru_cache(maxsize=4096)
def _changed(amount: int, modifiers: tuple[Modifier, ...]) -> int:
    """Whoever is dealt the damage orders the effects, and takes the least (616.1)."""
    return best_order(amount, modifiers, most=False).total if modifiers else amount


@lru_cache(maxsize=4096)
def _hurt(fighter: Fighter, damage: int, counters: int, deathtouch: bool) -> Fighter:
    toughness, marked = fighter.toughness - counters, fighter.damage + damage
    dead = toughness <= 0 or (not fighter.indestructible and (deathtouch or marked >= toughness))
    return fighter._replace(power=fighter.power - counters, toughness=toughness, damage=marked, dead=dead)


def _strike(
    step: int, attacker: Fighter, blockers: Sequence[Fighter], assigned: Sequence[int], through: int
) -> Strike:
    dealt, taken, after = [], [], []
    counters, deathtouch = 0, False
    for blocker, amount in zip(blockers, assigned, strict=True):
        hit = 0 if blocker.immune else _changed(amount, blocker.incoming) if blocker.incoming else amount
        dealt.append(hit)
        marked, withered = (0, hit) if attacker.wither else (hit, 0)
        after.append(_hurt(blocker, marked, withered, attacker.deathtouch) if hit else blocker)
        back = 0
        if blocker.strikes[step] and blocker.power > 0 and not (blocker.dead or attacker.dead):
            back = _changed(blocker.power, blocker.outgoing)
            if blocker.wither:
                counters += back
            deathtouch = deathtouch or (blocker.deathtouch and back > 0)
        taken.append(back)
    hurt = _hurt(attacker, sum(taken) - counters, counters, deathtouch) if any(taken) else attacker
    return Strike(assigned, dealt, _changed(through, attacker.outgoing), taken, hurt, after)


def _lethal(attacker: Fighter, blocker: Fighter) -> int:
    """What trample must assign, whatever would then prevent or double it (702.19b)."""
    left = 0 if blocker.dead else max(blocker.toughness - blocker.damage, 0)
    return min(left, 1) if attacker.deathtouch else left


def _to_kill(attacker: Fighter, blocker: Fighter) -> int:
    """The least that kills it; more than the attacker's power if nothing does."""
    if blocker.dead or blocker.immune or (blocker.indestructible and not attacker.wither):
        return attacker.power + 1
    needed = blocker.toughness if blocker.indestructible else _lethal(attacker, blocker)
    if not blocker.incoming:
        return needed
    return bisect_left(range(attacker.power + 1), needed, key=lambda n: _changed(n, blocker.incoming))


def _trampling(attacker: Fighter, blockers: Sequence[Fighter]) -> Assignment | None:
    """The assignment that gets the most through, if any does."""
    if attacker.as_unblocked:
        return (0,) * len(blockers), attacker.power
    if not attacker.trample:
        return None
    lethal = tuple(_lethal(attacker, blocker) for blocker in blockers)
    through = attacker.power - sum(lethal)
    return (lethal, through) if through > 0 and _changed(through, attacker.outgoing) else None


def _last_assignment(attacker: Fighter, blockers: Sequence[Fighter]) -> Assignment:
    """In the regular step it is too late to save the attacker, so the cheapest kills are the best."""
    if attacker.dead or attacker.power <= 0 or not attacker.strikes[1]:
        return (0,) * len(blockers), 0
    if trampling := _trampling(attacker, blockers):
        return trampling
    assigned, left = [0] * len(blockers), attacker.power
    for cost, place in sorted((_to_kill(attacker, blocker), place) for place, blocker in enumerate(blockers)):
        if cost <= left:
            assigned[place], left = cost, left - cost
    return _dump(assigned, left, blockers), 0


def _dump(assigned: Sequence[int], left: int, blockers: Sequence[Fighter]) -> tuple[int, ...]:
    """All damage must be assigned, so what is left goes where it is dealt: on a victim, if there is one."""
    alive = [
        (not each.immune, assigned[place] > 0, -place) for place, each in enumerate(blockers) if not each.dead
    ]
    if not (left and alive):
        return tuple(assigned)
    place = -max(alive)[2]
    return (*assigned[:place], assigned[place] + left, *assigned[place + 1 :])


def _openings(attacker: Fighter, blockers: Sequence[Fighter]) -> Iterator[Assignment | None]:
    """The first-strike assignments that could be best. None stands for one that was tried and is illegal."""
    if attacker.power <= 0 or not attacker.strikes[0]:
        yield (0,) * len(blockers), 0
    elif attacker.as_unblocked or not blockers:
        yield _trampling(attacker, blockers) or ((), 0)
    elif attacker.wither or attacker.outgoing or any(blocker.incoming for blocker in blockers):
        yield from _every_division(attacker, blockers)
    elif trampling := _trampling(attacker, blockers):
        yield trampling
    else:
        yield from _by_victims(attacker, blockers)


def _by_victims(attacker: Fighter, blockers: Sequence[Fighter]) -> Iterator[Assignment | None]:
    """With plain damage only the choice of victims matters. The rest softens the cheapest survivors."""
    costs = [_to_kill(attacker, blocker) for blocker in blockers]
    alike: dict[Fighter, list[int]] = {}
    for place, blocker in enumerate(blockers):
        if costs[place] <= attacker.power:
            alike.setdefault(blocker, []).append(place)
    lethal = [blocker.toughness - blocker.damage for blocker in blockers]
    softening = sorted(
        (place for place, blocker in enumerate(blockers) if not blocker.immune),
        key=lambda place: (blockers[place].indestructible, lethal[place]),
    )
    for counts in product(*(range(len(places), -1, -1) for places in alike.values())):
        assigned = [0] * len(blockers)
        for places, count in zip(alike.values(), counts, strict=True):
            for place in places[:count]:
                assigned[place] = costs[place]
        left = attacker.power - sum(assigned)
        if left < 0:
            yield None
            continue
        for place in softening if attacker.strikes[1] else ():
            # Deathtouch must assign 1 again to a survivor, unless the damage that stays on it is lethal.
            helps = not attacker.deathtouch or (blockers[place].indestructible and lethal[place] <= left)
            if helps and not assigned[place]:
                assigned[place] = max(min(left, lethal[place]), 0)
                left -= assigned[place]
        yield _dump(assigned, left, blockers), 0


def _every_division(attacker: Fighter, blockers: Sequence[Fighter]) -> Iterator[Assignment]:
    """When damage shrinks its victim or is changed on the way, any amount may be the right one."""
    lethal = [_lethal(attacker, blocker) for blocker in blockers]
    useful = [
        max(blocker.toughness, _to_kill(attacker, blocker._replace(indestructible=False, immune=False)))
        for blocker in blockers
    ]

    def divide(start: tuple[int, ...], left: int) -> Iterator[Assignment]:
        if len(start) < len(blockers):
            for amount in range(min(left, useful[len(start)]), -1, -1):
                yield from divide((*start, amount), left - amount)
        elif attacker.trample and all(map(int.__ge__, start, lethal)):
            yield start, left
        else:
            yield _dump(start, left, blockers), 0

    return divide((), attacker.power)
