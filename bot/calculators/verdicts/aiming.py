"""Whether something is a legal target, and in plain words why not."""

from dataclasses import replace

from bot.calculators.board.layering.changes import color_words
from bot.calculators.board.measures import measure
from bot.calculators.board.query import fits, met, passes
from bot.calculators.board.resolving.shields import targeting_obstacle
from bot.calculators.board.resolving.triggering import as_step
from bot.calculators.board.scope import Applied
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES
from bot.calculators.oracle.abilities import Beside, Edict, Topic, Unread
from bot.calculators.oracle.paragraphs import is_player
from bot.calculators.oracle.scripts import topics_of
from bot.calculators.oracle.terms import (
    Among,
    Anchor,
    Aspect,
    Bound,
    Filter,
    Group,
    Is,
    Quality,
    Target,
    Test,
    Zone,
)
from bot.calculators.verdicts.uses import Use
from bot.calculators.working import Cite, Reason
from bot.text import listed, with_article

_PLACES = {
    Zone.BATTLEFIELD: "a permanent",
    Zone.STACK: "a spell",
    Zone.GRAVEYARD: "a card in a graveyard",
    Zone.PLAYERS: "a player",
}
_NOTED = ("attacking", "blocking", "tapped", "kicked")
NO_FIT = "it doesn't fit the description"


def obstacle(board: Board, whole: Applied[object], use: Use, slot: Target, thing: Thing) -> Reason | None:
    """A reason that is sure settles it, whatever the doubts on any other."""
    others = {each: chosen for each, chosen in whole.choices.targets.items() if each is not slot}
    scope = replace(as_step(whole, use.step_of(slot)), choices=replace(whole.choices, targets=others))
    fit = fits(slot.group, thing, scope)
    if fit is NO:
        return Reason(_misfit(slot.group, thing, scope), scope.step, Cite.TARGETS)
    doubts = len(board.doubts)
    shield = targeting_obstacle(board, whole.source, thing, use.is_spell)
    if shield and len(board.doubts) == doubts:
        return shield
    if fit is not YES and not board.take(fit) and not any(each.unsure for each in slot.group):
        return Reason(_misfit(slot.group, thing, scope), scope.step, Cite.TARGETS)
    return shield


def _misfit(group: Group, thing: Thing, scope: Applied[object]) -> str:
    here = [each for each in group if each.zone in (None, thing.zone)]
    if not here:
        places = dict.fromkeys(_PLACES.get(each.zone or thing.zone, "there") for each in group)
        return f"it is not {listed(list(places), 'or')}"
    failed = [[test for test in each.tests if not passes(test, thing, scope, thing)] for each in here]
    # A description of the right kind of thing says more than one of another kind.
    for wanted, tests in zip(here, failed, strict=True):
        if not any(map(_is_kind, tests)):
            return _fails(tests[0], thing, scope) if tests else _wrong_side(wanted, thing)
    kinds = (
        next(test.word for test in tests if isinstance(test, Quality) and _is_kind(test)) for tests in failed
    )
    return f"it is not {with_article(listed(list(dict.fromkeys(kinds)), 'or'))}"


def _is_kind(test: Test) -> bool:
    return isinstance(test, Quality) and test.has and test.aspect in (Aspect.TYPE, Aspect.SUBTYPE)


def _wrong_side(wanted: Filter, thing: Thing) -> str:
    if wanted.yours is None:
        return NO_FIT
    return "your opponent controls it" if thing.theirs else "you control it"


def _fails(test: Test, thing: Thing, scope: Applied[object]) -> str:
    if isinstance(test, Bound):
        figure = measure(thing, test.measure).value
        name = test.measure
        if figure is None:
            return NO_FIT
        return f"it has {figure} {name}s" if name.endswith("counter") else f"its {name} is {figure}"
    if isinstance(test, Among):
        inner = (each for wanted in test.group for each in wanted.tests)
        telling = [each for each in inner if bool(passes(each, thing, scope, thing)) != test.has]
        if test.has:
            return listed(list(dict.fromkeys(_fails(each, thing, scope) for each in telling))) or NO_FIT
        return (
            _fails(replace(telling[0], has=not telling[0].has), thing, scope)
            if telling and isinstance(telling[0], Quality)
            else NO_FIT
        )
    if not isinstance(test, Quality):
        return NO_FIT
    if test.aspect is Aspect.KEYWORD:
        return f"it {'lacks' if test.has else 'has'} {test.word}"
    if test.aspect is Aspect.COLOR and test.has:
        return f"it is {color_words(thing.now)}"
    noun = test.aspect in (Aspect.TYPE, Aspect.SUBTYPE) or test.word in ("token", "commander")
    word = with_article(test.word) if noun else test.word
    if test.has and word in _NOTED:
        return f"it is not noted as ({word})"
    return f"it is not {word}" if test.has else f"it is {word}"


def misses(whole: Applied[object], use: Use, thing: Thing) -> Reason | None:
    """Why the first step that would harm something leaves this alone."""
    for step in (step for step in use.steps if topics_of(step) & (Topic.HARM | Topic.COUNTERING)):
        scope = as_step(whole, step)
        group = step.effect.what if isinstance(step.effect, Edict) else step.whom
        if is_player(group) or isinstance(step.effect, Beside | Unread) or group[0].anchor is Anchor.SELF:
            continue
        if not fits(group, thing, scope):
            words = NO_FIT if group[0].anchor else _misfit(group, thing, scope)
            return Reason(words, scope.step, Cite.INSTRUCTIONS)
        for condition in step.conditions:
            if not met(condition, scope, thing):
                inner = condition.description if isinstance(condition, Is) else ()
                words = (
                    _misfit(inner, thing, scope)
                    if inner
                    else f"the condition on {whole.source.name} is not met"
                )
                return Reason(words, scope.step, Cite.INSTRUCTIONS)
    return None
