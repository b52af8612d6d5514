"""/alias: a server's own nicknames for cards."""

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.inline import read_lookup
from bot.answers.naming import renaming, suggest_cards, which_card
from bot.answers.reply import Call, Line, Reply, Status, Style, refusal
from bot.answers.server.signed import signed
from bot.cards import Card
from bot.found import Found
from bot.servers.moderation import MOST_ALIASES, Full, alias_key
from bot.text import counted, quoted

LONGEST_ALIAS = 50
_EXAMPLE = "/alias add alias:the train card:Aradara Express"


def _suggest_aliases(context: Context, typed: str) -> list[str]:
    if not context.member.moderator:
        return []
    return sorted(
        key for key in context.store.server(context.place.server).aliases if alias_key(typed) in key
    )


@command("alias add", example=_EXAMPLE, suggest={"card": suggest_cards}, moderators_only=True, writes=True)
async def add(context: Context, alias: str, card: str) -> Reply:
    """Give a card a nickname on this server."""
    if len(alias) > LONGEST_ALIAS:
        return refusal(Status.INVALID, f"An alias has at most {LONGEST_ALIAS} characters.", _EXAMPLE)
    if set(alias) & set("[]") or read_lookup(context, alias) != Call("card", {"name": alias}):
        return refusal(Status.INVALID, f"In brackets, {quoted(alias)} would not be read as a name.", _EXAMPLE)
    if taken := context.catalog.names.exact(alias):
        return refusal(Status.INVALID, f"{quoted(alias)} is already the name of {taken.name}.", _EXAMPLE)
    match context.resolve(card):
        case Found(found):
            return await _add(context, alias, found, typed=card)
        case doubt:
            asked = call(add, alias, card)
            return which_card(context, asked, card, doubt, renaming(asked, "card"))


async def _add(context: Context, alias: str, card: Card, typed: str) -> Reply:
    before = context.aliased(alias)
    try:
        await context.moderation.add_alias(alias, card)
    except Full:
        problem = f"A server can have at most {MOST_ALIASES} aliases. Remove one first."
        return refusal(Status.INVALID, problem, "/alias list")
    notes = []
    if alias_key(typed) != alias_key(card.name):
        notes.append(Line(f"That is the card that I took {quoted(typed)} for.", style=Style.ASIDE))
    if before and before != card:
        notes.append(Line(f"It used to mean {before.name}.", style=Style.ASIDE))
    return Reply(f"{quoted(alias)} now means {card.name} on this server.", tuple(notes), cards=(card.name,))


@command(
    "alias remove",
    example="/alias remove alias:the train",
    suggest={"alias": _suggest_aliases},
    moderators_only=True,
    writes=True,
)
async def remove(context: Context, alias: str) -> Reply:
    """Remove one of this server's nicknames."""
    if alias_key(alias) not in context.store.server(context.place.server).aliases:
        return refusal(Status.NOT_FOUND, f"This server has no alias {quoted(alias)}.", "/alias list")
    await context.moderation.remove_alias(alias)
    return Reply(f"The alias {quoted(alias)} is removed.")


@command("alias list", example="/alias list", moderators_only=True)
async def list_aliases(context: Context) -> Reply:
    """List this server's nicknames."""
    aliases = await context.moderation.aliases()
    if not aliases:
        return Reply("This server has no aliases.", (Line(_EXAMPLE, "Try", Style.EXAMPLE),))
    lines = (
        Line(f"→ {each.card} ({signed(each.author, each.at)})", each.alias, Style.ITEM) for each in aliases
    )
    return Reply(counted(len(aliases), "alias", "aliases"), tuple(lines))
