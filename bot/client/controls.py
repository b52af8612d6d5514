"""Buttons and menus. Each carries its whole meaning in its id, so it works after a restart."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from typing import Any, Self

import discord
import orjson

from bot.answers.reply import MENU_SIZE, Call, Menu
from bot.servers import links
from bot.servers.store import Store
from bot.text import shorten

# A custom_id holds 100 characters, of which the verb, the asker and the page take up to 24.
_LONGEST_TOKEN = 76
_KEPT = "#"
OPEN_IN_FULL = "Open in full"
ANYONE = 0  # as the asker, until `for_asker` puts one in
_BUTTONS_IN_A_ROW = 5


class Click(StrEnum):
    """What the asker's click does. Anyone else's is answered privately, unless it is SHARE."""

    OPEN = "o"  # show something else here, with a way back
    TURN = "t"  # show another page
    SWAP = "s"  # show something else here, for good
    PEEK = "p"  # show something privately
    SHARE = "a"
    SLOW = "n"  # show something in a new message, when it is ready
    DISMISS = "x"  # its token is where "Back" leads
    JUDGE = "j"  # anyone's click calls the judges
    RULE = "r"  # a judge's click, and the form that it opens
    DECK = "d"  # the form that a decklist is pasted into


_CONTROL = re.compile(rf"([{''.join(Click)}]):([0-9a-f]+):(\d+):(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Control:
    verb: Click
    asker: int
    page: int = 0
    token: str = ""

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        found = _CONTROL.fullmatch(custom_id)
        return cls(Click(found[1]), int(found[2], 16), int(found[3]), found[4]) if found else None

    def __str__(self) -> str:
        return f"{self.verb}:{self.asker:x}:{self.page}:{self.token}"


@dataclass(slots=True)
class Panel:
    """The controls under one message."""

    asker: int
    buttons: dict[str, discord.ui.Button[discord.ui.View]] = field(default_factory=dict)
    menus: list[discord.ui.Select[discord.ui.View]] = field(default_factory=list)
    # Calls too long for an id, which go to `servers.db`.
    long_calls: dict[str, str] = field(default_factory=dict)

    def token(self, call: Call) -> str:
        written = orjson.dumps([call.command, call.arguments])
        if len(written) <= _LONGEST_TOKEN:
            return written.decode()
        key = _KEPT + blake2b(written, digest_size=12).hexdigest()
        self.long_calls[key] = written.decode()
        return key

    def button(self, label: str, verb: Click, token: str, page: int = 0) -> None:
        custom_id = str(Control(verb, self.asker, page, token))
        style = discord.ButtonStyle.primary if verb is Click.TURN else discord.ButtonStyle.secondary
        self.buttons[custom_id] = discord.ui.Button(
            label=shorten(label, 80), custom_id=custom_id, style=style
        )

    def menu(self, menu: Menu | None, verb: Click) -> None:
        if not menu or not menu.options:
            return
        labels = {self.token(option.call): option.label for option in menu.options[:MENU_SIZE]}
        self.menus.append(
            discord.ui.Select(
                custom_id=str(Control(verb, self.asker, len(self.menus))),
                placeholder=shorten(menu.prompt, 150),
                options=[
                    discord.SelectOption(label=shorten(text, 100), value=to) for to, text in labels.items()
                ],
            )
        )

    def rows(self) -> list[list[Any]]:
        buttons = [each.to_component_dict() for each in self.buttons.values()]
        rows = (buttons[at : at + _BUTTONS_IN_A_ROW] for at in range(0, len(buttons), _BUTTONS_IN_A_ROW))
        return [*([menu.to_component_dict()] for menu in self.menus), *rows]

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for item in (*self.menus, *self.buttons.values()):
            view.add_item(item)
        # discord.py keeps a running view in memory for as long as the process lives.
        view.stop()
        return view


def for_asker(custom_id: str, asker: int) -> str:
    return custom_id.replace(f":{ANYONE}:", f":{asker:x}:", 1)


async def call_of(token: str, store: Store, server: int) -> Call | None:
    """None if it was stored, and has expired."""
    written = await links.kept_call(store, server, token) if token.startswith(_KEPT) else token
    return Call(*orjson.loads(written)) if written else None


def home_of(message: discord.Message | None) -> str:
    """The token of the reply that this message first showed."""
    controls = (Control.read(item.custom_id or "") for item in _items(message))
    return next((control.token for control in controls if control and control.verb is Click.DISMISS), "")


def tokens_of(message: discord.Message) -> tuple[str, ...]:
    """Those of the replies that a message of the bot's holds."""
    if home := home_of(message):
        return (home,)
    menus = (item for item in _items(message) if isinstance(item, discord.SelectMenu))
    return tuple(each.value for menu in menus if menu.placeholder == OPEN_IN_FULL for each in menu.options)


def _items(message: discord.Message | None) -> list[discord.Button | discord.SelectMenu | discord.TextInput]:
    rows = (row for row in (message.components if message else ()) if isinstance(row, discord.ActionRow))
    return [item for row in rows for item in row.children]
