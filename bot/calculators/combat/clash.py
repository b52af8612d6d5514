"""One attacker's fight: from things on the board to numbers, and back to words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.calculators.board.modifiers import Modifier
from bot.calculators.board.resolving.damage import damage_modifiers
from bot.calculators.board.resolving.leaving import REGENERATION
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.combat.assignment import Fight, Fighter, fight
from bot.calculators.oracle.abilities import Change, Event, Replacement, Trait
from bot.calculators.working import Doubt, Problem
from bot.text import listed

MOST_DAMAGE_EFFECTS = 5


@dataclass(frozen=True, slots=True)
class Clash:
    attacker: Thing
    blockers: list[Thing]  # one for each copy
    fight: Fight

    @property
    def dead(self) -> list[Thing]:
        fates = zip(self.blockers, self.fight.strikes[1].blockers, strict=True)
        blockers = [thing for thing, fate in fates if fate.dead]
        return [self.attacker, *blockers] if self.fight.attacker_dies else blockers


def clash_of(board: Board, attacker: Thing, blockers: Sequence[Thing], most_ways: int) -> Clash:
    blocked = attacker.has("blocked")
    # An unblocked creature takes no damage, so its toughness needn't be known.
    striker = _fighter(board, attacker, board.known(attacker, "toughness") if blocked else 1)._replace(
        trample=blocked and board.has(attacker, "trample"),
        as_unblocked=bool(board.trait(Trait.ASSIGNS_AS_UNBLOCKED, attacker)),
    )
    if not blocked or striker.trample or striker.as_unblocked:
        striker = striker._replace(outgoing=_changes(board, attacker, board.opponent))
    copies, fighters = [], []
    for blocker in blockers:
        incoming = _changes(board, attacker, blocker)
        immune = any(each.change is Change.AT_MOST and not each.amount for each in incoming)
        fighter = _fighter(board, blocker, board.known(blocker, "toughness"))._replace(
            outgoing=_changes(board, blocker, attacker), incoming=() if immune else incoming, immune=immune
        )
        copies += [blocker] * blocker.count
        fighters += [fighter] * blocker.count
    return Clash(attacker, copies, fight(striker, fighters, blocked, most_ways))


def _fighter(board: Board, thing: Thing, toughness: int) -> Fighter:
    engaged = bool(thing.blocks) or thing.has("blocked")
    double, first = board.has(thing, "double strike"), engaged and board.has(thing, "first strike")
    return Fighter(
        board.known(thing, "toughness" if board.trait(Trait.ASSIGNS_TOUGHNESS, thing) else "power"),
        toughness,
        thing.damage,
        strikes=(double or first, double or not first),
        deathtouch=engaged and board.has(thing, "deathtouch"),
        wither=engaged and (board.has(thing, "wither") or board.has(thing, "infect")),
        indestructible=engaged and (board.has(thing, "indestructible") or _is_saved_once(board, thing)),
    )


def _is_saved_once(board: Board, thing: Thing) -> bool:
    """An umbra or a regeneration shield is as good as indestructible, if all damage comes at once."""
    umbras = [each for each in board.things if each.host is thing and each.has("umbra armor")]
    shielded = REGENERATION in thing.status or board.trait(Trait.REGENERATES, thing)
    saviour = (
        thing if shielded and not board.trait(Trait.CANT_REGENERATE, thing) else next(iter(umbras), None)
    )
    if not saviour:
        return False
    foes = [thing.blocks] if thing.blocks else [each for each in board.things if each.blocks is thing]
    if any(each.has("first strike") or each.has("double strike") for each in foes):
        board.doubts.append(board.scope(saviour).doubt)
    how = "regenerates" if saviour is thing else f"loses {saviour.name}"
    board.assumptions.append(f"If it is dealt lethal damage, {thing.name} {how} and survives.")
    return True


def _changes(board: Board, source: Thing, target: Thing) -> tuple[Modifier, ...]:
    """What changes the combat damage from one to the other."""
    found = damage_modifiers(board, source, target, "combat")
    if sum(each.times for each in found) > MOST_DAMAGE_EFFECTS:
        raise Problem(
            f"In combat I can apply {MOST_DAMAGE_EFFECTS} replacement effects to one creature's damage."
        )
    if target.counters.get("shield counter"):
        board.doubts.append(Doubt(target.name, "A shield counter."))
    if target.has("creature") and (source.has("wither") or source.has("infect")):
        counting = (
            e
            for e in board.every(Replacement)
            if e.effect.event is Event.COUNTERS and e.effect.kind in ("", "-1/-1")
        )
        board.doubts += (each.doubt for each in board.among(counting, target))
    return tuple(found)


def story(clash: Clash) -> Iterator[str]:
    attacker, (first, _) = clash.attacker, clash.fight.strikes
    two_steps = any((*first.assigned, first.to_player, *first.taken))
    alive = [True] * len(clash.blockers)
    for heading, strike in zip(("First strike: ", "Regular damage: "), clash.fight.strikes, strict=True):
        hits = Counter(
            f"{assigned:,} to {thing.name}" + (f" ({dealt:,} dealt)" if dealt != assigned else "")
            for thing, assigned, dealt in zip(clash.blockers, strike.assigned, strike.dealt, strict=True)
            if assigned
        )
        if strike.to_player:
            hits[f"{strike.to_player:,} to the player"] += 1
        verb = "each assign" if attacker.count > 1 else "assigns"
        parts = [f"{attacker.label} {verb} {_grouped(hits)}."] if hits else []
        if any(strike.taken):
            parts.append(f"{'It' if hits else attacker.name} is dealt {sum(strike.taken):,}.")
        fallen = Counter(
            thing.name
            for thing, was, now in zip(clash.blockers, alive, strike.blockers, strict=True)
            if was and now.dead
        )
        if strike.attacker.dead and any(strike.taken):
            fallen[attacker.name] += 1
        if fallen:
            parts.append(f"Dead: {_grouped(fallen)}.")
        alive = [not fighter.dead for fighter in strike.blockers]
        if parts:
            yield (heading if two_steps else "") + " ".join(parts)
    if (
        attacker.has("blocked")
        and not attacker.has("trample")
        and not clash.fight.to_player
        and not any(alive)
    ):
        yield f"{attacker.name} stays blocked, and without trample none of its damage gets through."


def _grouped(counts: Counter[str]) -> str:
    return listed([f"{text} ×{count}" if count > 1 else text for text, count in counts.items()])
