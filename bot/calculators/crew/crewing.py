"""Crew and saddle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.query import fits
from bot.calculators.board.resolving.triggering import steps_of, touches, triggered
from bot.calculators.board.scope import Applied
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.crew.tapping import cheapest, most_crewed
from bot.calculators.oracle.abilities import Event, OtherCrew, Pilot, Topic, Trait
from bot.calculators.working import Cite, Problem, Working, check_number, repeated
from bot.text import listed

MOST_VEHICLES = 8
# The search is far wider when the creatures are worth more to some than to others, as Pilots are.
MOST_UNLIKE_VEHICLES = 6
HIGHEST_COST = 30
HIGHEST_COST_OF_SEVERAL = 12


@dataclass(frozen=True, slots=True)
class _Ride:
    """A Vehicle or a Mount, and what it takes."""

    thing: Thing
    verb: str  # "crew" or "saddle"
    cost: int
    forbidden: Applied[Trait] | None
    bypass: Applied[OtherCrew] | None  # another cost, which the board can pay


def crew(vehicles: Sequence[Entry], entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    if not 1 <= sum(vehicle.count for vehicle in vehicles) <= MOST_VEHICLES:
        raise Problem(f"Name from 1 to {MOST_VEHICLES} Vehicles or Mounts.")
    targets, listed_entries = _merge(vehicles, entries)
    unlisted = [target for target in targets if target not in listed_entries]
    board = evaluate([*unlisted, *listed_entries], state=state)
    rides = [_ride(board, board.of(target)) for target in targets]
    yours = [
        thing for thing in map(board.of, listed_entries) if thing not in board.spent and not thing.theirs
    ]
    # Summoning sickness restricts {T} costs only; crewing has none (302.6).
    untapped = [thing for thing in yours if not thing.has("tapped")]
    able = [thing for thing in untapped if thing in board.things and board.has(thing, "creature")]
    gives = [[_contribution(board, thing, ride) for thing in able] for ride in rides]
    steps = [step for thing in yours if (step := _standing(board, thing, rides))]
    if len(rides) == 1:
        verdict, result, more = _one(rides[0], able, gives[0])
    else:
        verdict, result, more = _several(rides, able, gives)
    others = [thing for thing in untapped if len(rides) > 1 or thing is not rides[0].thing]
    board.check(Topic.CREW, [*others, *(ride.thing for ride in rides), board.you])
    if not result["can_crew"]:
        more += _other_ways(board, rides, able)
    cites = [Cite.CREW if ride.verb == "crew" else Cite.SADDLE for ride in rides]
    if any(thing.has("summoning sick") for thing in able):
        cites.append(Cite.SUMMONING_SICKNESS)
    if any(ride.forbidden for ride in rides):
        cites.append(Cite.CANT_ACTIVATE)
    return Working(verdict, result, steps + more, cites, board.doubts, assumptions=board.assumptions)


def _merge(vehicles: Sequence[Entry], entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """A Vehicle or Mount that is also among the creatures is that same permanent, not a second one."""
    targets: list[Entry] = []
    board = list(entries)
    for vehicle in (replace(each, count=1) for each in vehicles for _ in range(each.count)):
        same = (e for e in board if e.named and e.face == vehicle.face and not e.theirs and e not in targets)
        if entry := next(same, None):
            qualities, attached = entry.qualities | vehicle.qualities, entry.attached + vehicle.attached
            vehicle = replace(entry, count=1, qualities=qualities, attached=attached)
            rest = [replace(entry, count=entry.count - 1)] if entry.count > 1 else []
            board[board.index(entry) : board.index(entry) + 1] = [vehicle, *rest]
        targets.append(vehicle)
    return targets, board


def _ride(board: Board, thing: Thing) -> _Ride:
    verb = "crew" if thing.has("crew") else "saddle"
    if not board.has(thing, verb):
        raise Problem(
            f"{thing.lacks('crew or saddle cost')} If it has gained one, type {thing.name} (crew 2)."
        )
    if thing in board.gone:
        raise Problem(f"{thing.name} is {thing.size} here, so it is gone.")
    cost = min(keyword.number for keyword, held in thing.keywords(verb) if board.take(held.truth))
    check_number(f"A {verb} cost", cost, 0, HIGHEST_COST)
    payable = (
        each
        for each in board.surely(OtherCrew, thing)
        if each.effect.needs and any(fits(each.effect.needs, other, each) for other in board.things)
    )
    return _Ride(thing, verb, cost, board.trait(Trait.CANT_ACTIVATE, thing), next(payable, None))


def _pilots(board: Board, thing: Thing, ride: _Ride) -> list[Applied[Pilot]]:
    return [each for each in board.affecting(Pilot, thing) if ride.verb == "crew" or each.effect.saddles]


def _contribution(board: Board, thing: Thing, ride: _Ride) -> int:
    if thing is ride.thing or (ride.verb == "crew" and board.trait(Trait.CANT_CREW, thing)):
        return 0
    pilots = _pilots(board, thing, ride)
    if any(each.effect.bonus is None for each in pilots):
        return max(board.known(thing, "toughness"), 0)
    return max(board.known(thing, "power") + sum((each.effect.bonus or 0) * each.times for each in pilots), 0)


def _standing(board: Board, thing: Thing, rides: Sequence[_Ride]) -> str:
    """What needs saying about one of your things: nothing, if it simply gives its printed power."""
    ride = rides[0]
    if thing in board.gone:
        return f"{thing.label} would be {thing.size}, so it is gone."
    if len(rides) == 1 and thing is ride.thing:
        return f"{thing.name} can't {ride.verb} itself."
    if not thing.has("creature"):
        return (
            f"{thing.label} is not a creature until it is crewed." if "Vehicle" in thing.now.subtypes else ""
        )
    if thing.has("tapped"):
        return f"{thing.label} is already tapped."
    if ride.verb == "crew" and (forbidden := board.trait(Trait.CANT_CREW, thing)):
        return f"{thing.name} can't crew, because of {forbidden.source.name}."
    parts = [thing.sizing]
    if _pilots(board, thing, ride):
        parts.append(f"{thing.name} {ride.verb}s for {_contribution(board, thing, ride)}.")
    elif board.affecting(Pilot, thing):
        parts.append(f"{thing.name}'s ability helps with Vehicles, not Mounts.")
    if thing.has("summoning sick"):
        parts.append(f"Summoning sickness doesn't stop {thing.name} from being tapped for this.")
    return " ".join(filter(None, parts))


def _names(able: Sequence[Thing], tapped: Sequence[int]) -> str:
    counts = Counter(able[place].name for place in sorted(tapped))
    return listed([repeated(name, count) for name, count in counts.items()]) or "nothing"


def _one(
    ride: _Ride, able: Sequence[Thing], gives: Sequence[int]
) -> tuple[str, dict[str, object], list[str]]:
    power = sum(each * thing.count for each, thing in zip(gives, able, strict=True))
    tap = cheapest(
        ride.cost, [(each, thing.power or 0, thing.count) for each, thing in zip(gives, able, strict=True)]
    )
    short = max(ride.cost - power, 0)
    sums = [
        f"{thing.label} gives {each * thing.count}" for each, thing in zip(gives, able, strict=True) if each
    ]
    steps = [
        (
            f"{ride.verb.capitalize()} {ride.cost}, and you "
            f"have {power:,}{': ' if sums else ''}{'; '.join(sums)}."
        )
    ]
    if ride.forbidden:
        verdict, tap = f"No: {ride.forbidden.source.name} forbids it", None
        steps.append(ride.forbidden.step)
    elif tap is not None:
        verdict = f"Yes: tap {_names(able, tap)} to {ride.verb} {ride.thing.name}"
    elif ride.bypass:
        verdict, tap, short = f"Yes, by the other cost of {ride.thing.name}", [], 0
        steps.append(ride.bypass.step)
    else:
        verdict = f"No: {short} power short to {ride.verb} {ride.thing.name}"
    names = [able[place].name for place in tap or ()]
    return (
        verdict,
        {"cost": ride.cost, "power": power, "can_crew": tap is not None, "short": short, "tap": names},
        steps,
    )


def _several(
    rides: Sequence[_Ride], able: Sequence[Thing], gives: Sequence[Sequence[int]]
) -> tuple[str, dict[str, object], list[str]]:
    if len(rides) > MOST_UNLIKE_VEHICLES and any(row != gives[0] for row in gives):
        raise Problem(
            f"With creatures that count differently for some, I can solve {MOST_UNLIKE_VEHICLES} at once."
        )
    check_number("With several at once, a cost", max(ride.cost for ride in rides), 0, HIGHEST_COST_OF_SEVERAL)
    open_ = [place for place, ride in enumerate(rides) if not (ride.forbidden or ride.bypass)]
    found = most_crewed(
        [rides[p].cost for p in open_], [gives[p] for p in open_], [thing.count for thing in able]
    )
    crews = {open_[place]: tapped for place, tapped in found.items()}
    steps, crewed = [], 0
    for place, ride in enumerate(rides):
        if ride.forbidden:
            how = f"{ride.forbidden.source.name} forbids it"
        else:
            crewed += bool(ride.bypass) or place in crews
            how = (
                "pay its other cost"
                if ride.bypass
                else f"tap {_names(able, crews[place])}"
                if place in crews
                else "left over"
            )
        steps.append(f"{ride.thing.name} ({ride.verb} {ride.cost}): {how}.")
    if 0 < crewed < len(rides):
        steps.append(
            "A crewed Vehicle can be tapped to crew another, but then it can't attack. That is not counted."
        )
    verdict = f"You can crew {crewed} of the {len(rides)} at once"
    power = sum(max(row[place] for row in gives) * thing.count for place, thing in enumerate(able))
    return verdict, {"crewed": crewed, "power": power, "can_crew": crewed == len(rides)}, steps


def _other_ways(board: Board, rides: Sequence[_Ride], able: Sequence[Thing]) -> list[str]:
    """For a player who falls short: what could get round the cost, or add power at the start of combat."""
    for each in triggered(board, Event.COMBAT_BEGINS, board.you):
        if not each.source.theirs and any(touches(step, able) for step in steps_of(each, Topic.SIZE)):
            board.doubts.append(each.doubt)
    ways = (each for ride in rides for each in board.surely(OtherCrew, ride.thing) if not each.source.theirs)
    return list(dict.fromkeys(f"Another way: {each.step}" for each in ways))
