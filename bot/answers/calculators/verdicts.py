"""/calc target, removal, counter, block and layers."""

from bot.answers.calculators import suggestions as sorts
from bot.answers.calculators.inline import natural
from bot.answers.calculators.replying import calculate
from bot.answers.calculators.suggestions import suggest_last, suggest_one
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.reply import Reply
from bot.calculators import verdicts

_VERSUS = ("vs", "vs.", "v", "versus", "against")
_AT_TARGET = dict.fromkeys((*_VERSUS, "on", "at", "targeting"), "target") | {"with": "board"}


@command(
    "calc target",
    example="/calc target source:destroy spell target:Gladecover Scout",
    suggest={"source": suggest_one(None), "target": suggest_one(None)},
    long=("target", "board", "state"),
    inline=natural("calc target", _AT_TARGET),
)
async def calc_target(
    context: Context,
    source: str,
    target: str,
    board: str | None = None,
    x: int | None = None,
    state: str | None = None,
) -> Reply:
    """Check whether your spell or ability can target something."""
    return calculate(
        context,
        call(calc_target, source, target, board, x, state),
        lambda read: verdicts.target(
            read.source(source, sorts.targets), read.one(target), read.board(board), x, read.state(state)
        ),
    )


@command(
    "calc removal",
    example="/calc removal source:3 damage target:Hill Giant (+1/+1 counter)",
    suggest={
        "source": suggest_one(None),
        "target": suggest_last(suggest_one(sorts.is_permanent)),
        "response": suggest_one(None),
    },
    long=("target", "board", "state"),
    inline=natural("calc removal", _AT_TARGET | dict.fromkeys(("in response", "answered by"), "response")),
)
async def calc_removal(
    context: Context,
    source: str,
    target: str,
    x: int | None = None,
    response: str | None = None,
    board: str | None = None,
    state: str | None = None,
) -> Reply:
    """Work out whether your card kills, exiles or bounces something, and why."""
    return calculate(
        context,
        call(calc_removal, source, target, x, response, board, state),
        lambda read: verdicts.removal(
            read.source(source, sorts.removes),
            read.board(target, sorts.is_permanent),
            read.board(board),
            x,
            read.source(response, sorts.is_instant) if response else None,
            read.state(state),
        ),
    )


@command(
    "calc counter",
    example="/calc counter source:counter spell target:Hill Giant",
    suggest={"source": suggest_one(None), "target": suggest_one(None)},
    long=("board", "state"),
    inline=natural("calc counter", _AT_TARGET),
)
async def calc_counter(
    context: Context,
    source: str,
    target: str,
    board: str | None = None,
    x: int | None = None,
    state: str | None = None,
) -> Reply:
    """Check whether your card counters a spell."""
    return calculate(
        context,
        call(calc_counter, source, target, board, x, state),
        lambda read: verdicts.counter(
            read.source(source, sorts.counters), read.one(target), read.board(board), x, read.state(state)
        ),
    )


@command(
    "calc block",
    example="/calc block attacker:Serra Angel blockers:Grizzly Bears",
    suggest={
        "attacker": suggest_one(sorts.is_creature),
        "blockers": suggest_last(suggest_one(sorts.is_creature)),
    },
    long=("attacker", "blockers", "board", "state"),
    inline=natural(
        "calc block", dict.fromkeys((*_VERSUS, "blocked by", "by"), "blockers") | {"with": "board"}
    ),
)
async def calc_block(
    context: Context, attacker: str, blockers: str, board: str | None = None, state: str | None = None
) -> Reply:
    """Check whether creatures can block your attacker."""
    return calculate(
        context,
        call(calc_block, attacker, blockers, board, state),
        lambda read: verdicts.block(
            read.board(attacker, sorts.is_creature),
            read.board(blockers, sorts.is_creature),
            read.board(board),
            read.state(state),
        ),
    )


@command(
    "calc layers",
    example="/calc layers permanent:Grizzly Bears (flying, set 0/1, +1/+1 counter)",
    suggest={"permanent": suggest_one(sorts.is_permanent)},
    long=("permanent", "board", "state"),
    inline=natural("calc layers", {"with": "board", "under": "board"}),
)
async def calc_layers(
    context: Context, permanent: str, board: str | None = None, state: str | None = None
) -> Reply:
    """Work out a permanent's types, colours, abilities and size, layer by layer."""
    return calculate(
        context,
        call(calc_layers, permanent, board, state),
        lambda read: verdicts.layers(
            read.one(permanent, sorts.is_permanent), read.board(board), read.state(state)
        ),
    )
