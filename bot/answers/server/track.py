"""/track: each player's life, energy, poison and experience in this channel."""

from collections.abc import Callable
from dataclasses import replace

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.picked import name_and_id
from bot.answers.reply import Action, Line, Reply, Status, Style, refusal
from bot.servers import trackers
from bot.servers.trackers import NEW_GAME, TrackedGame, TrackedStep, game_of
from bot.text import fold, shorten

MOST_PLAYERS = 12
MOST_STEPS = 2000
LARGEST_TOTAL = 10**9
LETHAL_COMMANDER_DAMAGE = 21
_EXAMPLE = "/track energy change:3"


@command("track show", example="/track show")
async def show(context: Context) -> Reply:
    """Show this channel's life, energy, poison and experience totals."""
    return _board(await trackers.current_game(context.store, context.place), "Tracker")


@command("track energy", example=_EXAMPLE, writes=True)
async def energy(
    context: Context, change: int | None = None, to: int | None = None, player: str | None = None
) -> Reply:
    """Add or remove energy counters."""
    return await _adjust(context, "energy", change, to, player)


@command("track life", example="/track life change:-3", writes=True)
async def life(
    context: Context, change: int | None = None, to: int | None = None, player: str | None = None
) -> Reply:
    """Gain or lose life."""
    return await _adjust(context, "life", change, to, player)


@command("track poison", example="/track poison change:1", writes=True)
async def poison(
    context: Context, change: int | None = None, to: int | None = None, player: str | None = None
) -> Reply:
    """Add or remove poison counters."""
    return await _adjust(context, "poison", change, to, player)


@command("track experience", example="/track experience change:1", writes=True)
async def experience(
    context: Context, change: int | None = None, to: int | None = None, player: str | None = None
) -> Reply:
    """Add or remove experience counters."""
    return await _adjust(context, "experience", change, to, player)


@command("track pay", example="/track pay amount:2 gain:3", writes=True)
async def pay(context: Context, amount: int, gain: int = 0) -> Reply:
    """Pay energy from your total, after any that you get first."""
    if amount < 0 or gain < 0:
        return refusal(Status.INVALID, "amount and gain can't be negative.", "/track pay amount:2 gain:3")
    return await _step(context, "energy", None, lambda have: have + gain - amount)


@command("track commander", example="/track commander source:Ann change:5", writes=True)
async def commander(context: Context, source: str, change: int, player: str | None = None) -> Reply:
    """Take combat damage from an opponent's commander. It comes off the life total too."""
    start = trackers.COMMANDER_DAMAGE
    counter = start + shorten(name_and_id(source.removeprefix("@") or source)[0], 32)
    totals = (await trackers.current_game(context.store, context.place)).totals.get(
        _player(context, player)[0], {}
    )
    counter = next((each for each in totals if fold(each) == fold(counter)), counter)
    if (
        counter not in totals
        and sum(each.startswith(start) and totals[each] > 0 for each in totals) >= MOST_PLAYERS
    ):
        return refusal(
            Status.INVALID, f"I follow at most {MOST_PLAYERS} commanders for a player.", "/track reset"
        )
    reply = await _step(context, counter, player, lambda have: have + change)
    if reply.status is Status.OK and totals.get(counter, 0) + change >= LETHAL_COMMANDER_DAMAGE:
        lost = f"{LETHAL_COMMANDER_DAMAGE} combat damage from one commander loses the game."
        return replace(reply, body=(Line(lost, style=Style.WARNING), *reply.body))
    return reply


@command("track tax", example="/track tax", writes=True)
async def tax(
    context: Context, change: int | None = None, to: int | None = None, player: str | None = None
) -> Reply:
    """Add 2 to the commander tax, after a cast from the command zone."""
    return await _adjust(context, "commander tax", 2 if change is None and to is None else change, to, player)


@command("track undo", example="/track undo", writes=True)
async def undo(context: Context) -> Reply:
    """Take back your last change to the tracker."""
    async with trackers.changing(context.store, context.place) as tracker:
        game = game_of(tracker.steps)
        last = next((step for step in reversed(game.steps) if step.actor == context.member.id), None)
        if not last:
            return refusal(Status.INVALID, "You have nothing to undo in this game.", _EXAMPLE)
        if last.counter == NEW_GAME:
            built_on = len(game.steps) > 1
        else:
            built_on = last.counter != "life" and game.total(last.player, last.counter) < last.amount
        if built_on:
            return refusal(Status.INVALID, "Later changes depend on yours, so it can't be undone.", _EXAMPLE)
        await tracker.remove(last)
    what = "the new game" if last.counter == NEW_GAME else f"{last.name} {last.amount:+,} {last.counter}"
    return _board(game_of(tracker.steps), f"Undone: {what}")


@command("track reset", example="/track reset life:40", writes=True)
async def reset(context: Context, life: int = trackers.STARTING_LIFE) -> Reply:
    """Start a new game in this channel."""
    if not 0 < life <= LARGEST_TOTAL:
        return refusal(Status.INVALID, f"life must be from 1 to {LARGEST_TOTAL:,}.", "/track reset life:40")
    async with trackers.changing(context.store, context.place) as tracker:
        await tracker.add(TrackedStep(context.member.id, "", "", NEW_GAME, life))
    return _board(game_of(tracker.steps), "New game")


async def tracked_energy(context: Context) -> int | None:
    """None if the asker is not in this channel's game."""
    totals = (await trackers.current_game(context.store, context.place)).totals.get(str(context.member.id))
    return totals["energy"] if totals else None


def pay_energy(amount: int, gain: int = 0) -> Action:
    label = f"Get {gain:,}, pay {amount:,} energy" if gain else f"Pay {amount:,} energy"
    return Action(label, call(pay, amount, gain))


async def _adjust(
    context: Context, counter: str, change: int | None, to: int | None, player: str | None
) -> Reply:
    if change is not None and to is None:
        return await _step(context, counter, player, lambda have: have + change)
    if to is not None and change is None:
        return await _step(context, counter, player, lambda _: to)
    return refusal(
        Status.INVALID,
        "Give either a change, or the total to set.",
        f"/track {counter.split()[-1]} change:-1",
    )


async def _step(context: Context, counter: str, player: str | None, total: Callable[[int], int]) -> Reply:
    key, name = _player(context, player)
    async with trackers.changing(context.store, context.place) as tracker:
        game = game_of(tracker.steps)
        before = game.total(key, counter)
        after = total(before)
        if after < 0 and counter != "life":
            problem = f"Not enough {counter}: {name} would go from {before:,} to {after:,}."
            return refusal(
                Status.INVALID, problem, f"/track {counter} to:0" if " " not in counter else "/track undo"
            )
        if abs(after) > LARGEST_TOTAL:
            return refusal(Status.INVALID, f"A total can be at most {LARGEST_TOTAL:,}.", _EXAMPLE)
        if len(game.steps) >= MOST_STEPS or len({*game.totals, key}) > MOST_PLAYERS:
            problem = f"A game holds at most {MOST_PLAYERS} players and {MOST_STEPS:,} changes."
            return refusal(Status.INVALID, problem, "/track reset")
        await tracker.add(TrackedStep(context.member.id, key, name, counter, after - before))
    return _board(game_of(tracker.steps), f"{name}: {counter} {before:,} → {after:,}")


def _player(context: Context, typed: str | None) -> tuple[str, str]:
    name, id = (
        name_and_id(typed.removeprefix("@") or typed) if typed else (context.member.name, context.member.id)
    )
    if id is None and fold(name) in ("me", fold(context.member.name)):
        name, id = context.member.name, context.member.id
    return str(id) if id else f"guest {name.casefold()}", shorten(name, 32)


def _board(game: TrackedGame, title: str) -> Reply:
    lines = [
        Line(
            " · ".join(
                f"{total:,} {counter}" for counter, total in totals.items() if total or counter == "life"
            ),
            game.names[player],
        )
        for player, totals in game.totals.items()
    ]
    hint = f"Everyone starts at {game.starting_life:,} life. The buttons change your own totals."
    return Reply(
        title,
        (*lines, Line(hint, style=Style.ASIDE)),
        buttons=(
            *(Action(f"{change:+} life", call(life, change)) for change in (-5, -1, 1, 5)),
            *(Action(f"{change:+} energy", call(energy, change)) for change in (-1, 1)),
            Action("+1 poison", call(poison, 1)),
            Action("+1 experience", call(experience, 1)),
            Action("Undo", call(undo)),
        ),
        shared=True,
    )
