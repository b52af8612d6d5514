"""Grammars and patterns are compiled at their first use, which would stop the bot for everyone."""

from bot.answers.ask.computing.skeleton import compile_shapes
from bot.answers.chat import answer_line
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.calculators.oracle.grammar import compile_templates
from bot.search import Catalog
from bot.servers.place import NO_SERVER, Member, Place
from bot.servers.store import Store


async def warm_up(catalog: Catalog, store: Store) -> None:
    compile_shapes()
    compile_templates()
    context = Context.at(catalog, store, Place(NO_SERVER, 0), Member(0, ""))
    for command in COMMANDS.values():
        if not (command.writes or command.moderators_only):
            await answer_line(context, command.example)
