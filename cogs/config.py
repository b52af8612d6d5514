"""/config."""

import discord

from bot.answers.commands import call
from bot.answers.server import config, records
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import AnyChannel, Private, channel_text, moderators_group, role_text, slash

_WHERE = "A channel, thread or category (default: the whole server)"


class Config(Feature):
    config_group = moderators_group("config", "Choose where and how I answer.")

    @slash(config.inline, config_group, enabled="On or off", channel=_WHERE)
    async def inline(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.inline, enabled, channel_text(channel)), private)

    @slash(config.brackets, config_group, enabled="On or off", style="Such as <<name>>", channel=_WHERE)
    async def brackets(
        self,
        interaction: Interaction,
        enabled: bool | None = None,
        style: str | None = None,
        channel: AnyChannel = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(config.brackets, enabled, style, channel_text(channel)), private)

    @slash(config.mentions, config_group, enabled="On or off", channel=_WHERE)
    async def mentions(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.mentions, enabled, channel_text(channel)), private)

    @slash(config.card_language, config_group, language="Such as German, or English for none", channel=_WHERE)
    async def language(
        self, interaction: Interaction, language: str, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.card_language, language, channel_text(channel)), private)

    @slash(config.private, config_group, enabled="On or off", channel=_WHERE)
    async def private(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.private, enabled, channel_text(channel)), private)

    @slash(config.cards, config_group, style="compact, full or image", channel=_WHERE)
    async def cards(
        self, interaction: Interaction, style: str, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.cards, style, channel_text(channel)), private)

    @slash(config.prices, config_group, enabled="On or off", channel=_WHERE)
    async def prices(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.prices, enabled, channel_text(channel)), private)

    @slash(config.spoilers, config_group, enabled="On or off", channel=_WHERE)
    async def spoilers(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.spoilers, enabled, channel_text(channel)), private)

    @slash(config.default_format, config_group, format="A format such as modern, or none", channel=_WHERE)
    async def format(
        self, interaction: Interaction, format: str, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.default_format, format, channel_text(channel)), private)

    @slash(
        config.helpdesk,
        config_group,
        enabled="On or off",
        channel="A channel, thread or category (default: here)",
    )
    async def helpdesk(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.helpdesk, enabled, channel_text(channel)), private)

    @slash(config.judges, config_group, role="The role to ping (default: nobody)", channel=_WHERE)
    async def judges(
        self,
        interaction: Interaction,
        role: discord.Role | None = None,
        channel: AnyChannel = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(config.judges, role_text(role), channel_text(channel)), private)

    @slash(config.explain, config_group, enabled="On or off", channel=_WHERE)
    async def explain(
        self, interaction: Interaction, enabled: bool, channel: AnyChannel = None, private: Private = None
    ) -> None:
        await respond(interaction, call(config.explain, enabled, channel_text(channel)), private)

    @slash(config.show, config_group)
    async def show(self, interaction: Interaction, private: Private = None) -> None:
        await respond(interaction, call(config.show), private)

    @slash(
        config.reset,
        config_group,
        setting="The one to clear (default: all)",
        channel="A channel, thread or category (default: everywhere)",
    )
    async def reset(
        self,
        interaction: Interaction,
        setting: str | None = None,
        channel: AnyChannel = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(config.reset, setting, channel_text(channel)), private)

    @slash(records.log, config_group)
    async def log(self, interaction: Interaction, private: Private = None) -> None:
        await respond(interaction, call(records.log), private)

    @slash(records.export, config_group)
    async def export(self, interaction: Interaction, private: Private = None) -> None:
        await respond(interaction, call(records.export), private)

    @slash(records.forget, config_group, confirm="Delete at once, without asking again")
    async def forget(self, interaction: Interaction, confirm: bool = False, private: Private = None) -> None:
        await respond(interaction, call(records.forget, confirm), private)
