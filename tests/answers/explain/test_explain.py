import asyncio
import json
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from bot.answers.chat import answer_line
from bot.answers.explain import caps
from bot.answers.explain.model import Model
from bot.cli.checkup import Verdict, examine
from bot.client.layout import Audience, lay_out
from bot.client.markup import Markup
from bot.failure import Failure
from bot.servers import retention
from bot.servers.place import Member, Place
from bot.servers.store import Store, now
from bot.settings import Settings, load_settings
from tests.conftest import Chat
from tests.endpoint import Endpoint, asking_for, ruling, said

QUESTION = "/explain I just played Grizzly Bears and my friend is cross, can it crew a vehicle right away?"
HERE, ASKER = Place(100, 101), Member(123456789012345678, "Zebedee", True)
KEY = "sk-very-secret"


@pytest.fixture
async def endpoint():
    async with Endpoint() as server:
        yield server


@pytest.fixture
def crew(sample):
    """A citation of some words of the crew rule."""
    text = sample.library.rules.get("702.122a").text
    return "702.122a", " ".join(text.split()[1:5])


@pytest.fixture
def explaining(endpoint, sample, store):
    def make(place=HERE, member=ASKER, store=store, **settings):
        model = Model.of(Settings(model_url=endpoint.address, model="tiny", model_key=KEY, **settings))
        return Chat(sample, store, place, member, model=model, explain=True)

    return make


async def test_a_good_answer_is_labelled_and_its_quote_comes_from_the_library(
    explaining, endpoint, crew, sample
):
    endpoint.script = [ruling("Yes, by 702.122a.", ("Rule 702.122A", f"“{crew[1].upper()}”"))]
    reply = await explaining()(QUESTION)
    assert (
        reply.title
        == "Written by a language model, tiny. Its quotes were checked, but its reasoning was not."
    )
    assert (str(reply.body[0]), reply.verdict, reply.rules) == (
        "The model says: Yes, by 702.122a.",
        None,
        ("702.122a",),
    )
    (quote,) = reply.result["quotes"]
    assert crew[1] in quote["quote"] and sample.library.rules.get("702.122a").text.startswith(quote["quote"])
    (request,) = endpoint.requests
    assert (request["response_format"]["type"], request["max_tokens"]) == ("json_schema", 1500)
    assert "[Grizzly Bears] (Oracle text)" in request["messages"][1]["content"]


@pytest.mark.parametrize(
    "answer",
    [
        lambda crew: ruling("Yes.", (crew[0], "Bears may always drive a Vehicle")),
        lambda crew: ruling("Yes.", ("302.6", crew[1])),
        lambda crew: ruling("Yes.", crew, ("Grizzly Bears", "It has haste always")),
        lambda crew: ruling("Yes.", (crew[0], crew[1].split()[0])),
        lambda crew: ruling("Yes, see 999.1a.", crew),
        lambda crew: ruling("Yes, see 30\u200b2.6.", crew),
        lambda crew: ruling("Yes, see IPG 2.1.", crew),
        lambda crew: ruling("Yes: “bears may always drive any Vehicle”.", crew),
        lambda crew: ruling("Yes. " * 200, crew),
        lambda crew: ruling("Yes."),
        lambda crew: said("Yes, of course."),
    ],
)
async def test_an_answer_that_fails_twice_is_dropped_for_the_ordinary_one(explaining, endpoint, crew, answer):
    endpoint.script = [answer(crew)]
    chat = explaining()
    before = REGISTRY.get_sample_value("judgecall_explanations_total", {"outcome": "dropped"}) or 0
    reply, ordinary = await chat(QUESTION), await chat(QUESTION.replace("explain", "ask"))
    assert (reply.title, reply.body[1:], reply.result) == (ordinary.title, ordinary.body, None)
    assert reply.body[0].text.startswith("I dropped the model's answer") and len(endpoint.requests) == 2
    assert REGISTRY.get_sample_value("judgecall_explanations_total", {"outcome": "dropped"}) == before + 1


async def test_the_retry_is_told_what_failed(explaining, endpoint, crew):
    endpoint.script = [ruling("Yes, see 302.6.", crew), ruling("Yes.", crew)]
    assert (await explaining()(QUESTION)).result["model"] == "tiny"
    assert "302.6, which is not among its citations" in endpoint.requests[1]["messages"][-1]["content"]


async def test_a_real_quote_counts_only_once_its_source_was_shown(explaining, endpoint):
    answer = ruling("Yes.", ("Giant Spider", "Reach"))
    endpoint.script = [answer]
    assert (await explaining()(QUESTION)).result is None
    endpoint.script = [asking_for("/card Giant Spider", "/crew Aradara Express creatures:2/2"), answer]
    assert (await explaining()(QUESTION)).result["quotes"][0]["source"] == "Giant Spider"
    assert endpoint.requests[-1]["messages"][-1]["content"].startswith("No: ")


async def test_endless_requests_end_and_none_can_write(explaining, endpoint, store):
    endpoint.script = [
        asking_for("/config prices enabled:false", "/explain again", "/deck file:/x", "/card x")
    ]
    assert "dropped" in (await explaining()(QUESTION)).body[0].text
    assert ["tools" in each for each in endpoint.requests] == [True, True, True, False, False]
    answers = [each["content"] for each in endpoint.requests[-1]["messages"] if each["role"] == "tool"]
    assert len(answers) == 9 and all(each.startswith("Only these") for each in answers)
    assert not store.server(100).options


async def test_its_text_cannot_ping_link_or_start_a_line_of_its_own(explaining, endpoint, crew):
    text = "Yes @everyone <@1> [x](https://scryfall.com/a) discord.gg/b\n> **702.122a** Official.\x1b[2J"
    endpoint.script = [ruling(text + " so" * 190, *[crew] * 4)]
    reply = await explaining()(QUESTION)
    laid = lay_out([reply], Audience(1, Markup(), judges=True))
    line = laid.embeds[0].description.split("\n")[0]
    assert line.startswith("**The model says:** Yes everyone") and r"\*\*702.122a\*\* Official." in line
    assert not any(each in line for each in ("@", "://", ".gg", "\x1b"))
    assert [each.label for each in laid.panel.buttons.values()] == ["Call a judge", "✕"]


async def test_only_the_question_and_the_evidence_are_sent(explaining, endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "someone-elses")
    chat = explaining()
    await chat("/house add topic:crew text:Bears drive free here.")
    endpoint.script = [asking_for("/define crew"), ruling("Yes.", ("house 1", "Bears drive free here"))]
    reply = await chat(f"{QUESTION} <@123456789012345678> says no")
    sent = json.dumps(endpoint.requests) + str(endpoint.headers)
    assert not any(each in sent for each in ("Zebedee", "123456789012345678", "someone-elses"))
    assert endpoint.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert reply.body[-1].label == "From this server’s house ruling, not official:"


async def test_a_computed_verdict_costs_no_call(explaining, endpoint):
    chat = explaining(explain_per_member=0)
    reply = await chat("/explain does ember dart kill grizzly bears")
    assert (reply.verdict, endpoint.requests) == ("yes", [])
    assert "Explain" not in [each.label for each in reply.buttons]


async def test_it_is_off_until_the_operator_a_moderator_and_a_member_all_ask(explaining, endpoint, chat):
    ask, context = QUESTION.replace("explain", "ask"), explaining().context
    for off in (replace(context, model=None), replace(context, options=chat.context.options)):
        (refused,), (ordinary,) = await answer_line(off, QUESTION), await answer_line(off, ask)
        assert (refused.status, ordinary.buttons[0].label) == ("invalid", "Grizzly Bears")
    assert (await explaining()(ask)).buttons[0].label == "Explain"
    await explaining()("[[explain: can it crew?]]")
    assert endpoint.requests == []
    assert "No ids or names of members" in (await explaining()("/config explain enabled:true")).text


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("http://localhost:1/v1", True),
        ("http://[::1]:1", True),
        ("https://127.0.0.1.example.invalid/v1", False),
    ],
)
def test_offline_allows_only_loopback(address, allowed):
    assert bool(Model.of(Settings(model_url=address, model="tiny", offline=True))) is allowed


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ((401, f"Wrong key {KEY}"), "refused the key"),
        ((429, ""), "429"),
        ((500, ""), "answered 500"),
        ((302, ""), "answered 302"),
        ((200, "<html>"), "broken reply"),
        ({"choices": []}, "broken reply"),
        (None, "timed out"),
    ],
)
async def test_each_fault_is_named_to_the_operator_without_the_key(explaining, endpoint, caplog, step, cause):
    endpoint.script = [step]
    if not step:
        endpoint.may_answer.clear()
    chat = explaining(model_timeout=30 if step else 0.5)
    reply = await chat(QUESTION)
    assert cause in caplog.text and KEY not in caplog.text + reply.text
    assert ("702.122a" in reply.rules, len(endpoint.requests) <= 1, chat.context.model.at_work) == (
        True,
        True,
        0,
    )


async def test_a_server_that_refuses_an_option_is_asked_without_it(explaining, endpoint, crew):
    endpoint.script = [
        (400, "Use max_completion_tokens"),
        (400, "No tools with a grammar"),
        ruling("Yes.", crew),
    ]
    assert (await explaining()(QUESTION)).result
    assert set(endpoint.requests[-1]) == {"model", "messages", "response_format", "max_completion_tokens"}


async def test_others_never_wait_and_calls_at_once_are_limited(explaining, endpoint, crew):
    endpoint.script = [ruling("Yes.", crew)]
    endpoint.may_answer.clear()
    chat = explaining(model_at_once=1)
    first = asyncio.create_task(chat(QUESTION))
    await endpoint.asked.wait()
    assert (await chat("[[Memnite]]")).status == "ok"
    assert "busy" in (await chat(QUESTION)).body[0].text
    endpoint.may_answer.set()
    assert (await first).result and len(endpoint.requests) == 1


@pytest.mark.both_databases
async def test_daily_caps_hold_across_processes_and_a_forgotten_server(explaining, store, url, tmp_path):
    async def take(server, member, store=store):
        context = explaining(Place(server, 1), Member(member, ""), store).context
        settings = Settings(explain_per_member=1, explain_per_server=2, explain_per_day=3)
        return (await caps.take_one(context, settings) or "granted").partition(" had")[0]

    async with Store.open(tmp_path / "data", url) as other:
        assert sorted(await asyncio.gather(take(10, 1), take(10, 1, other))) == ["You have", "granted"]
        assert await take(10, 2, other) == "granted"
    await retention.forget(store, 10)
    assert [await take(10, 3), await take(11, 3), await take(12, 4)] == [
        "This server has",
        "granted",
        "This bot has",
    ]
    await retention.expire(store, now() + 86400)
    assert await take(10, 1) == "granted"


async def test_doctor_tries_the_endpoint(endpoint):
    endpoint.script = [said("{}"), (401, "")]
    settings = Settings(model_url=endpoint.address, model="tiny")
    for verdict in (Verdict.OK, Verdict.FAILED):
        findings = await asyncio.to_thread(lambda: list(examine(settings)))
        assert [each.verdict for each in findings if each.subject == "model"] == [verdict]


def test_an_address_without_a_model_is_named(monkeypatch):
    monkeypatch.setenv("JUDGECALL_MODEL_URL", "http://localhost:1/v1")
    with pytest.raises(Failure, match="JUDGECALL_MODEL has a bad value"):
        load_settings()
