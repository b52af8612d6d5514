"""/crew, /energy, /calc and /odds."""

import re
from dataclasses import replace

from bot.answers.calculators import suggestions as sorts
from bot.answers.calculators.inline import natural
from bot.answers.calculators.replying import calculate
from bot.answers.calculators.suggestions import suggest_among, suggest_last, suggest_one
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.reply import Line, Reply, Style
from bot.answers.server.track import pay_energy, tracked_energy
from bot.calculators import (
    combat,
    cost,
    crew,
    energy,
    evolve,
    extort,
    fabricate,
    odds,
    replacement,
    size,
    triggers,
)
from bot.calculators.board.entry import Entry
from bot.calculators.board.parse import Parser
from bot.calculators.oracle.abilities import Event
from bot.calculators.oracle.words import NUMBER, number
from bot.calculators.working import Problem, Working
from bot.found import Wanted
from bot.text import without_thousands_commas

_WITH_BOARD = {"with": "board"}


@command(
    "crew",
    example="/crew vehicle:Aradara Express creatures:Grizzly Bears x2, 1/1 (tapped)",
    suggest={"vehicle": suggest_last(suggest_among("t:vehicle or t:mount -t:mountain"))},
    long=("vehicle", "creatures", "state"),
    inline=natural("crew", {"with": "creatures", "using": "creatures"}),
)
async def calc_crew(context: Context, vehicle: str, creatures: str, state: str | None = None) -> Reply:
    """Check whether your creatures can crew Vehicles or saddle Mounts, and which to tap."""
    return calculate(
        context,
        call(calc_crew, vehicle, creatures, state),
        lambda read: crew.crew(
            read.board(vehicle, sorts.is_ride), read.board(creatures, sorts.is_permanent), read.state(state)
        ),
    )


@command(
    "energy",
    example="/energy have:7 pay:3",
    suggest={"pay": suggest_among("o:{E} o:pay"), "gain": suggest_among("o:{E} o:get")},
    long=("board", "state"),
    inline=natural(
        "energy", {"for": "pay", "pay": "pay", "gain": "gain", "plus": "gain", "+": "gain"} | _WITH_BOARD
    ),
)
async def calc_energy(
    context: Context,
    have: int | None = None,
    pay: str | None = None,
    gain: str | None = None,
    board: str | None = None,
    state: str | None = None,
    times: int | None = None,
) -> Reply:
    """Work out how often you can pay an energy cost. Without have, I use your tracked energy."""
    tracked = await tracked_energy(context) if have is None else None

    def work(read: Parser) -> Working:
        if not (pay or gain):
            raise Problem("Give a cost under pay, or energy that you get under gain: a number or a card.")
        paying, gaining = _energy(read, pay, sorts.pays_energy), _energy(read, gain, sorts.gives_energy)
        if isinstance(paying, list) and paying[1:]:
            raise Problem("Give pay as a number, as {E}{E}, or as one card.")
        if have is None and tracked is None and pay:
            raise Problem("How much energy do you have? Add it as have:5, or keep count with /track energy.")
        return energy.energy(
            have or tracked or 0,
            paying[0] if isinstance(paying, list) else paying,
            gaining,
            read.board(board, sorts.is_permanent),
            read.state(state),
            times,
        )

    reply = calculate(context, call(calc_energy, have, pay, gain, board, state, times), work)
    if tracked is None or not reply.result:
        return reply
    price, gained = reply.result.get("cost"), reply.result["gained"]
    if isinstance(price, int) and isinstance(gained, int) and reply.result["can_pay"]:
        reply = replace(reply, buttons=(pay_energy(price, gained),))
    return replace(
        reply, body=(*reply.body, Line("Your energy is from this channel's tracker.", style=Style.ASIDE))
    )


def _energy(read: Parser, typed: str | None, prefer: Wanted) -> int | list[Entry] | None:
    """ "3", "three energy", "{E}{E}{E}", "EEE", or cards."""
    if not typed:
        return None
    if found := re.fullmatch(
        rf"(-?)({NUMBER}) ?(?:energy|\{{E\}}|E)?", without_thousands_commas(typed.strip()), re.I
    ):
        return number(found[2]) * (-1 if found[1] else 1)
    if re.fullmatch(r"(?:\{E\}|E|⚡\ufe0f?| )+", typed, re.I):
        return len(re.findall("E|⚡", typed, re.I))
    entries = read.board(typed, prefer)
    if not entries or not all(entry.named for entry in entries):
        raise Problem("Give energy as a number, as {E}{E}, or as a card.")
    return list(entries)


@command(
    "calc pt",
    example="/calc pt creature:Grizzly Bears effects:+3/+3, set 0/1, +1/+1 counter, switch",
    suggest={"creature": suggest_one(sorts.is_creature)},
    long=("effects", "state"),
    inline=natural("calc pt", {"with": "effects", "under": "effects"}),
)
async def calc_pt(
    context: Context,
    creature: str,
    effects: str | None = None,
    x: int | None = None,
    state: str | None = None,
) -> Reply:
    """Work out a creature's power and toughness under effects, listed oldest first."""
    return calculate(
        context,
        call(calc_pt, creature, effects, x, state),
        lambda read: size.size(
            read.one(creature, sorts.is_creature), read.effects(effects or ""), x, read.state(state)
        ),
    )


@command(
    "calc combat",
    example="/calc combat attacker:Colossal Dreadmaw blockers:Grizzly Bears, Hill Giant",
    suggest={"attacker": suggest_last(suggest_one(sorts.is_creature))},
    long=("attacker", "blockers", "board", "state"),
    inline=natural(
        "calc combat", dict.fromkeys(("vs", "vs.", "v", "versus", "blocked by", "into"), "blockers")
    ),
)
async def calc_combat(
    context: Context,
    attacker: str,
    blockers: str | None = None,
    board: str | None = None,
    state: str | None = None,
) -> Reply:
    """Work out combat damage: what gets through, and who dies."""
    return calculate(
        context,
        call(calc_combat, attacker, blockers, board, state),
        lambda read: combat.combat(
            read.board(attacker, sorts.is_creature),
            read.board(blockers, sorts.is_creature),
            read.board(board),
            read.state(state),
        ),
    )


@command(
    "calc cost",
    example="/calc cost spell:Hill Giant commander:2",
    suggest={"spell": suggest_one(None)},
    long=("board", "state"),
    inline=natural("calc cost", _WITH_BOARD),
)
async def calc_cost(
    context: Context,
    spell: str,
    x: int | None = None,
    board: str | None = None,
    commander: int = 0,
    free: bool = False,
    kicker: int = 0,
    state: str | None = None,
) -> Reply:
    """Work out what a spell costs, after taxes, reductions, commander tax and kicker."""
    return calculate(
        context,
        call(calc_cost, spell, x, board, commander, free, kicker, state),
        lambda read: cost.cost(
            read.one(spell),
            read.board(board, sorts.is_permanent),
            x,
            commander,
            free,
            kicker,
            read.state(state),
        ),
    )


@command(
    "calc counters",
    example="/calc counters amount:2 board:double, plus 1",
    long=("board", "state"),
    inline=natural("calc counters", _WITH_BOARD),
)
async def calc_counters(
    context: Context, amount: int, board: str | None = None, state: str | None = None
) -> Reply:
    """Count the +1/+1 counters that your creature gets, under replacement effects."""
    return calculate(
        context,
        call(calc_counters, amount, board, state),
        lambda read: replacement.counters(amount, read.board(board), read.state(state)),
    )


@command(
    "calc tokens",
    example="/calc tokens amount:2 board:2x double",
    long=("board", "state"),
    inline=natural("calc tokens", _WITH_BOARD),
)
async def calc_tokens(
    context: Context, amount: int, board: str | None = None, state: str | None = None
) -> Reply:
    """Count the creature tokens that you create, under replacement effects."""
    return calculate(
        context,
        call(calc_tokens, amount, board, state),
        lambda read: replacement.tokens(amount, read.board(board), read.state(state)),
    )


@command(
    "calc damage",
    example="/calc damage amount:3 board:triple, plus 2",
    long=("board", "state"),
    inline=natural("calc damage", _WITH_BOARD),
)
async def calc_damage(
    context: Context, amount: int, board: str | None = None, state: str | None = None
) -> Reply:
    """Count the damage that your red spell deals to an opponent, under replacement effects."""
    return calculate(
        context,
        call(calc_damage, amount, board, state),
        lambda read: replacement.damage(amount, read.board(board), read.state(state)),
    )


@command(
    "calc fabricate",
    example="/calc fabricate card:Weaponcraft Enthusiast",
    suggest={"card": suggest_among("o:fabricate")},
    long=("board", "state"),
    inline=natural("calc fabricate", _WITH_BOARD),
)
async def calc_fabricate(
    context: Context, card: str, board: str | None = None, state: str | None = None
) -> Reply:
    """Count the counters or Servos that fabricate gives."""
    return calculate(
        context,
        call(calc_fabricate, card, board, state),
        lambda read: fabricate.fabricate(
            read.one(card, sorts.has_fabricate), read.board(board), read.state(state)
        ),
    )


@command(
    "calc evolve",
    example="/calc evolve creature:Cloudfin Raptor entering:Hill Giant, Grizzly Bears",
    suggest={"creature": suggest_among("t:creature o:evolve")},
    long=("entering", "board", "state"),
    inline=natural("calc evolve", {"with": "entering", "sees": "entering"}),
)
async def calc_evolve(
    context: Context, creature: str, entering: str, board: str | None = None, state: str | None = None
) -> Reply:
    """Count evolve's triggers and counters when creatures enter together."""
    return calculate(
        context,
        call(calc_evolve, creature, entering, board, state),
        lambda read: evolve.evolve(
            read.one(creature, sorts.has_evolve),
            read.board(entering, sorts.is_creature),
            read.board(board),
            read.state(state),
        ),
    )


@command(
    "calc extort",
    example="/calc extort board:2x Syndic of Tithes opponents:3",
    long=("board", "state"),
    inline=natural("calc extort", {"vs": "opponents", "against": "opponents"}),
)
async def calc_extort(
    context: Context, board: str, opponents: int = 1, mana: int | None = None, state: str | None = None
) -> Reply:
    """Count the extort triggers from one spell, and the life lost and gained."""
    return calculate(
        context,
        call(calc_extort, board, opponents, mana, state),
        lambda read: extort.extort(read.board(board), opponents, mana, read.state(state)),
    )


@command(
    "calc triggers",
    example="/calc triggers entering:Weaponcraft Enthusiast board:2x extra trigger",
    suggest=dict.fromkeys(("entering", "dying", "attacking"), suggest_one(sorts.is_permanent)),
    long=("board", "state"),
    inline=natural("calc triggers", _WITH_BOARD),
)
async def calc_triggers(
    context: Context,
    entering: str | None = None,
    board: str | None = None,
    dying: str | None = None,
    attacking: str | None = None,
    state: str | None = None,
) -> Reply:
    """Count how many times a permanent's enters, dies or attacks abilities trigger."""

    def work(read: Parser) -> Working:
        given = {Event.ENTERS: entering, Event.DIES: dying, Event.ATTACKS: attacking}
        match [(event, name) for event, name in given.items() if name]:
            case [(event, name)]:
                return triggers.triggers(
                    event, read.one(name, sorts.is_permanent), read.board(board), read.state(state)
                )
        raise Problem("Name one permanent, under entering, dying or attacking.")

    return calculate(context, call(calc_triggers, entering, board, dying, attacking, state), work)


@command(
    "odds",
    example="/odds copies:4 draws:10",
    inline=natural(
        "odds",
        {"in": "deck", "of": "deck", "draw": "draws", "drawing": "draws", "by": "draws", "want": "want"},
    ),
)
async def calc_odds(
    context: Context, copies: int, draws: int = 7, deck: int = 60, want: int = 1, mulligans: int = 0
) -> Reply:
    """Work out the chance of drawing at least so many copies of a card."""
    return calculate(
        context,
        call(calc_odds, copies, draws, deck, want, mulligans),
        lambda _: odds.odds(copies, draws, deck, want, mulligans),
    )
