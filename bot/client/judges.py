"""The Call a judge button, and the form in which a judge saves their answer as a house ruling."""

from dataclasses import replace
from typing import Any

import discord

from bot.answers import dispatch
from bot.answers.commands import LONGEST_NAME, LONGEST_TEXT
from bot.answers.context import Context
from bot.answers.reply import Call, Reply, Status
from bot.answers.server.config import judges_role
from bot.client.app import Interaction
from bot.client.controls import Control, Panel, Verb, call_of
from bot.client.delivery import best_effort
from bot.client.interactions import Showing, context_of, deliver, tell

_NO_JUDGES = Reply("This server has no judges to call any more.", status=Status.INVALID)
_NOT_A_JUDGE = Reply("Only a member of the judges’ role can do that.", status=Status.INVALID)


async def call_judges(interaction: Interaction, control: Control, message: discord.Message) -> None:
    """The only message that ever pings, and it holds no word of any member's."""
    context = context_of(interaction)
    if not (role := judges_role(context)):
        return await tell(interaction, _NO_JUDGES)
    if refused := interaction.client.judge_calls.count(context.place.server, context.member.id, message.id):
        return await tell(interaction, refused)
    panel = Panel(context.member.id)
    panel.button("Save my answer as a house ruling", Verb.RULE, control.token)
    with best_effort("call a judge"):
        await interaction.response.send_message(
            f"<@&{role}>: {interaction.user.mention} asks for a judge at {message.jump_url}",
            allowed_mentions=discord.AllowedMentions(
                everyone=False, users=False, replied_user=False, roles=[discord.Object(role)]
            ),
            view=panel.view(),
        )
    return None


async def offer_form(interaction: Interaction, control: Control) -> None:
    context = context_of(interaction)
    if not _is_judge(interaction, context):
        return await tell(interaction, _NOT_A_JUDGE)
    asked = await call_of(control.token, context.store, context.place.server)
    cards = (await dispatch.answer(context, asked)).cards if asked else ()
    form = discord.ui.Modal(title="House ruling", custom_id=str(Control(Verb.RULE, context.member.id)))
    topic: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="topic", default=next(iter(cards), None), max_length=LONGEST_NAME
    )
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, max_length=LONGEST_TEXT
    )
    form.add_item(discord.ui.Label(text="The card or term that it shows under", component=topic))
    form.add_item(discord.ui.Label(text="Your answer", component=text))
    # Stopped, it is not kept in memory: its submission is read from the interaction, also after a restart.
    form.stop()
    with best_effort("show a form"):
        await interaction.response.send_modal(form)
    return None


async def save_ruling(interaction: Interaction) -> None:
    data: Any = interaction.data
    fields = {row["component"]["custom_id"]: row["component"]["value"] for row in data["components"]}

    async def work(context: Context) -> list[Reply]:
        judge = replace(context, member=replace(context.member, moderator=True))
        return [
            await dispatch.answer(judge, Call("house add", {key: fields[key] for key in ("topic", "text")}))
        ]

    if _is_judge(interaction, context_of(interaction)):
        await deliver(interaction, work, Showing())
    else:
        await tell(interaction, _NOT_A_JUDGE)


def _is_judge(interaction: Interaction, context: Context) -> bool:
    role, user = judges_role(context), interaction.user
    return bool(role and isinstance(user, discord.Member) and user.get_role(role))
