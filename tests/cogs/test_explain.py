import pytest

from bot.answers.explain.model import Model
from bot.settings import Settings
from tests.cogs.reading import buttons, shown
from tests.endpoint import Endpoint, ruling

QUESTION = "I just played Grizzly Bears and my friend is cross, can it crew a vehicle right away?"


@pytest.fixture
async def endpoint(club, sample):
    async with Endpoint() as server:
        server.script = [ruling("Yes.", ("702.122a", sample.library.rules.get("702.122a").text))]
        club.env.bot.model = Model.of(Settings(model_url=server.address, model="tiny"))
        yield server


def deferrals(club):
    return sum(each.path.endswith("/callback") and each.json["type"] == 5 for each in club.env.http_requests)


async def test_the_button_shows_once_enabled_and_brings_a_new_message(club, endpoint):
    assert "Explain" not in buttons((await club.slash("ask", question=QUESTION)).message)
    await club.moderate("config explain", enabled=True)
    await club.moderate("config judges", role=club.guild.create_role("judges"))
    ordinary = (await club.slash("ask", question=QUESTION)).message
    await club.asker.click(ordinary, label="Explain")
    explanation = club.replies()[-1]
    assert deferrals(club) == 1 and explanation.id != ordinary.id
    assert "Written by a language model, tiny" in shown(explanation)
    await club.other.click(explanation, label="Call a judge")
    assert "asks for a judge" in club.replies()[-1].content and len(endpoint.requests) == 1


async def test_the_command_is_deferred(club, endpoint):
    await club.moderate("config explain", enabled=True)
    await club.slash("explain", question=QUESTION)
    assert deferrals(club) == 1
    assert "The model says" in shown(club.replies()[-1])
