"""What could change a combat and is not in its figures."""

from collections.abc import Iterator, Sequence

from bot.calculators.board.query import fits, reach
from bot.calculators.board.resolving.triggering import steps_of, touches, triggered
from bot.calculators.board.scope import Applied
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO
from bot.calculators.oracle.abilities import (
    NO_TOPIC,
    Beside,
    Damage,
    Event,
    Keyword,
    Pump,
    PutCounters,
    Replacement,
    Retrigger,
    Topic,
    Trait,
    Trigger,
)
from bot.calculators.oracle.scripts import script_of
from bot.calculators.oracle.terms import Amount, Bound
from bot.calculators.oracle.walking import parts

Occasions = dict[Event, tuple[Sequence[Thing], Topic]]
_BEFORE = Topic.SIZE | Topic.COMBAT | Topic.HARM | Topic.LIFE | Topic.BEING


def check_blocks(board: Board, attackers: Sequence[Thing], blockers: Sequence[Thing]) -> None:
    """What could make a block illegal that seems legal."""
    fighters = [*attackers, *blockers]
    board.check(Topic.BLOCKING, [*fighters, board.opponent])
    idle = [
        thing
        for thing in board.creatures()
        if thing.theirs and thing not in blockers and not thing.has("tapped")
    ]
    for each in board.every(Trait):
        # A requirement makes a block illegal only if some other block could have met it (509.1c).
        spare = idle or (blockers if len(attackers) > 1 else [])
        lured = each.effect is Trait.LURES and spare and any(reach(each, attackers))
        if lured or (each.effect is Trait.MUST_BLOCK and any(reach(each, idle))):
            board.doubts.append(each.doubt)


def check_before_blocks(
    board: Board, attackers: Sequence[Thing], blockers: Sequence[Thing], topics: Topic
) -> None:
    occasions: Occasions = {Event.COMBAT_BEGINS: ([board.you], topics), Event.ATTACKS: (attackers, topics)}
    _check_triggers(board, occasions, [*attackers, *blockers])


def check(
    board: Board,
    attackers: Sequence[Thing],
    blockers: Sequence[Thing],
    dead: Sequence[Thing],
    hitting: Sequence[Thing],
) -> None:
    """`hitting` are the attackers that deal damage to the player."""
    fighters = [*attackers, *blockers]
    board.check(Topic.COMBAT | Topic.HARM, fighters)
    board.check(Topic.DAMAGE, [*fighters, board.opponent] if hitting else fighters)
    board.check(Topic.FATE, dead)
    gaining = [board.you] if any(attacker.has("lifelink") for attacker in attackers) else []
    if gaining:
        board.check(Topic.LIFE)

    two_steps = any(thing.has("first strike") or thing.has("double strike") for thing in fighters)
    after = Topic.HARM | Topic.LIFE | (Topic.SIZE if two_steps else NO_TOPIC)
    engaged = [thing for thing in fighters if thing.blocks or thing.has("blocked")]
    occasions: Occasions = {
        Event.COMBAT_BEGINS: ([board.you], _BEFORE),
        Event.ATTACKS: (attackers, _BEFORE),
        Event.BLOCKS: (blockers, _BEFORE),
        Event.IS_BLOCKED: ([thing for thing in attackers if thing.has("blocked")], _BEFORE),
        Event.COMBAT_ENDS: (fighters, Topic.HARM),
        Event.HITS_PLAYER: (hitting, after),
        Event.DAMAGE: (fighters, after),
        Event.IS_DAMAGED: (engaged, after),
        Event.DIES: (dead, after),
        Event.GAIN_LIFE: (gaining, after),
    }
    _check_triggers(board, occasions, fighters, dead)
    _check_doubled(board, fighters)
    growing = (
        each
        for each in board.every(Replacement)
        if two_steps
        and (
            each.effect.wears_out
            or ("+1/+1 counter" in each.ability.text and each.effect.event is Event.DAMAGE)
        )
    )
    board.doubts += (each.doubt for each in growing if any(reach(each, engaged)))
    _check_fallen_lords(board, fighters, dead, two_steps)


def _check_triggers(
    board: Board, occasions: Occasions, fighters: Sequence[Thing], dead: Sequence[Thing] = ()
) -> None:
    for event, (causes, topics) in occasions.items():
        later = event not in (Event.COMBAT_BEGINS, Event.ATTACKS, Event.BLOCKS, Event.IS_BLOCKED)
        standing = [thing for thing in fighters if not (later and thing in dead)]
        for each in (each for cause in causes for each in triggered(board, event, cause)):
            # "That creature" is the one that it damaged.
            hit = event is Event.DAMAGE and "that creature" in each.effect.words
            among = [thing for thing in standing if not (hit and thing is each.choices.cause)]
            if not each.effect.bonus and (
                any(_changes(board, each, topics, among)) or (not later and _counts_up(each))
            ):
                board.doubts.append(each.doubt)


def _changes(
    board: Board, trigger: Applied[Trigger], topics: Topic, fighters: Sequence[Thing]
) -> Iterator[Applied[object]]:
    """Its steps that could change a figure: the fighters, damage to the defender, or your life."""
    for step in steps_of(trigger, topics | _counted(board, fighters) if Topic.SIZE in topics else topics):
        if isinstance(step.effect, Beside) and step.effect.topics & topics == Topic.LIFE:
            if any(reach(step, [board.you])) and "gain" in step.ability.text:
                yield step
        elif touches(step, [*fighters, board.opponent] if isinstance(step.effect, Damage) else fighters):
            yield step


def _counted(board: Board, fighters: Sequence[Thing]) -> Topic:
    """New tokens and cards matter where a fighter's size counts them."""
    sizing = (step.each.ability for step in board.applied if any(thing in step.changes for thing in fighters))
    amounts = (
        part for ability in sizing for part in parts((ability.effect, ability.x)) if isinstance(part, Amount)
    )
    return Topic.TOKENS | Topic.CARDS if any(amount.group for amount in amounts) else NO_TOPIC


def _counts_up(trigger: Applied[Trigger]) -> bool:
    """Whether it adds a kind of counter that another ability of its card waits for."""
    kinds = {
        step.effect.kind for step in script_of(trigger.ability).steps if isinstance(step.effect, PutCounters)
    }
    others = (held.ability for held in trigger.source.now.abilities if kinds)
    measures = (part for ability in others for part in parts((ability.effect, ability.conditions)))
    return any(isinstance(part, Bound | Amount) and part.measure in kinds for part in measures)


def _check_doubled(board: Board, fighters: Sequence[Thing]) -> None:
    """Combat bonuses are counted once, so whatever would double their triggers is a doubt."""
    for bonus in board.every(Pump):
        if bonus.ability.triggered and any(reach(bonus, fighters)):
            doublers = (
                e for e in board.every(Retrigger) if Event.ATTACKS in e.effect.events or not e.effect.events
            )
            board.doubts += (each.doubt for each in board.among(doublers, bonus.source))
            if bonus.effect.counters:
                board.doubts += (
                    each.doubt for each in board.every(Replacement) if each.effect.event is Event.COUNTERS
                )


def _check_fallen_lords(
    board: Board, fighters: Sequence[Thing], dead: Sequence[Thing], two_steps: bool
) -> None:
    """When a creature dies its bonuses end, and damage that others survived may become lethal."""
    grants: list[Applied[Pump] | Applied[Keyword]] = [*board.every(Pump), *board.every(Keyword)]
    for each in grants:
        if isinstance(each.effect, Keyword) and not two_steps and each.effect.name != "indestructible":
            continue
        lord = each.source
        could_die = lord in dead or (lord.blocks and (lord.blocks.power or 0) >= (lord.toughness or 0))
        if not could_die or each.ability.triggered or each.ability.whom[0].anchor:
            continue
        engaged = (
            t
            for t in fighters
            if (t.has("blocked") or t.blocks or two_steps) and (t is not lord or t.count > 1)
        )
        if any(
            fits(each.ability.whom, t, each) is not NO
            and (two_steps or dead.count(t) < t.count or lord not in dead)
            for t in engaged
        ):
            board.doubts.append(each.doubt)
