import pytest

from bot.servers import moderation
from tests.rows import card_row

pytestmark = pytest.mark.both_databases


async def test_an_alias_works_in_every_command_until_it_is_removed(chat):
    await chat("/alias add alias:Choo-Choo card:aradara express")
    assert (await chat("[[?choo choo]]")).cards == ("Aradara Express",)
    assert (await chat("/crew vehicle:choo choo creatures:4/4")).result["cost"] == 4
    assert "Choo-Choo → Aradara Express (You, 20" in (await chat("/alias list")).text
    await chat("/alias remove CHOO CHOO")
    assert (await chat("[[choo choo]]")).status == "not_found"


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("alias:hill giant card:Memnite", "invalid"),
        ("alias:702.1 card:Memnite", "invalid"),
        ("alias:define: x card:Memnite", "invalid"),
        ("alias:?x card:Memnite", "invalid"),
        (f"alias:{'x' * 51} card:Memnite", "invalid"),
        ("alias:x card:qzxv wkjp", "not_found"),
    ],
)
async def test_an_alias_that_could_not_work_is_not_stored(chat, options, status):
    assert (await chat(f"/alias add {options}")).status == status
    assert (await chat("/alias list")).title == "This server has no aliases."


async def test_a_new_card_takes_its_name_back_from_an_alias(chat, chat_in, catalog_of):
    await chat("/alias add alias:Tin Ox card:Memnite")
    later = chat_in(catalog_of(card_row("Tin Ox"), card_row("Memnite")))
    assert (await later("[[tin ox]]")).cards == ("Tin Ox",)


async def test_past_the_limit_an_alias_can_be_changed_but_not_added(chat, monkeypatch):
    monkeypatch.setattr(moderation, "MOST_ALIASES", 1)
    await chat("/alias add alias:one card:Memnite")
    assert (await chat("/alias add alias:two card:Memnite")).status == "invalid"
    assert "It used to mean Memnite." in (await chat("/alias add alias:one card:Island")).text
    assert (await chat("/alias list")).title == "1 alias"
