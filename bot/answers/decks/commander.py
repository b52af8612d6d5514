"""/commander."""

from dataclasses import replace

from bot.answers.calculators.replying import reply_to, with_verdict
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import guess_warning, renaming, suggest_cards, which_card
from bot.answers.reply import Reply
from bot.calculators import commander as rules
from bot.found import Found


@command(
    "commander",
    example="/commander Jedit Ojanen card:Grizzly Bears",
    suggest=dict.fromkeys(("name", "partner", "card"), suggest_cards),
)
async def commander(
    context: Context, name: str, partner: str | None = None, card: str | None = None
) -> Reply:
    """Say whether a card can lead a deck, pair with another, or have a card in its deck."""
    asked, cards, guesses = call(commander, name, partner, card), {}, []
    for option, typed in asked.arguments.items():
        found = context.resolve(str(typed))
        if not isinstance(found, Found):
            return which_card(context, asked, str(typed), found, renaming(asked, option))
        cards[option] = found.card
        if found.guessed:
            guesses.append(guess_warning(found.card.name, str(typed)))
    leaders = [cards[option] for option in ("name", "partner") if option in cards]
    working = rules.can_pair(*leaders) if partner else rules.can_lead(leaders[0])
    if card and working.result["legal"]:
        working = rules.can_include(cards["card"], leaders)
    reply = with_verdict(
        reply_to(context, working), None if working.doubts else bool(working.result["legal"])
    )
    return replace(reply, body=(*guesses, *reply.body), cards=tuple(each.name for each in cards.values()))
