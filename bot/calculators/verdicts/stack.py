"""One spell or ability on the stack, from its targets to the triggers that follow it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.layering.loop import refresh
from bot.calculators.board.layers import introduce
from bot.calculators.board.query import fits, reach
from bot.calculators.board.resolving.leaving import leave, settle
from bot.calculators.board.resolving.shields import having, overlooked, quote
from bot.calculators.board.resolving.steps import counter, resolve
from bot.calculators.board.resolving.triggering import as_step, fire, retriggers, times_triggered, touches
from bot.calculators.board.scope import Applied, Choices
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES
from bot.calculators.oracle import script_of
from bot.calculators.oracle.abilities import (
    Ability,
    Activated,
    Beside,
    Damage,
    Event,
    Fight,
    Topic,
    Trigger,
    Unread,
    Verb,
)
from bot.calculators.oracle.paragraphs import is_player
from bot.calculators.oracle.scripts import targets_of, topics_of
from bot.calculators.oracle.terms import Amount, Assumed, Target, Zone, is_itself
from bot.calculators.oracle.walking import parts
from bot.calculators.verdicts.aiming import obstacle
from bot.calculators.verdicts.uses import Use
from bot.calculators.working import Cite, Problem, Reason, TooMuch

MOST_TRIGGERS = 40
MOST_REPEATS = 30
_BEARING = Topic.HARM | Topic.SIZE | Topic.FATE | Topic.COUNTERING | Topic.TARGETING | Topic.DAMAGE


@dataclass(slots=True, eq=False)
class Pending:
    board: Board
    use: Use
    source: Thing
    scope: Applied[object]
    times: int = 1
    stopped: Reason | None = None  # why it will not resolve
    wards: list[str] = field(default_factory=list)  # the costs that stopped it
    helpers: int = 0  # how many of your things could have been its other target

    @property
    def chosen(self) -> list[Thing]:
        return [thing for things in self.scope.choices.targets.values() for thing in things]

    def choose(self, slot: Target, *things: Thing) -> None:
        choices = self.scope.choices
        self.scope = replace(self.scope, choices=replace(choices, targets={**choices.targets, slot: things}))


def announce(board: Board, use: Use, subject: Thing, color: str = "") -> Pending:
    """A permanent whose ability it is arrives first. Players are chosen on the subject's side."""
    entry = use.entry
    source = introduce(
        board,
        replace(entry, qualities=entry.qualities | {"spell"})
        if use.is_spell or _never_stays(entry)
        else entry,
    )
    ability = use.ability or Ability(Beside(), text=entry.face.oracle_text or "")
    player = board.player(subject.theirs)
    pending = Pending(board, use, source, Applied(board, source, ability, ability.effect, stamp=board.clock))
    choices = Choices(player=player, subject=subject, color=color)
    board.doubts += (
        board.scope(source, held).doubt for held in source.now.abilities if _is_unread_line(held.ability)
    )
    if isinstance(ability.effect, Trigger):
        own = is_itself(ability.whom) or fits(ability.whom, subject, pending.scope) is NO
        choices = replace(choices, cause=source if own else subject)
        board.check(Topic.TRIGGERS)
        if not own and (not use.slots or ability.whom[0].unsure):
            board.take(fits(ability.whom, subject, pending.scope))
        effects = retriggers(board, source, ability.effect.event, choices.cause or source)
        pending.times = min(times_triggered(effects), 1 if ability.effect.once else MOST_REPEATS)
        if not pending.times:
            pending.stopped = Reason(
                f"{effects[0].source.name} stops the ability from triggering", effects[0].step, Cite.CANT_WINS
            )
        else:
            subject.story += (Reason("", each.step, Cite.EXTRA_TRIGGERS) for each in effects)
    pending.scope = replace(pending.scope, choices=choices)
    for slot in (slot for slot in use.targets if is_player(slot.group)):
        pending.choose(
            slot,
            player if fits(slot.group, player, pending.scope) is not NO else board.player(not subject.theirs),
        )
    return pending


def _never_stays(entry: Entry) -> bool:
    return bool(re.search("Instant|Sorcery", entry.face.type_line))


def _is_unread_line(ability: Ability) -> bool:
    return isinstance(ability.effect, Unread) and Topic.HARM in ability.effect.topics


def aim(pending: Pending, slot: Target | None, subject: Thing, pick: int = 0) -> Reason | None:
    """Put the subject in `slot`, and fill the others. `pick` says which of your things helps."""
    board, use = pending.board, pending.use
    if slot and (reason := obstacle(board, pending.scope, use, slot, subject)):
        return reason
    for other in (each for each in use.targets if is_player(each.group) and not slot):
        (player,) = pending.scope.choices.targets[other]
        if reason := obstacle(board, pending.scope, use, other, player):
            return replace(
                reason, words=f"it targets a player, and that player {reason.words.removeprefix('it ')}"
            )
    if slot:
        pending.choose(slot, subject)
    for other in (each for each in use.slots if each is not slot):
        helpers = sorted(_helpers(pending, other, subject), key=lambda thing: -(thing.power or 0))
        pending.helpers = max(pending.helpers, len(helpers))
        pending.choose(other, *(helpers[pick : pick + 1] or helpers[:1]))
        if not helpers and _deals(use, other) and not other.optional:
            raise Problem(f"{pending.source.name} needs a creature of yours. List it under board.")
        if not helpers and not other.optional:
            board.assumptions.append(f"{pending.source.name} has whatever other targets it needs.")
    return None


def _deals(use: Use, slot: Target) -> bool:
    """Whether that target deals the damage, or gives its amount."""
    dealers = (step.effect.by for step in use.steps if isinstance(step.effect, Damage | Fight))
    amounts = (
        part.group for step in use.steps for part in parts((step.effect, step.x)) if isinstance(part, Amount)
    )
    return any(each.target is slot for group in (*dealers, *amounts) for each in group or ())


def _helpers(pending: Pending, slot: Target, subject: Thing) -> Iterator[Thing]:
    board = pending.board
    if not _deals(pending.use, slot):
        return
    for thing in (thing for thing in board.things if thing is not subject and thing is not pending.source):
        with board.about(thing):
            if not obstacle(board, pending.scope, pending.use, slot, thing):
                yield thing


def trigger(pending: Pending, pays_ward: bool = False) -> None:
    """What casting it and targeting with it set off. Ward is settled at once: nothing can answer it here."""
    board, source = pending.board, pending.source
    source.targets = tuple(pending.chosen)
    if pending.use.is_spell and "land" not in source.now.types:
        fire(board, Event.CAST, source)
    for thing in dict.fromkeys(pending.chosen):
        waiting = len(board.waiting)
        fire(board, Event.TARGETED, thing, source)
        for each in board.waiting[waiting:]:
            counters = [step for step in script_of(each.ability).steps if step.effect is Verb.COUNTER]
            if counters and board.take(each.truth):
                board.waiting.remove(each)
                unless = (
                    " unless you pay" if any(isinstance(c, Assumed) for c in counters[0].conditions) else ""
                )
                if counters[0].conditions and not unless:
                    board.doubts.append(each.doubt)
                _counter(
                    pending,
                    Reason(f"{each.source.name} counters {source.name}{unless}", each.step, Cite.COUNTER),
                    thing,
                )
        if thing.theirs != source.theirs and thing.zone is Zone.BATTLEFIELD and not pays_ward:
            for applies, keyword, held in having(board, thing, "ward"):
                if board.take(applies & ~overlooked(board, thing, "ward")):
                    cost = keyword.detail.rstrip(".") or str(keyword.number or "its cost")
                    pay = f"you pay {cost}" if not cost[0].isupper() else f"you {cost[0].lower()}{cost[1:]}"
                    if _counter(
                        pending,
                        Reason(f"ward counters {source.name} unless {pay}", quote(thing, held), Cite.WARD),
                        thing,
                    ):
                        pending.wards.append(cost)


def _counter(pending: Pending, reason: Reason, target: Thing) -> bool:
    board, source = pending.board, pending.source
    if pending.use.is_spell and source in board.things and not counter(board, source, reason):
        target.story.append(
            replace(source.story.pop(), words=f"{source.name} can't be countered, so nothing need be paid")
        )
        return False
    pending.stopped = pending.stopped or reason
    return True


def finish(pending: Pending, watched: Sequence[Thing]) -> None:
    """The triggers above it resolve, then it does, and then the triggers that it causes."""
    board, source = pending.board, pending.source
    run_triggers(board, [*watched, *pending.chosen, *([source] if pending.use.is_spell else ())])
    if pending.use.is_spell and source not in board.things and not pending.stopped:
        last = next(reason for reason in reversed(source.story) if reason.words)
        pending.stopped = replace(last, words=re.sub(r"\bit\b", source.name, last.words, count=1))
    for turn in range(0 if pending.stopped else pending.times * _activations(pending)):
        if turn and not any(thing in board.things for thing in watched):
            break
        if reason := _check_targets(pending):
            pending.stopped = None if turn else reason
            break
        _resolve(pending)
        settle(board)
        run_triggers(board, watched)


def _activations(pending: Pending) -> int:
    """As often as its counters allow; as often as X says; or else once."""
    ability, source = pending.use.ability, pending.source
    if not ability or not isinstance(ability.effect, Activated):
        return 1
    cost = ability.effect.cost
    if (
        re.search(r"\{[TQ]\}|(?:Sacrifice|Discard|Exile|Return) ~|^[+-]?[\dX]+$|X", cost)
        or "only once" in ability.effect.words
    ):
        return 1
    kind = re.fullmatch(r"Remove an? (\S+ counter) from ~", cost)
    times = source.counters.get(kind[1]) if kind else source.x
    if times:
        pending.board.assumptions.append(f"The ability of {source.name} is activated up to {times:,} times.")
    else:
        how = f"type {source.name} (3 {kind[1]}s)" if kind else "give the number as x"
        pending.board.assumptions.append(f"The ability of {source.name} is activated once. For more, {how}.")
    if (times or 1) > MOST_REPEATS:
        raise Problem(f"I can follow {MOST_REPEATS} activations of {source.name}.")
    return times or 1


def _check_targets(pending: Pending) -> Reason | None:
    """Those that have become illegal are dropped. With none left, it doesn't resolve (608.2b)."""
    board, lost = pending.board, None
    refresh(board)
    for slot, things in pending.scope.choices.targets.items():
        for thing in things if not is_player(slot.group) or not pending.use.slots else ():
            if thing.zone is not Zone.PLAYERS and thing not in board.things:
                reason: Reason | None = next(
                    (r for r in reversed(board.of(thing.entry).story) if r.words), Reason("it is gone")
                )
            else:
                reason = obstacle(board, pending.scope, pending.use, slot, thing)
            if reason:
                pending.choose(slot)
                subject = "it" if thing is pending.scope.choices.subject else thing.name
                words = (
                    f"{pending.source.name} has lost its target, as {re.sub(r'^it', subject, reason.words)}"
                )
                lost = Reason(words, reason.quote, Cite.ILLEGAL_TARGETS)
                if asked := pending.scope.choices.subject:
                    board.of(asked.entry).story += [Reason("", "", reason.cite), lost]
    return (
        lost if lost and not any(pending.scope.choices.targets[slot] for slot in pending.use.slots) else None
    )


def _resolve(pending: Pending) -> None:
    board, source, use = pending.board, pending.source, pending.use
    board.clock += 1
    if use.ability:
        resolve(board, replace(pending.scope, stamp=board.clock), use.steps)
        if use.is_spell and source in board.things:
            leave(board, {source: (Zone.GRAVEYARD, Reason("it has resolved"))})
        return
    board.things.remove(source)
    host = next(iter(pending.chosen), None)
    permanent = introduce(board, use.entry, host)
    tell_arrival(board, permanent)
    if host:
        fire(board, Event.ENTERS, permanent)


def tell_arrival(board: Board, permanent: Thing) -> None:
    """Whatever it changes, or may, has not been seen to live with that."""
    for step in (step for step in board.applied if step.each.source is permanent):
        for thing, _, _ in reach(step.each, board.things):
            thing.status.add("harmed")
            thing.story.append(Reason("", step.each.step))


def run_triggers(board: Board, watched: Sequence[Thing]) -> None:
    """One that leaves a player a choice is not followed. It is a doubt if it could touch what is watched."""
    for _ in range(MOST_TRIGGERS):
        if not board.waiting:
            return
        each = board.waiting.pop()
        now = [board.of(thing.entry) for thing in watched if thing.zone is not Zone.PLAYERS]
        script = script_of(each.ability)
        bearing = [step for step in script.steps if _bears_on(as_step(each, step), now)]
        choices = len(script.modes) > 1 or any(
            not is_player(slot.group) for step in script.steps for slot in targets_of(step)
        )
        optional = bool(re.search(r"\bmay\b|\bunless\b", each.effect.words))
        hurts = all(Topic.HARM in topics_of(step) and not isinstance(step.effect, Unread) for step in bearing)
        friendly = all(thing.theirs == each.source.theirs for thing in now if "asked" in thing.status)
        if (choices or optional) and friendly and hurts and "sacrifice ~ unless" not in each.effect.words:
            continue
        unclear = (
            choices
            or each.truth is not YES
            or any(isinstance(step.effect, Unread | Beside) for step in bearing)
        )
        if unclear or (optional and not (friendly and not re.search(r"\bpay\b", each.effect.words))):
            if bearing:
                board.doubts.append(each.doubt)
            continue
        _follow(
            board, each, [step for step in script.steps if not isinstance(step.effect, Unread)], bool(bearing)
        )
    if board.waiting:
        raise Problem(f"That sets off more than {MOST_TRIGGERS} abilities. List fewer things.")


def _follow(board: Board, each: Applied[Trigger], steps: Sequence[Ability], matters: bool) -> None:
    doubts = list(board.doubts)
    try:
        for _ in range(min(each.times, MOST_REPEATS) if matters else 1):
            board.clock += 1
            resolve(board, replace(each, times=1, stamp=board.clock), steps)
            settle(board)
    except TooMuch:
        raise
    except Problem:
        # It needs a figure that only the game would give, such as "that much".
        board.doubts.append(each.doubt)
    if not matters:
        board.doubts = doubts


def _bears_on(step: Applied[object], watched: Sequence[Thing]) -> bool:
    game, effect = step.game, step.effect
    standing = [thing for thing in watched if thing in game.things]
    dead = [thing for thing in watched if thing.zone is Zone.GRAVEYARD and "asked" in thing.status]
    if isinstance(effect, Beside) or effect is Verb.CHOOSE:
        return bool(re.search(r"\bcopy (?:it|that spell|~)", step.ability.text)) and any(
            t.zone is Zone.STACK for t in standing
        )
    if isinstance(effect, Unread):
        return bool(effect.topics & _BEARING and touches(step, standing)) or bool(
            dead and Topic.FATE in effect.topics
        )
    if effect in (Verb.RETURN, Verb.RETURN_LATER):
        return any(_would_return(step, thing) for thing in watched if thing not in standing)
    return bool(topics_of(step.ability) & _BEARING) and touches(step, standing)


def _would_return(step: Applied[object], thing: Thing) -> bool:
    zone, thing.zone = (
        thing.zone,
        Zone.BATTLEFIELD if step.ability.whom[0].anchor and not step.ability.whom[0].target else thing.zone,
    )
    found = any(reach(step, [thing]))
    thing.zone = zone
    return found
