"""What keeps a spell or an ability from targeting something: shroud, hexproof, protection and plain bans."""

from collections.abc import Iterator

from bot.calculators.board.characteristics import Held
from bot.calculators.board.layering.changes import keyword_words
from bot.calculators.board.query import fits, reach
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES, Truth, any_of
from bot.calculators.oracle.abilities import Ignores, Keyword, Topic, Untargetable
from bot.calculators.oracle.phrases import read_description
from bot.calculators.oracle.terms import Aspect, Zone
from bot.calculators.working import Cite, Reason, credit

Obstacle = tuple[Truth, Reason]


def first(board: Board, obstacles: Iterator[Obstacle]) -> Reason | None:
    """One that is sure settles it, whatever the doubts on the others."""
    found = [each for each in obstacles if each[0] is not NO]
    sure = next((reason for applies, reason in found if applies is YES), None)
    return sure or next(iter([reason for applies, reason in found if board.take(applies)]), None)


def quote(thing: Thing, held: Held) -> str:
    """Nothing for a keyword that was typed as a note."""
    return credit(held.giver or thing.name, held.ability.text) if held.giver or not held.stamp else ""


def having(
    board: Board, thing: Thing, name: str, source: Thing | None = None
) -> Iterator[tuple[Truth, Keyword, Held]]:
    """Each instance of a keyword; with `source`, how far it is one "from" that source."""
    for keyword, held in thing.keywords(name):
        scope = board.scope(thing, held)
        fit = fits(read_description(keyword.detail), source, scope) if source and keyword.detail else YES
        yield scope.truth & fit, keyword, held
    if doubts := thing.now.doubts(Aspect.KEYWORD):
        yield Truth(False, doubts), Keyword(name), Held(board.scope(thing).ability)


def because_of(
    board: Board, thing: Thing, name: str, cite: Cite, source: Thing | None = None
) -> Iterator[Obstacle]:
    for applies, keyword, held in having(board, thing, name, source):
        yield applies, Reason(f"it has {keyword_words(keyword)}", quote(thing, held), cite)


def overlooked(
    board: Board, thing: Thing, word: str, as_blocker: bool = False, by: Thing | None = None
) -> Truth:
    """Whether something says to act as though it had no such keyword."""
    wanted = Ignores(word, as_blocker)
    found = (each for each in board.every(Ignores) if each.effect == wanted)
    return any_of(
        fit
        for each in found
        if not by or each.source.theirs == by.theirs
        for _, fit, _ in reach(each, [thing])
    )


def targeting_obstacle(board: Board, source: Thing, thing: Thing, is_spell: bool) -> Reason | None:
    if thing.zone not in (Zone.BATTLEFIELD, Zone.PLAYERS):
        return None  # these abilities don't work on the stack
    found = first(board, _obstacles(board, source, thing, is_spell))
    if found:
        board.check_exceptions([thing, source])
    else:
        board.check(Topic.TARGETING, [thing])
    return found


def _obstacles(board: Board, source: Thing, thing: Thing, is_spell: bool) -> Iterator[Obstacle]:
    yield from because_of(board, thing, "shroud", Cite.SHROUD)
    if source.theirs != thing.theirs:
        for applies, reason in because_of(board, thing, "hexproof", Cite.HEXPROOF, source):
            yield applies & ~overlooked(board, thing, "hexproof", by=source), reason
    yield from because_of(board, thing, "protection", Cite.PROTECTION_TARGETS, source)
    for each in board.every(Untargetable):
        for _, applies, _ in reach(each, [thing]):
            fit = fits(each.effect.spells if is_spell else each.effect.abilities, source, each)
            whose = "its own ability" if each.source is thing else each.source.name
            yield applies & fit, Reason(f"{whose} forbids it", each.step, Cite.CANT_WINS)
