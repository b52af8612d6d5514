"""How permanents leave the battlefield, what saves them, and the state-based actions (704.5)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.layering.loop import refresh
from bot.calculators.board.measures import measure
from bot.calculators.board.query import can_enchant
from bot.calculators.board.resolving.shields import because_of, first, having
from bot.calculators.board.resolving.triggering import retriggers, times_triggered, triggered
from bot.calculators.board.setup import thing_of
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES, Quantity, any_of, exactly
from bot.calculators.oracle.abilities import Diverts, Event, Topic, Trait
from bot.calculators.oracle.terms import Aspect, Zone
from bot.calculators.working import Cite, Problem, Reason, credit

MOST_WAVES = 4
Exits = Mapping[Thing, tuple[Zone, Reason]]
REGENERATION = "regeneration shield"


def destroyed(board: Board, victims: Mapping[Thing, Reason], by_effect: bool) -> Exits:
    """Those that nothing saves, and the Auras that go in their place."""
    exits: dict[Thing, tuple[Zone, Reason]] = {}
    for thing, reason in victims.items():
        with board.about(thing):
            saved = first(board, because_of(board, thing, "indestructible", Cite.INDESTRUCTIBLE))
            if saved:
                saved = replace(saved, words="it is indestructible")
            else:
                board.check(Topic.FATE, [thing])
                saved = _shield(thing, by_effect) or _regeneration(board, thing)
            if not saved and (umbra := _umbra(board, thing)):
                thing.damage = 0
                saved = Reason(
                    f"{umbra.name} is destroyed in its place",
                    credit(umbra.name, "Umbra armor"),
                    Cite.UMBRA_ARMOR,
                )
                exits |= destroyed(board, {umbra: Reason("it is destroyed")}, by_effect)
        thing.status.discard("deathtouched")
        if not saved:
            exits[thing] = Zone.GRAVEYARD, reason
        elif saved not in thing.story:
            thing.story += [Reason("", reason.quote), saved] if by_effect else [saved]
    return exits


def _shield(thing: Thing, by_effect: bool) -> Reason | None:
    if not (by_effect and thing.counters.get("shield counter")):
        return None
    thing.counters["shield counter"] -= 1
    return Reason("it loses a shield counter instead", "", Cite.SHIELD_COUNTER)


def _regeneration(board: Board, thing: Thing) -> Reason | None:
    always = board.trait(Trait.REGENERATES, thing)
    if not (always or REGENERATION in thing.status):
        return None
    if forbidden := board.trait(Trait.CANT_REGENERATE, thing):
        thing.story.append(Reason("it can't be regenerated", forbidden.step, Cite.REGENERATE))
        return None
    thing.status = thing.status - {REGENERATION, "attacking", "blocking"} | {"tapped"}
    thing.damage, board.stale = 0, True
    return Reason("it regenerates", always.step if always else "", Cite.REGENERATE)


def _umbra(board: Board, thing: Thing) -> Thing | None:
    return next(
        (each for each in board.things if each.host is thing and board.has(each, "umbra armor")), None
    )


def diverted(board: Board, thing: Thing) -> tuple[Zone, Reason] | None:
    """Where it goes in place of a graveyard."""
    board.check(Topic.FATE, [thing])
    found = board.affecting(Diverts, thing)
    if len({each.effect.zone for each in found}) > 1:
        board.doubts += (each.doubt for each in found)  # its controller chooses
    if found:
        whose = "its own ability" if found[0].source is thing else found[0].source.name
        does = (
            "exiles it"
            if found[0].effect.zone is Zone.EXILE
            else f"sends it to the {found[0].effect.zone.name.lower()}"
        )
        return found[0].effect.zone, Reason(f"{whose} {does} instead", found[0].step, Cite.REPLACEMENT)
    if thing.counters.get("finality counter"):
        return Zone.EXILE, Reason("its finality counter exiles it instead", "", Cite.FINALITY_COUNTER)
    return (
        (Zone.EXILE, Reason("it was unearthed, so it is exiled instead"))
        if "unearth" in thing.status
        else None
    )


def leave(board: Board, exits: Exits) -> None:
    """All at once: replacements and triggers see the board as it was (603.10a)."""
    zones = {}
    for thing, (zone, reason) in exits.items():
        thing.story.append(reason)
        with board.about(thing):
            if zone is Zone.GRAVEYARD and (instead := diverted(board, thing)):
                zone = instead[0]
                thing.story.append(instead[1])
            zones[thing] = zone
            events = (Event.LEAVES, Event.DIES) if zone is Zone.GRAVEYARD else (Event.LEAVES,)
            for event in events if thing.zone is Zone.BATTLEFIELD else ():
                for each in triggered(board, event, thing):
                    times = times_triggered(retriggers(board, each.source, event, thing))
                    if times:
                        board.waiting.append(replace(each, times=each.times * times))
    for thing, zone in zones.items():
        board.things.remove(thing)
        board.gone.append(thing)
        thing.zone = zone
        if zone in (Zone.GRAVEYARD, Zone.HAND) and "token" not in thing.status and board.situation.stated:
            face = thing.entry.named.card.front if thing.entry.named else thing.entry.face
            card = Entry(face, thing.count, thing.entry.named, thing.owned_by_them)
            board.cards.append(thing_of(board, card, zone=zone))
        board.stale = True


def settle(board: Board, spared: Thing | None = None) -> None:
    """A lord's death can shrink others, so the board is looked at again after each wave.

    It stops short of the wave that would take `spared`.
    """
    for _ in range(MOST_WAVES + 1):
        refresh(board)
        exits: dict[Thing, tuple[Zone, Reason]] = {}
        lethal: dict[Thing, Reason] = {}
        for thing in board.things:
            if thing.zone is Zone.BATTLEFIELD and "supposed" not in thing.status:
                with board.about(thing):
                    if reason := _has_nothing_left(board, thing) or _falls_off(board, thing):
                        exits[thing] = Zone.GRAVEYARD, reason
                    elif reason := _has_lethal_damage(board, thing):
                        lethal[thing] = reason
        exits |= destroyed(board, lethal, by_effect=False)
        if spared in exits:
            return
        leave(board, exits)
        for thing in board.things:
            _cancel_counters(thing)
        if not board.stale:
            return
    raise Problem("Too many of these creatures die in turn before anything happens. List only the survivors.")


def _at_most(board: Board, thing: Thing, figure: Quantity, limit: int) -> bool:
    """What is listed is alive, so a doubt counts only if something has harmed it since."""
    found = figure.compared("<=", exactly(limit))
    if found.doubts and "harmed" not in thing.status and not thing.damage:
        return False
    return board.take(found)


def _shown(figure: Quantity) -> str:
    return (
        str(figure.value) if not figure.doubts or figure.most == float("inf") else f"at most {figure.most:g}"
    )


def _has_nothing_left(board: Board, thing: Thing) -> Reason | None:
    if thing.has("creature") and _at_most(board, thing, toughness := measure(thing, "toughness"), 0):
        return Reason(f"its toughness is {_shown(toughness)}", "", Cite.NO_TOUGHNESS)
    for kind, name in (("planeswalker", "loyalty"), ("battle", "defense")):
        if thing.has(kind) and f"{name} counter" in thing.uncounted and thing.damaged_by:
            raise Problem(f"How much {name} has {thing.name}? Type {thing.name} (4 {name}).")
        if thing.has(kind) and thing.counters.get(f"{name} counter") == 0:
            return Reason(f"it has no {name} left", "", Cite.NO_LOYALTY)
    return None


def _has_lethal_damage(board: Board, thing: Thing) -> Reason | None:
    if not thing.has("creature"):
        return None
    if "deathtouched" in thing.status:
        return Reason("any damage from a source with deathtouch is lethal", "", Cite.DEATHTOUCH)
    toughness = measure(thing, "toughness")
    if not thing.damage or (toughness.doubts and thing.now.has(Aspect.KEYWORD, "indestructible") is YES):
        return None
    if not _at_most(board, thing, toughness, thing.damage):
        return None
    return Reason(
        f"{thing.damage:,} damage is lethal to toughness {_shown(toughness)}", "", Cite.LETHAL_DAMAGE
    )


def _falls_off(board: Board, thing: Thing) -> Reason | None:
    """An Aura goes to the graveyard. Equipment, and a bestowed creature, only come loose."""
    host = thing.host
    if not host or "phased out" in host.status or host.zone is Zone.STACK:
        return None
    aura = "Aura" in thing.now.subtypes
    if host.zone is Zone.BATTLEFIELD:
        fit = can_enchant(thing, host, board.scope(thing)) if aura else host.now.has(Aspect.TYPE, "creature")
        stays = any(
            each.effect is Trait.STAYS_ATTACHED and each.source is thing for each in board.every(Trait)
        )
        protected = any_of(applies for applies, _, _ in having(board, host, "protection", thing))
        if fit is not NO and (protected is not YES or stays) and not thing.has("creature"):
            return None
        board.assumptions.append(
            f"{thing.name} can't stay attached to {host.name}, so it isn't counted there."
        )
    if aura and not thing.has("bestow"):
        return Reason("it enchants nothing that it may", "", Cite.ILLEGAL_AURA)
    if aura:
        thing.copiable = thing_of(
            board, replace(thing.entry, qualities=thing.entry.qualities - {"bestow"})
        ).copiable
    thing.host, board.stale = None, True
    return None


def _cancel_counters(thing: Thing) -> None:
    if pairs := min(thing.counters.get("+1/+1 counter", 0), thing.counters.get("-1/-1 counter", 0)):
        thing.counters["+1/+1 counter"] -= pairs
        thing.counters["-1/-1 counter"] -= pairs


def with_attachments(board: Board, things: Sequence[Thing]) -> Iterator[Thing]:
    return (each for each in list(board.things) if each in things or each.host in things)
