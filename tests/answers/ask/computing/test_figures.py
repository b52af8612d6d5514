import pytest


@pytest.mark.parametrize(
    ("question", "figures"),
    [
        ("can a 2/2 and two 1/1 servos crew aradara express", {"can_crew": True, "power": 4}),
        ("i have grizzly bears, how much power am i short to crew consulate dreadnought", {"short": 4}),
        ("I have 5 energy, how many times can I pump sparkcoil brawler", {"times": 2, "left": 1}),
        ("got 7 energy and activate sparkcoil brawler twice, whats left", {"times": 2, "left": 3}),
        ("can i pump sparkcoil brawler 3 times with 5 energy", {"can_pay": False, "short": 1}),
        ("0 energy, i play dynamo lynx and sparkcoil brawler. how much do i have now", {"available": 5}),
        ("how big is grizzly bears after sudden bulk", {"power": 5, "toughness": 5}),
        ("p/t of a 2/2 with mantle of moss and a +1/+1 counter?", {"power": 4, "toughness": 5}),
        ("what does sudden bulk cost with tollgate sentry out", {"pay": "{2}{G}"}),
        ("mana value of rolling cinders on the stack with x=3", {"mana_value": 5}),
        ("my 6/6 trample is blocked by a 2/2 and a 1/1 how much goes through", {"to_player": 3}),
        ("vampire nighthawk goes unblocked, how much life do i gain", {"life_gained": 2}),
        ("2 +1/+1 counters with patient gardener and second spring out, how many do i get", {"most": 6}),
        ("i make 3 tokens with mirrored muster out, how many", {"most": 6}),
        ("how many servos does weaponcraft enthusiast make with mirrored muster", {"servos": 4}),
        ("how many times does wayside herbalist trigger with hall of echoing bells", {"times": 2}),
        ("i have cloudfin raptor and play grizzly bears, how many evolve triggers", {"triggers": 1}),
        ("syndic of tithes out, 3 opponents, i pay extort. how much do i gain", {"you_gain": 3}),
        (
            "4 copies in a 60 card deck, odds of at least one in my opening hand",
            {"chance": pytest.approx(0.3995, abs=1e-4)},
        ),
    ],
)
async def test_a_figure_is_computed(chat, question, figures):
    result = (await chat(f"/ask {question}")).result
    assert {key: result[key] for key in figures} == figures


@pytest.mark.parametrize(
    "question",
    [
        "odds of exactly 3 lands in 7 cards with 17 lands in 40",
        "i have 1 energy and my opponent has 6, can i pump sparkcoil brawler",
        "cloudfin raptor is a 3/3 and i play a 2/2, does it evolve",
        "can grizzly bears and hill giant crew aradara express after they attacked",
    ],
)
async def test_a_figure_that_would_need_a_guess_is_not_given(chat, question):
    assert (await chat(f"/ask {question}")).result is None


async def test_only_a_question_of_yes_or_no_gets_one(chat):
    reply = await chat("/ask I have 5 energy, how many times can I pump sparkcoil brawler")
    assert (reply.title, reply.verdict) == ("You can pay 2 {E} 2 times, with 1 left", None)


@pytest.mark.parametrize(("players", "rounds"), [(32, 5), (33, 6), (47, 6), ("1,000", 10)])
async def test_rounds_come_from_the_tournament_rules_table(full_chat, players, rounds):
    reply = await full_chat(f"/ask how many rounds for {players} players")
    assert (reply.result["rounds"], reply.rules) == (rounds, ("MTR Appendix E",))
