"""Follow the steps of a spell or an ability, in order."""

from collections.abc import Sequence
from dataclasses import replace

from bot.calculators.board.assumptions import premises
from bot.calculators.board.layering.loop import refresh
from bot.calculators.board.layering.reading import layer_of
from bot.calculators.board.layering.sizes import amounts
from bot.calculators.board.measures import Member, measure
from bot.calculators.board.query import fits, holds, members, reach, value
from bot.calculators.board.resolving.damage import deal, put_counters, remove_counters
from bot.calculators.board.resolving.leaving import REGENERATION, destroyed, leave, with_attachments
from bot.calculators.board.resolving.triggering import as_step, fire
from bot.calculators.board.scope import Applied
from bot.calculators.board.setup import thing_of
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, NO_DOUBTS, ZERO, Truth
from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    Chooses,
    Damage,
    Edict,
    Event,
    Fight,
    Instruction,
    Lose,
    Move,
    Pump,
    PutCounters,
    RemoveCounters,
    Replacement,
    SetSize,
    Switch,
    Topic,
    Trait,
    Unread,
    Verb,
)
from bot.calculators.oracle.terms import ITSELF, Amount, Group, Zone
from bot.calculators.working import Cite, Reason
from bot.text import listed

Step = Applied[object]
_MOVES = {
    Zone.EXILE: ("exiles it", Cite.EXILE),
    Zone.HAND: ("returns it to its owner's hand", Cite.INSTRUCTIONS),
    Zone.LIBRARY: ("puts it into its owner's library", Cite.INSTRUCTIONS),
}
RETURNS, RETURNS_LATER = "returns", "returns later"


def resolve(board: Board, whole: Step, steps: Sequence[Ability]) -> None:
    """What changes the rules, as "it can't be regenerated" does, holds from the first step on."""
    for step in sorted(steps, key=lambda step: not _changes_rules(step)):
        each = as_step(whole, step)
        if _looks_at_board(step):
            refresh(board)
        if not isinstance(step.effect, Beside):
            board.assumptions += premises(each)
        _follow(board, each)


def _changes_rules(step: Ability) -> bool:
    return not (layer_of(step) or isinstance(step.effect, Instruction | Beside | Unread | Chooses))


def _looks_at_board(step: Ability) -> bool:
    if not layer_of(step):
        return not isinstance(step.effect, Beside)
    halves = (step.effect.power, step.effect.toughness) if isinstance(step.effect, Pump | SetSize) else ()
    counts = any(half and (half.group or half.plus) for half in halves)
    return bool(step.conditions or step.x or counts or not all(each.anchor for each in step.whom))


def _follow(board: Board, each: Step) -> None:
    effect = each.effect
    if isinstance(effect, Beside) or (
        isinstance(effect, Unread) and effect.topics in Topic.CARDS | Topic.LIFE
    ):
        _blur(board, each, effect.topics)
    elif isinstance(effect, Unread):
        decided = any("asked" in t.status for t in board.gone) and not any(
            "asked" in t.status for t in board.things
        )
        if (
            (Topic.FATE in effect.topics or not decided)
            and holds(each) is not NO
            and any(reach(each, board.everything))
        ):
            board.doubts.append(each.doubt)
    elif _changes_rules(each.ability):
        if (applies := holds(each, each.choices.subject) & each.truth) is not NO:
            board.lasting.append(replace(each, ability=replace(each.ability, conditions=()), truth=applies))
            board.index()
    elif isinstance(effect, Edict):
        _edict(board, each, effect)
    elif effect in (Verb.RETURN, Verb.RETURN_LATER):
        _bring_back(board, each, effect is Verb.RETURN_LATER)
    elif affected := _affected(board, each):
        if layer_of(each.ability):
            _last(board, each, affected)
        elif isinstance(effect, Instruction):
            _instruct(
                board, each, [thing for thing, applies, _ in affected if _weighed(board, thing, applies)]
            )


def _affected(board: Board, each: Step) -> list[Member]:
    found = list(reach(each, (*board.things, board.you, board.opponent)))
    if not each.ability.whom[0].one or sum(thing.count for thing, _, _ in found) == 1:
        return found
    picked = [member for member in found if member[0] is each.choices.subject]
    return picked or [(thing, Truth(False, each.asking()), times) for thing, _, times in found]


def _weighed(board: Board, thing: Thing, applies: Truth) -> bool:
    thing.risks += sorted(applies.doubts)
    return applies.holds


def _blur(board: Board, each: Step, topics: Topic) -> None:
    """Life, cards and tokens are not followed, so whatever counts them is in doubt from here on."""
    sides = {thing.theirs for thing, _, _ in reach(each, (board.you, board.opponent))} or {False, True}
    for topic in (Topic.LIFE, Topic.CARDS, Topic.TOKENS):
        for side in sides if topic in topics and each.source not in board.spent else ():
            board.blurred[topic, side] = board.blurred.get((topic, side), NO_DOUBTS) | each.asking()
            board.stale = True
    if Topic.SIZE in topics:
        refresh(board)
        things = [thing for thing, _, _ in reach(each, board.things)]
        for thing in things or [thing for thing in board.things if thing.counters]:
            thing.risks.append(each.doubt)


def _last(board: Board, each: Step, affected: list[Member]) -> None:
    """Whom it affects, and by how much, is settled now (611.2c)."""
    locked = {thing: (applies, times) for thing, applies, times in affected}
    values = {thing: amounts(each, thing) for thing in locked}
    board.lasting.append(replace(each, locked=locked, values=values))
    board.stale = True
    for thing in locked:
        shrinks = isinstance(each.effect, Pump) and (values[thing][1] or ZERO).least < 0
        if (shrinks or isinstance(each.effect, SetSize | Switch | Lose)) and "note" not in each.source.status:
            thing.status.add("harmed")
        if each.source.entry.named:
            thing.story.append(Reason("", each.step))


def _amount(board: Board, each: Step, amount: Amount, it: Thing, victim: Thing) -> int:
    with board.about(victim):
        return max(board.figure(value(amount, each, it)) or 0, 0)


def _instruct(board: Board, each: Step, things: list[Thing]) -> None:
    effect, name = each.effect, each.source.name
    for player in (thing for thing in things if thing.zone is Zone.PLAYERS and isinstance(effect, Damage)):
        # Damage to a player is not followed, but it may be sent on to a permanent.
        unclear = (
            e for e in board.every(Replacement) if e.effect.event is Event.DAMAGE and not e.effect.change
        )
        board.doubts += (e.doubt for e in unclear if any(reach(e, [player])))
    things = [thing for thing in things if thing.zone is not Zone.PLAYERS]
    permanents = [thing for thing in things if thing.zone is Zone.BATTLEFIELD]
    match effect:
        case Verb.DESTROY:
            reason = Reason(f"{name} destroys it", each.step, Cite.DESTROY)
            leave(board, destroyed(board, dict.fromkeys(permanents, reason), by_effect=True))
        case Verb.SACRIFICE:
            _sacrifice(board, each, permanents, Zone.GRAVEYARD)
        case Move(zone):
            words, cite = _MOVES[zone]
            for thing in permanents:
                with board.about(thing):
                    board.check(Topic.FATE, [thing])
            moved = [thing for thing in things if thing is not each.source or thing.zone is Zone.BATTLEFIELD]
            leave(board, dict.fromkeys(moved, (zone, Reason(f"{name} {words}", each.step, cite))))
        case Verb.COUNTER:
            for spell in (thing for thing in things if thing.zone is Zone.STACK):
                counter(board, spell, Reason(f"{name} counters it", each.step, Cite.COUNTER))
        case Damage():
            _damage(board, each, effect, permanents)
        case Fight(by):
            for fighter in _dealers(board, each, by):
                for other in permanents:
                    _fight(board, each, fighter, other)
        case PutCounters(kind, amount):
            for thing in permanents:
                thing.story.append(Reason("", each.step))
                put_counters(board, each.source, thing, kind, _amount(board, each, amount, thing, thing))
        case RemoveCounters(kind, amount):
            for thing in permanents:
                thing.story.append(Reason("", each.step))
                remove_counters(
                    board, thing, kind, _amount(board, each, amount, thing, thing) if amount else None
                )
        case Verb.PHASE_OUT:
            for thing in with_attachments(board, permanents):
                thing.status.add("phased out")
                thing.story.append(Reason("it has phased out", each.step, Cite.PHASING))
                board.things.remove(thing)
                board.gone.append(thing)
                board.stale = True
        case Verb.ATTACH if permanents:
            each.source.host, board.stale = permanents[0], True
            permanents[0].status.add("harmed")
        case Verb.REGENERATE | Verb.TAP | Verb.UNTAP:
            mark = {Verb.REGENERATE: REGENERATION, Verb.TAP: "tapped", Verb.UNTAP: "untapped"}[effect]
            for thing in permanents:
                thing.status = thing.status - ({"tapped"} if effect is Verb.UNTAP else set()) | {mark}
                thing.story.append(Reason("", each.step))
                board.stale = True


def counter(board: Board, spell: Thing, reason: Reason) -> bool:
    with board.about(spell):
        if forbidden := board.trait(Trait.CANT_BE_COUNTERED, spell):
            spell.story.append(Reason("it can't be countered", forbidden.step, Cite.CANT_WINS))
            return False
        board.check(Topic.COUNTERING, [spell])
    spell.status.add("countered")
    leave(board, {spell: (Zone.GRAVEYARD, reason)})
    return True


def _dealers(board: Board, each: Step, group: Group) -> list[Thing]:
    found = members(group, each, each.source)
    return [thing for thing, fit, _ in found if board.take(fit)]


def _damage(board: Board, each: Step, effect: Damage, victims: list[Thing]) -> None:
    if effect.by is ITSELF:
        pairs = [(victim, victim) for victim in victims]
    else:
        dealers = _dealers(board, each, effect.by) if victims else []
        pairs = [
            (dealer, victim) for dealer in dealers for victim in victims for _ in range(min(dealer.count, 50))
        ]
    # All of it is dealt at once, so every amount is worked out first.
    hits = [
        (
            dealer,
            victim,
            _amount(board, each, effect.amount, dealer if dealer.has("creature") else victim, victim),
        )
        for dealer, victim in pairs
    ]
    for dealer, victim, amount in hits:
        deal(board, dealer, victim, amount, each.step)


def _fight(board: Board, each: Step, one: Thing, other: Thing) -> None:
    with board.about(other):
        if one not in board.things or not (board.has(one, "creature") and board.has(other, "creature")):
            return
        power = board.known(one, "power")
    other.story.append(Reason(f"it fights {one.name}", "", Cite.FIGHT))
    back = measure(other, "power")
    one.risks += sorted(back.doubts)
    deal(board, one, other, max(power, 0), each.step)
    deal(board, other, one, max(back.value or 0, 0), each.step)


def _sacrifice(board: Board, each: Step, things: Sequence[Thing], zone: Zone) -> None:
    exits = {}
    for thing in things:
        with board.about(thing):
            forced = each.source.theirs != thing.theirs and zone is Zone.GRAVEYARD
            forbidden = board.trait(Trait.CANT_BE_SACRIFICED, thing) if zone is Zone.GRAVEYARD else None
            if forced and not forbidden:
                forbidden = board.trait(Trait.CANT_BE_MADE_TO_SACRIFICE, board.player(thing.theirs))
        if forbidden:
            thing.story.append(
                Reason(f"{forbidden.source.name} forbids the sacrifice", forbidden.step, Cite.CANT_WINS)
            )
        else:
            thing.status.add("sacrificed")
            words, cite = (
                ("sacrifice", Cite.SACRIFICE)
                if zone is Zone.GRAVEYARD
                else ("exile", Cite.EXILE)
                if zone is Zone.EXILE
                else ("return", Cite.INSTRUCTIONS)
            )
            exits[thing] = zone, Reason(f"its controller must {words} it", each.step, cite)
    leave(board, exits)


def _edict(board: Board, each: Step, effect: Edict) -> None:
    """A player who has a choice keeps what the question is about."""
    doomed: list[Thing] = []
    for player, applies, _ in reach(each, (board.you, board.opponent)):
        scope = replace(each, choices=replace(each.choices, player=player))
        theirs = (thing for thing in board.things if thing.theirs == player.theirs)
        able = [
            thing for thing in theirs if _weighed(board, thing, applies & fits(effect.what, thing, scope))
        ]
        if not able:
            continue
        count, total = (
            _amount(board, scope, effect.count, player, able[0]),
            sum(thing.count for thing in able),
        )
        lost = total - count if effect.keeps else count
        if lost >= total:
            board.assumptions.append(
                f"{'They control' if player.theirs else 'You control'} nothing else that would do."
            )
        if lost >= total:
            doomed += able
        for thing in able if 0 < lost < total else ():
            others = [other.label for other in able if other is not thing] or ["another"]
            words = "may keep it" if effect.keeps else f"may give up {listed(others, 'or')} instead"
            thing.story.append(Reason(f"its controller chooses, and {words}", each.step, Cite.SACRIFICE))
            thing.status.add("spared by choice")
            thing.risks += (doubt for other in able for doubt in other.risks if other is not thing)
            if sum(other.count for other in able if "asked" not in other.status) < lost:
                thing.risks.append(each.doubt)
    _sacrifice(board, each, doomed, effect.zone)


def _bring_back(board: Board, each: Step, later: bool) -> None:
    """What has died is only marked as coming back. What was just exiled comes back as a new object."""
    for thing in list(board.gone):
        zone, thing.zone = thing.zone, Zone.BATTLEFIELD
        found = list(reach(each, [thing]))
        thing.zone = zone
        if not found or zone not in (Zone.EXILE, Zone.GRAVEYARD) or not _weighed(board, thing, found[0][1]):
            continue
        if "token" in thing.status:
            thing.story.append(Reason("", "A token that has left the battlefield can't come back."))
            continue
        with board.about(thing):
            card = thing_of(board, replace(thing.entry, theirs=thing.owned_by_them, copying=None), zone=zone)
            board.check(Topic.FATE, [card])
            if forbidden := board.trait(Trait.CANT_ENTER, card):
                thing.story.append(Reason("", forbidden.step, Cite.CANT_WINS))
                continue
        if zone is Zone.GRAVEYARD or later:
            thing.status.add(RETURNS_LATER if later else RETURNS)
            keyword = {"Undying": Cite.UNDYING, "Persist": Cite.PERSIST}.get(each.ability.text)
            cause = each.ability.text.lower() if keyword else each.giver or each.source.name
            thing.story.append(Reason(f"{cause} brings it back", each.step, keyword or Cite.INSTRUCTIONS))
            continue
        # It keeps only what says which card it is.
        kept = thing.entry.qualities & {"commander", "bare", "asked"}
        size = thing.entry.size if "creature" in card.copiable.types else None
        new = thing_of(
            board,
            replace(
                thing.entry, theirs=thing.owned_by_them, qualities=kept, counters={}, damage=0, size=size
            ),
        )
        new.entry, new.risks = thing.entry, thing.risks
        new.status |= thing.status & {"asked"}
        new.story = [Reason("it has left and come back as a new object", each.step, Cite.NEW_OBJECT)]
        board.things.append(new)
        board.stale = True
        refresh(board)
        fire(board, Event.ENTERS, new)
