"""Replies as one Discord message, within every limit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.answers.chat import MOST_LOOKUPS
from bot.answers.commands import COMMANDS
from bot.answers.reply import Action, Line, Menu, Reply, Status, Style
from bot.client.controls import OPEN_IN_FULL, Click, Panel
from bot.client.markup import Markup
from bot.client.pages import Room, pages
from bot.text import shorten

_PAGE = 1400  # about two screens of a phone
_COMPACT = 600
_CONTENT, _TITLE, _DESCRIPTION, _EMBEDS = 2000, 256, 4096, 6000
_SOURCE = 200

_CARD_COLORS = {"W": 0xF8F0C8, "U": 0x2E86D4, "B": 0x4A3F55, "R": 0xE0493A, "G": 0x2E9E5B, "": 0xB5B8BC}
_GOLD = 0xD9B43C
_STATUS_COLORS = {
    Status.OK: 0x5865F2,
    Status.AMBIGUOUS: 0xF0B232,
    Status.NOT_FOUND: 0x80848E,
    Status.INVALID: 0x80848E,
}


@dataclass(frozen=True, slots=True)
class Audience:
    asker: int
    markup: Markup
    embeds: bool = True
    private: bool = False
    judges: bool = False  # the server has some to call


@dataclass(frozen=True, slots=True)
class Outgoing:
    content: str
    embeds: list[discord.Embed]
    panel: Panel
    file: discord.File | None = None

    def fields(self) -> dict[str, Any]:
        """The arguments that discord.py's ways to send and to edit have in common."""
        return {"content": self.content or None, "embeds": self.embeds, "view": self.panel.view()}


def lay_out(replies: Sequence[Reply], audience: Audience, page: int = 0, home: str = "") -> Outgoing:
    """`home` is the token of the reply that "Back" returns to."""
    if audience.private:
        replies = [replace(reply, spoiler=False) for reply in replies]
    if len(replies) > 1 or replies[0].spoiler:
        return _compact(replies, audience)
    reply = replies[0]
    texts = _pages(reply, audience, _PAGE, _EMBEDS if audience.embeds else _CONTENT)
    if reply.one_page:
        texts = _pages(reply, audience, _DESCRIPTION, _EMBEDS if audience.embeds else _CONTENT)[:1]
    page = min(page, len(texts) - 1)
    if len(texts) > 1:
        reply = replace(reply, source=f"{page + 1}/{len(texts)} · {reply.source}".removesuffix(" · "))
    panel = _panel(reply, audience, page, len(texts), home)
    file = (
        discord.File(BytesIO(reply.file.picture or reply.file.text.encode()), reply.file.name)
        if reply.file
        else None
    )
    if not audience.embeds:
        return Outgoing(_written(reply, texts[page], audience.markup), [], panel, file)
    if reply.file and reply.file.picture:
        reply = replace(reply, images=(f"attachment://{reply.file.name}",))
    other_faces = (discord.Embed(color=_color(reply)).set_image(url=url) for url in reply.images[1:4])
    return Outgoing("", [_embed(reply, texts[page], audience.markup), *other_faces], panel, file)


def _panel(reply: Reply, audience: Audience, page: int, count: int, home: str) -> Panel:
    panel = Panel(audience.asker)
    here = panel.token(reply.call) if reply.call else ""
    panel.menu(reply.choices, Click.SWAP)
    panel.menu(reply.related, Click.OPEN)
    if here and page > 0:
        panel.button("Previous", Click.TURN, here, page - 1)
    if here and page < count - 1:
        panel.button("Next" if page else "More", Click.TURN, here, page + 1)
    tokens = [panel.token(action.call) for action in reply.buttons[:10]]
    for action, token in zip(reply.buttons, tokens, strict=False):
        slow = action.call.command in COMMANDS and COMMANDS[action.call.command].slow
        panel.button(action.label, Click.SLOW if slow else Click.SHARE if reply.shared else Click.OPEN, token)
    # Judges can't see a private reply.
    if audience.judges and not audience.private and _is_about_rules(reply):
        panel.button("Call a judge", Click.JUDGE, here)
    if home and home not in (here, *tokens) and not reply.shared:
        panel.button("Back", Click.SWAP, home)
    panel.button("✕", Click.DISMISS, home or here)
    return panel


def _is_about_rules(reply: Reply) -> bool:
    return bool(reply.call and (reply.rules or reply.rulings or reply.call.command == "ask"))


def _compact(replies: Sequence[Reply], audience: Audience) -> Outgoing:
    """The start of each reply, and a menu that opens any of them whole."""
    shown, markup = replies[:MOST_LOOKUPS], audience.markup
    left_out = "".join(
        _hidden(each, markup.text(shorten(each.title, 200))) for each in replies[MOST_LOOKUPS:]
    )
    share = (_EMBEDS if audience.embeds else _CONTENT - len(left_out) - 2) // len(shown) - 8
    starts = [_start(reply, audience, _COMPACT if shown[1:] else _PAGE, share) for reply in shown]

    panel = Panel(audience.asker)
    whole = [
        Action(f"Spoiler {number}" if reply.spoiler else reply.title, reply.call)
        for number, reply in enumerate(shown, 1)
        if reply.call and reply.status is not Status.INVALID
    ]
    if len(shown) == len(whole) == 1:
        panel.button("Show me", Click.PEEK, panel.token(whole[0].call))
    else:
        others = [
            each
            for reply in shown
            if reply.choices and not reply.spoiler
            for each in reply.choices.options[:3]
        ]
        panel.menu(Menu("Not this one?", tuple(others)), Click.PEEK)
        panel.menu(Menu(OPEN_IN_FULL, tuple(whole)), Click.PEEK)
    panel.button("✕", Click.DISMISS, "")

    if not audience.embeds:
        texts = [_hidden(reply, _written(reply, text, markup)) for reply, text in starts]
        return Outgoing("\n\n".join([*texts, left_out]).strip(), [], panel)
    embeds: list[discord.Embed] = []
    for reply, text in starts:
        if reply.spoiler:
            # Only a description can be hidden: a title, picture or colour would give the card away.
            embeds.append(discord.Embed(description=_hidden(reply, _written(reply, text, markup))))
        else:
            # Discord shows embeds that share an address only once.
            taken = any(embed.url == reply.url for embed in embeds)
            # A thumbnail would take a quarter of a phone's width from each text.
            embeds.append(_embed(replace(reply, url="" if taken else reply.url, thumbnail=""), text, markup))
    return Outgoing(left_out, embeds, panel)


def _start(reply: Reply, audience: Audience, read: int, limit: int) -> tuple[Reply, str]:
    """As much of a reply as fits in `limit`, visibly cut if that isn't all."""
    if reply.spoiler:
        audience = replace(audience, embeds=False)
    if _frame(reply, audience) > limit // 2:
        # Escaping can double a text.
        reply = replace(reply, title=shorten(reply.title, limit // 4), source="", images=())
        if _frame(reply, audience) > limit * 2 // 3:
            reply = replace(reply, title=shorten(reply.title, limit // 24))
    texts = _pages(replace(reply, more=()), audience, read, min(limit, _DESCRIPTION) - 8)
    return reply, texts[0] + ("\n…" if texts[1:] else "")


def _pages(reply: Reply, audience: Audience, read: int, limit: int) -> list[str]:
    if len(reply.title) > _TITLE // 2 and len(Markup().text(reply.title)) > _TITLE:
        reply = replace(reply, body=(Line(reply.title, style=Style.HEADING), *reply.body))
    # The rest of the margin is for the page's number.
    sent = min(limit - _frame(reply, audience) - 12, _DESCRIPTION)
    return pages(reply, audience.markup, Room(read, sent))


def _frame(reply: Reply, audience: Audience) -> int:
    """The length of all but the body."""
    if audience.embeds:
        return len(_title(reply, audience.markup)) + len(reply.source[:_SOURCE])
    return len(_written(reply, "", audience.markup)) + 1


def _title(reply: Reply, markup: Markup) -> str:
    """With emojis if they fit, else with written symbols, else cut."""
    title = " ".join(reply.title.split())
    ways = (way.text(text) for way, text in ((markup, title), (Markup(), title)))
    return next((text for text in ways if len(text) <= _TITLE), "") or Markup().text(
        shorten(title, _TITLE // 2)
    )


def _embed(reply: Reply, text: str, markup: Markup) -> discord.Embed:
    embed = discord.Embed(
        title=_title(reply, markup), description=text, url=reply.url or None, color=_color(reply)
    )
    if reply.source:
        embed.set_footer(text=shorten(reply.source, _SOURCE))
    if reply.images:
        embed.set_image(url=reply.images[0])
    elif reply.thumbnail:
        embed.set_thumbnail(url=reply.thumbnail)
    return embed


def _written(reply: Reply, text: str, markup: Markup) -> str:
    source = markup.line(Line(shorten(reply.source, _SOURCE), style=Style.ASIDE))
    links = (f"<{url}>" for url in reply.images[:2])
    return "\n".join(filter(None, (f"**{_title(reply, markup)}**", text, *links, source)))


def _hidden(reply: Reply, text: str) -> str:
    # A block quote would end the spoiler around it.
    return "||{}||".format(text.replace("\n> ", "\n")) if reply.spoiler else text


def _color(reply: Reply) -> int:
    return _STATUS_COLORS[reply.status] if reply.colors is None else _CARD_COLORS.get(reply.colors, _GOLD)
