import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("does ember dart kill grizzly bears", "yes"),
        ("do grizzly bears survive ember dart?", "no"),
        ("Does [[Ember Dart]] kil [[serra angel]]", "no"),
        ("is serra angel safe from ember dart", "yes"),
        ("my friend says serra angel dies to ember dart. is he right", "no"),
        ("ember dart vs grizzly bears, does it die", "yes"),
        ("can ember dart target their gladecover scout", "no"),
        ("can i target my own gladecover scout with sudden bulk", "yes"),
        ("can i put mantle of moss on their gladecover scout", "no"),
        ("does ember dart kill hill giant if it already took 1 damage", "yes"),
        ("does a kicked ember dart kill hill giant", "yes"),
        ("does ember dart kill a 3/3 with a +1/+1 counter", "no"),
        ("does ember dart kill grizzly bears wearing mantle of moss", "no"),
        ("does ember dart kill serra angel with my bellows of ruin out", "yes"),
        ("does an unkicked ember dart kill grizzly bears if i have banner of the long march", "no"),
        ("does an unkicked ember dart kill grizzly bears when they have banner of the long march", "no"),
        ("does ember dart kill my grizzly bears when they have banner of the long march", "yes"),
        ("rolling cinders for 4 kills serra angel right", "yes"),
        ("they ember dart my grizzly bears. does sudden bulk in response save it", "yes"),
        ("i ember dart their 2/2 and they sudden bulk it, does it still die", "no"),
        ("does hill giant survive a fight with craw wurm", "no"),
        ("can grizzly bears block serra angel", "no"),
        ("can grizzly bears block serra angel if it has reach", "yes"),
        ("can serra angel be blocked by giant spider", "yes"),
        ("they swing with boggart brute, i have a hill giant. can i block", "no"),
        ("can giant spider block storm crow if its tapped", "no"),
        ("typhoid rats blocks craw wurm, does the wurm die", "yes"),
        ("does a 3/3 with first strike beat a 5/3 in combat", "yes"),
        ("my 4/4 attacks into a 2/2 deathtouch blocker, does my guy survive", "no"),
        ("is it true that ember dart cant target gladecover scout", "yes"),
        ("is ornithopter legal in modern", "yes"),
        ("my friend says ornithopter is banned in modern", "no"),
    ],
)
async def test_the_verdict_is_to_the_question_as_it_was_put(chat, question, verdict):
    reply = await chat(f"/ask {question}")
    assert (reply.verdict, reply.title.partition(":")[0].lower()) == (verdict, verdict)


@pytest.mark.parametrize(
    "question",
    [
        "does ember dart kill grizzly bears if they regenerate it",
        "does ember dart kill grizzly bears and hill giant",
        "does ember dart kill grizzly bears or hill giant",
        "i ember darted hill giant last turn, does another ember dart kill it",
        "does ember dart kill hill giant if it is an artifact",
        "does ember dart kill grizzly bears when i have bellows of ruin in hand",
        "ember dart doesnt kill hill giant right",
        "can i ember dart their craw wurm",
        "does ember dart kill hill giant",
        "does hill giant survive reckless windfall",
        "can giant spider block serra angel after it lost reach",
    ],
)
async def test_a_clause_that_is_unread_or_two_edged_gets_no_verdict(chat, question):
    assert (await chat(f"/ask {question}")).verdict is None


async def test_the_reply_shows_the_command_that_it_was_read_as(chat):
    reply = await chat("/ask does ember dart kill hill giant if it already took 1 damage")
    assert str(reply.body[-1]) == "Read as /calc removal source:Ember Dart target:Hill Giant (1 damage)"
    assert (reply.cards, reply.result["fate"]) == (("Ember Dart", "Hill Giant"), "dies")


async def test_an_unread_word_is_named(chat):
    reply = await chat("/ask does ember dart kill hill giant on tuesday")
    assert "No verdict: I could not take “tuesday” into account." in reply.text


async def test_where_a_side_is_left_open_and_matters_both_answers_are_given(chat):
    reply = await chat("/ask does unkicked ember dart kill grizzly bears with banner of the long march out")
    assert (reply.verdict, reply.result) == (None, None)
    assert "Grizzly Bears dies" in reply.text and "Grizzly Bears survives" in reply.text


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["phased", "unless", "yesterday", "regenerates", "3", "blinked", "except", "twice"]),
    st.integers(0, 3),
)
async def test_no_word_is_passed_over(chat, word, place):
    parts = ["does", "[[ember dart]]", "kill", "[[grizzly bears]]"]
    parts.insert(place + 1, f", {word} ,")
    assert (await chat(f"/ask {' '.join(parts)} if {word}")).verdict is None


async def test_a_servers_alias_is_a_name(chat):
    await chat("/alias add alias:zappy card:Ember Dart")
    assert (await chat("/ask does zappy kill grizzly bears")).verdict == "yes"


async def test_a_question_with_brackets_after_a_mention_is_answered(chat):
    assert (await chat("@judgecall does [[ember dart]] kill [[grizzly bears]]?")).verdict == "yes"


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("does doom blade kill vampire nighthawk", "no"),
        ("can i cast down their questing beast", "no"),
        ("does anger of the gods kill sylvan caryatid", "yes"),
        ("does swords to plowshares kill serra angel", None),
        ("does counterspell stop abrupt decay", "no"),
        ("i played a land this turn, does searing blaze kill their hill giant", "yes"),
        ("does bolt kill a 2/3 tarmogoyf", None),
        ("can I stifle labman", None),
        ("does flickering get rid of pacifism", None),
        ("can I remand supreme verdict", None),
        ("does mizzix's mastery add to storm", None),
        ("can the head judge be overruled", None),
        ("gyruda is my commander, must everything be even", None),
        ("can I put my commander in the command zone if it gets darksteel mutation", None),
        ("can I have two doctors as commanders", None),
        ("brilliant restoration returns a golem plus ethereal armor, do they pair up", None),
    ],
)
async def test_real_cards(full_chat, question, verdict):
    assert (await full_chat(f"/ask {question}")).verdict == verdict
