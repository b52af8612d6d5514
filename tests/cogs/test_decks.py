import json
from math import comb

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.resources import DATA
from bot.servers import retention
from bot.servers.store import now
from tests.cogs.reading import shown
from tests.rows import card_row

DECKS = DATA / "sample" / "decks"
BEARS = (DECKS / "bears.txt").read_text()


async def test_an_attachment_is_checked_and_a_large_one_is_not_fetched(club):
    assert shown(await club.slash("deck", file=("b.txt", BEARS.encode("utf-16")))).startswith(
        "Legal in Pauper"
    )
    club.env.bot.http.get_from_cdn = None
    assert "at most 256 KB" in shown(await club.slash("deck", file=("b.txt", b" " * 300_000)))


async def test_with_no_list_a_form_takes_one(club):
    form = await club.asker.slash(club.channel, "deck", format="pioneer")
    assert shown((await club.asker.submit_modal(form, {"list": BEARS})).response).startswith(
        "Not legal in Pioneer"
    )


async def test_a_mention_with_a_list_or_a_file_and_the_context_menu(club):
    asking = f"{club.env.bot.user.mention} is this ok in modern?"
    assert shown(await club.say(f"{asking}\n{BEARS}")).startswith("Legal in Modern\n")
    await club.asker.send(club.channel, asking, attachments=[("deck.txt", BEARS.encode())])
    assert len(club.replies()) == 2 and shown(club.replies()[-1]).startswith("Legal in Modern")
    assert await club.say(BEARS) is None
    assert shown(
        (await club.other.context_menu(club.channel, "Check deck", club.message)).response
    ).startswith("Legal in")


async def test_no_message_can_name_a_path(club):
    assert "Attach the file" in shown(await club.say(f"[[deck: file:{DECKS / 'bears.txt'}]]"))


async def test_the_buttons_work_for_as_long_as_the_list_is_kept(club):
    await club.slash("deck", list=" ".join(BEARS.split()))

    async def click(label):
        await club.asker.click(club.replies()[-1], label=label)
        return club.replies()[-1]

    curve = await click("Curve")
    assert "12 nonland cards, with an average mana value of 4.00" in shown(curve)
    assert (await curve.attachments[0].read()).startswith(b"\x89PNG")
    chance = sum(comb(48, n) * comb(12, 7 - n) for n in (2, 3, 4)) / comb(60, 7)
    assert shown(await click("Land odds")).startswith(f"{chance:.1%} of")
    assert (await (await click("For Arena")).attachments[0].read()).decode() == BEARS
    assert not (await click("Back")).attachments
    await retention.expire(club.env.bot.store, now() + 31 * 86400)
    assert not await club.env.bot.store.run("SELECT * FROM calls")


async def test_the_price_is_of_the_cheapest_printings(chat_in, catalog_of):
    ox, elk = card_row("Tin Ox"), card_row("Tin Elk")
    chat = chat_in(
        catalog_of(ox, elk, printings=[ox | {"prices": {"usd": each}} for each in ("3.00", "1.25")])
    )
    reply = await chat("/deck list:4 Tin Ox 1 Tin Elk show:price")
    assert reply.title.startswith("At least $5.00") and "No price for Tin Elk" in reply.text


@pytest.mark.parametrize(
    ("name", "status", "problems"), [("bears", 0, []), ("isamaru", 1, ["copies", "identity"])]
)
def test_the_command_line_exits_with_1_for_an_illegal_deck(name, status, problems):
    done = CliRunner().invoke(app, ["deck", str(DECKS / f"{name}.txt"), "--json"])
    assert (done.exit_code, json.loads(done.stdout)["replies"][0]["result"]["problems"]) == (status, problems)
