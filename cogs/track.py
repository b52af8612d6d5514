"""/track."""

import discord
from discord import app_commands

from bot.answers.commands import call
from bot.answers.server import track
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import Private, member_text, slash

_CHANGE = "How many to add; negative to take away"
_TO = "The total to set, instead of a change"
_PLAYER = "Whose total (default: yours)"


class Track(Feature):
    track_group = app_commands.Group(
        name="track", description="Keep life and counter totals in this channel."
    )

    @slash(track.show, track_group)
    async def show(self, interaction: Interaction, private: Private = None) -> None:
        await respond(interaction, call(track.show), private)

    @slash(track.life, track_group, change=_CHANGE, to=_TO, player=_PLAYER)
    async def life(
        self,
        interaction: Interaction,
        change: int | None = None,
        to: int | None = None,
        player: discord.User | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(track.life, change, to, member_text(player)), private)

    @slash(track.energy, track_group, change=_CHANGE, to=_TO, player=_PLAYER)
    async def energy(
        self,
        interaction: Interaction,
        change: int | None = None,
        to: int | None = None,
        player: discord.User | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(track.energy, change, to, member_text(player)), private)

    @slash(track.poison, track_group, change=_CHANGE, to=_TO, player=_PLAYER)
    async def poison(
        self,
        interaction: Interaction,
        change: int | None = None,
        to: int | None = None,
        player: discord.User | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(track.poison, change, to, member_text(player)), private)

    @slash(track.experience, track_group, change=_CHANGE, to=_TO, player=_PLAYER)
    async def experience(
        self,
        interaction: Interaction,
        change: int | None = None,
        to: int | None = None,
        player: discord.User | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(track.experience, change, to, member_text(player)), private)

    @slash(track.pay, track_group, amount="Energy to pay", gain="Energy that you get first")
    async def pay(
        self, interaction: Interaction, amount: int, gain: int = 0, private: Private = None
    ) -> None:
        await respond(interaction, call(track.pay, amount, gain), private)

    @slash(
        track.commander,
        track_group,
        source="Whose commander, or its name",
        change="The damage; negative to correct",
        player=_PLAYER,
    )
    async def commander(
        self,
        interaction: Interaction,
        source: str,
        change: int,
        player: discord.User | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(track.commander, source, change, member_text(player)), private)

    @slash(track.tax, track_group, change="How much to add (default: 2)", to=_TO, player=_PLAYER)
    async def tax(
        self,
        interaction: Interaction,
        change: int | None = None,
        to: int | None = None,
        player: discord.User | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(track.tax, change, to, member_text(player)), private)

    @slash(track.undo, track_group)
    async def undo(self, interaction: Interaction, private: Private = None) -> None:
        await respond(interaction, call(track.undo), private)

    @slash(track.reset, track_group, life="The starting life total (default: 20)")
    async def reset(self, interaction: Interaction, life: int = 20, private: Private = None) -> None:
        await respond(interaction, call(track.reset, life), private)
