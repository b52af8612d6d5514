"""/crew, /energy, /calc and /odds."""

from discord import app_commands

from bot.answers.calculators import commands, verdicts
from bot.answers.commands import call
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import Private, slash

_BOARD = "Permanents that may matter; mark an opponent's with (theirs)"
_STATE = "Off the battlefield: life 12; their hand 2; graveyard: Opt, Forest; my turn"


class Calculators(Feature):
    calc_group = app_commands.Group(
        name="calc", description="Rule on one card against another, or do the arithmetic of a board."
    )

    @slash(
        commands.calc_crew,
        vehicle="One or more Vehicles or Mounts",
        creatures="Your board: Grizzly Bears x2, 3/1 (tapped)",
        state=_STATE,
    )
    async def crew(
        self,
        interaction: Interaction,
        vehicle: str,
        creatures: str,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_crew, vehicle, creatures, state), private)

    @slash(
        commands.calc_energy,
        have="Your energy (default: from /track)",
        pay="A number, {E}{E}, or a card",
        gain="Energy that you get first: a number, or cards",
        times="How often to pay (default: as often as you can)",
        board=_BOARD,
        state=_STATE,
    )
    async def energy(
        self,
        interaction: Interaction,
        have: int | None = None,
        pay: str | None = None,
        gain: str | None = None,
        board: str | None = None,
        state: str | None = None,
        times: int | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_energy, have, pay, gain, board, state, times), private)

    @slash(
        verdicts.calc_removal,
        calc_group,
        source="Your spell or permanent",
        target="One or more of theirs, unless noted (yours)",
        x="The value of X",
        response="What they cast in response",
        board=_BOARD,
        state=_STATE,
    )
    async def removal(
        self,
        interaction: Interaction,
        source: str,
        target: str,
        x: int | None = None,
        response: str | None = None,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(
            interaction, call(verdicts.calc_removal, source, target, x, response, board, state), private
        )

    @slash(
        verdicts.calc_target,
        calc_group,
        source="Your spell or permanent",
        target="Theirs, unless noted (yours)",
        x="The value of X",
        board=_BOARD,
        state=_STATE,
    )
    async def target(
        self,
        interaction: Interaction,
        source: str,
        target: str,
        board: str | None = None,
        x: int | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(verdicts.calc_target, source, target, board, x, state), private)

    @slash(
        verdicts.calc_counter,
        calc_group,
        source="Your counterspell",
        target="Their spell",
        x="The value of X",
        board=_BOARD,
        state=_STATE,
    )
    async def counter(
        self,
        interaction: Interaction,
        source: str,
        target: str,
        board: str | None = None,
        x: int | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(verdicts.calc_counter, source, target, board, x, state), private)

    @slash(
        verdicts.calc_block,
        calc_group,
        attacker="Your attacker",
        blockers="The creatures that would block it",
        board=_BOARD,
        state=_STATE,
    )
    async def block(
        self,
        interaction: Interaction,
        attacker: str,
        blockers: str,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(verdicts.calc_block, attacker, blockers, board, state), private)

    @slash(
        verdicts.calc_layers,
        calc_group,
        permanent="Your permanent, with what is attached in brackets",
        board="Other permanents, oldest first",
        state=_STATE,
    )
    async def layers(
        self,
        interaction: Interaction,
        permanent: str,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(verdicts.calc_layers, permanent, board, state), private)

    @slash(
        commands.calc_pt,
        calc_group,
        creature="A card or a size",
        effects="Oldest first: +3/+3, set 1/1, switch, or cards",
        x="The value of X in an effect",
        state=_STATE,
    )
    async def pt(
        self,
        interaction: Interaction,
        creature: str,
        effects: str | None = None,
        x: int | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_pt, creature, effects, x, state), private)

    @slash(
        commands.calc_combat,
        calc_group,
        attacker="One or more: a card, or 5/5 (trample)",
        blockers="The opponent's blockers",
        board=_BOARD,
        state=_STATE,
    )
    async def combat(
        self,
        interaction: Interaction,
        attacker: str,
        blockers: str | None = None,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_combat, attacker, blockers, board, state), private)

    @slash(
        commands.calc_cost,
        calc_group,
        spell="The card that you cast",
        x="The value of X",
        board=_BOARD,
        commander="Earlier casts from the command zone",
        free="Cast without paying its mana cost",
        kicker="How many times you kick it",
        state=_STATE,
    )
    async def cost(
        self,
        interaction: Interaction,
        spell: str,
        x: int | None = None,
        board: str | None = None,
        commander: int = 0,
        free: bool = False,
        kicker: int = 0,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(
            interaction, call(commands.calc_cost, spell, x, board, commander, free, kicker, state), private
        )

    @slash(
        commands.calc_counters,
        calc_group,
        amount="The +1/+1 counters that the effect gives",
        board=_BOARD,
        state=_STATE,
    )
    async def counters(
        self,
        interaction: Interaction,
        amount: int,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_counters, amount, board, state), private)

    @slash(
        commands.calc_tokens,
        calc_group,
        amount="The tokens that the effect creates",
        board=_BOARD,
        state=_STATE,
    )
    async def tokens(
        self,
        interaction: Interaction,
        amount: int,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_tokens, amount, board, state), private)

    @slash(
        commands.calc_damage, calc_group, amount="The damage that the spell deals", board=_BOARD, state=_STATE
    )
    async def damage(
        self,
        interaction: Interaction,
        amount: int,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_damage, amount, board, state), private)

    @slash(commands.calc_fabricate, calc_group, card="The card with fabricate", board=_BOARD, state=_STATE)
    async def fabricate(
        self,
        interaction: Interaction,
        card: str,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_fabricate, card, board, state), private)

    @slash(
        commands.calc_evolve,
        calc_group,
        creature="The creature with evolve",
        entering="The creatures that enter together",
        board=_BOARD,
        state=_STATE,
    )
    async def evolve(
        self,
        interaction: Interaction,
        creature: str,
        entering: str,
        board: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_evolve, creature, entering, board, state), private)

    @slash(
        commands.calc_extort,
        calc_group,
        board=_BOARD,
        opponents="How many opponents (default: 1)",
        mana="Mana that you can spare (default: enough)",
        state=_STATE,
    )
    async def extort(
        self,
        interaction: Interaction,
        board: str,
        opponents: int = 1,
        mana: int | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_extort, board, opponents, mana, state), private)

    @slash(
        commands.calc_triggers,
        calc_group,
        entering="The permanent that enters",
        board=_BOARD,
        dying="Or the one that dies",
        attacking="Or the one that attacks",
        state=_STATE,
    )
    async def triggers(
        self,
        interaction: Interaction,
        entering: str | None = None,
        board: str | None = None,
        dying: str | None = None,
        attacking: str | None = None,
        state: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(
            interaction, call(commands.calc_triggers, entering, board, dying, attacking, state), private
        )

    @slash(
        commands.calc_odds,
        copies="Copies in the deck",
        draws="Cards that you see (default: 7)",
        deck="Cards in the deck (default: 60)",
        want="The fewest that you want (default: 1)",
        mulligans="Mulligans that you would take to find it",
    )
    async def odds(
        self,
        interaction: Interaction,
        copies: int,
        draws: int = 7,
        deck: int = 60,
        want: int = 1,
        mulligans: int = 0,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commands.calc_odds, copies, draws, deck, want, mulligans), private)
