"""What the cogs' declarations share."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.answers.commands import Answer, command_of
from bot.answers.picked import picked
from bot.client.interactions import complete

Private = bool | None
AnyChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread | None


def slash(answer: Answer, group: app_commands.Group | None = None, **options: str) -> Callable[[Any], Any]:
    """Declare an answer's slash command, with these descriptions of its options.

    Its name, its description and which options complete are the answer's own.
    """
    declared = command_of(answer)

    def declare(method: Any) -> Any:
        app_commands.describe(**options, private="Show the answer only to you")(method)
        completing = (name for name, option in declared.options.items() if option.suggest)
        app_commands.autocomplete(**dict.fromkeys(completing, complete))(method)
        register = group.command if group else app_commands.command
        return register(name=declared.name.split()[-1], description=declared.summary)(method)

    return declare


def moderators_group(name: str, description: str) -> app_commands.Group:
    """Hidden from other members. Administrators can show it to them, so dispatch checks again."""
    return app_commands.Group(
        name=name,
        description=description,
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )


def channel_text(channel: AnyChannel) -> str | None:
    return picked(f"#{channel.name}", channel.id) if channel else None


def role_text(role: discord.Role | None) -> str | None:
    return picked(f"@{role.name}", role.id) if role else None


def member_text(member: discord.User | None) -> str | None:
    return picked(member.display_name, member.id) if member else None
