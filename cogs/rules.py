"""The rules, the tournament documents and release notes."""

from bot.answers.ask import command as ask
from bot.answers.commands import call
from bot.answers.explain.command import explain
from bot.answers.rules import changes, define, find, policy
from bot.answers.rules import release_notes as notes
from bot.answers.rules import rule as rules
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import Private, slash


class Rules(Feature):
    @slash(
        ask.ask,
        question="As you would ask a judge: can I block and then sacrifice it?",
        after="An earlier question that this one follows up",
    )
    async def ask(
        self, interaction: Interaction, question: str, after: str | None = None, private: Private = None
    ) -> None:
        await respond(interaction, call(ask.ask, question, after), private)

    @slash(
        explain,
        question="The whole situation, with the cards' names",
        after="An earlier question that this one follows up",
    )
    async def explain_command(
        self, interaction: Interaction, question: str, after: str | None = None, private: Private = None
    ) -> None:
        await respond(interaction, call(explain, question, after), private)

    @slash(rules.rule, query="A number such as 702.122a, or words")
    async def rule(self, interaction: Interaction, query: str, private: Private = None) -> None:
        await respond(interaction, call(rules.rule, query), private)

    @slash(define.define, term="A keyword, an ability word or a game term")
    async def define(self, interaction: Interaction, term: str, private: Private = None) -> None:
        await respond(interaction, call(define.define, term), private)

    @slash(
        find.find, query='Words or "a phrase". Add in:rulings, in:rules, in:glossary, in:notes or in:policy'
    )
    async def find(self, interaction: Interaction, query: str, private: Private = None) -> None:
        await respond(interaction, call(find.find, query), private)

    @slash(changes.changes, rule="A rule's number (default: the whole edition)")
    async def changes(
        self, interaction: Interaction, rule: str | None = None, private: Private = None
    ) -> None:
        await respond(interaction, call(changes.changes, rule), private)

    @slash(notes.notes, name="A card, or a heading such as crew")
    async def notes(self, interaction: Interaction, name: str, private: Private = None) -> None:
        await respond(interaction, call(notes.notes, name), private)

    @slash(policy.mtr, query="A section's number or title")
    async def mtr(self, interaction: Interaction, query: str, private: Private = None) -> None:
        await respond(interaction, call(policy.mtr, query), private)

    @slash(policy.ipg, query="A number, a title, or an abbreviation such as GRV")
    async def ipg(self, interaction: Interaction, query: str, private: Private = None) -> None:
        await respond(interaction, call(policy.ipg, query), private)

    @slash(policy.jar, query="A title, or words")
    async def jar(self, interaction: Interaction, query: str, private: Private = None) -> None:
        await respond(interaction, call(policy.jar, query), private)
