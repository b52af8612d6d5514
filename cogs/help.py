"""/help and /about."""

from bot.answers.commands import call
from bot.answers.help import command as help
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import Private, slash


class Help(Feature):
    @slash(help.show_help, command="The command to explain")
    async def help_command(
        self, interaction: Interaction, command: str | None = None, private: Private = None
    ) -> None:
        await respond(interaction, call(help.show_help, command), private)

    @slash(help.about)
    async def about(self, interaction: Interaction, private: Private = None) -> None:
        await respond(interaction, call(help.about), private)
