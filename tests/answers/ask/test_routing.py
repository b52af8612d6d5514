import pytest


@pytest.mark.parametrize(
    ("question", "command", "arguments"),
    [
        ("where is Ornithopter legal?", "legal", {"name": "Ornithopter"}),
        ("is Ornithopter in pauper", "legal", {"name": "Ornithopter", "format": "pauper"}),
        ("what does ward do?", "define", {"term": "ward"}),
        ("What’s crew 4?", "define", {"term": "crew 4"}),
        ("what does rule 702.122a say", "rule", {"query": "rule 702.122a"}),
        ("what does Cloudfin Raptor do", "card", {"name": "Cloudfin Raptor"}),
        ("Cloudfin Raptor", "card", {"name": "Cloudfin Raptor"}),
        ("any rulings for cloudfin raptor?", "rulings", {"name": "Cloudfin Raptor"}),
        ("how much is Aradara Express worth?", "price", {"name": "Aradara Express"}),
        ("what is a GRV?", "ipg", {"query": "GRV"}),
    ],
)
async def test_a_question_that_a_command_answers_goes_to_it(chat, question, command, arguments):
    reply = await chat(f"/ask {question}")
    asked = {name: str(reply.call.arguments[name]).lower() for name in arguments}
    assert (reply.call.command, asked) == (command, {name: each.lower() for name, each in arguments.items()})


@pytest.mark.parametrize(
    "question", ["hey judge, is [[ornithopter]] legacy legal", "can I play ornithoptr in legacy"]
)
async def test_a_question_of_legality_gets_the_cards_formats_under_a_yes(chat, question):
    reply = await chat(f"/ask {question}")
    assert (reply.title, reply.body) == (
        "Yes: Ornithopter is legal in Legacy",
        (await chat("/legal Ornithopter")).body,
    )


@pytest.mark.parametrize(
    ("question", "can_crew"),
    [
        ("can two Grizzly Bears crew my Aradara Express?", True),
        ("can I crew aradara express with a 1/1 and a 2/2", False),
        ("can I tap serra angel to crew aradara express?", True),
        ("can serra angel tap to crew aradara express?", True),
        ("can serra angel be tapped to crew aradara express?", True),
        ("can I crew aradara express by tapping serra angel?", True),
        ("can I crew aradara express if I tap two grizzly bears", True),
        ("can I tap grizzly bears to crew aradara express?", False),
        ("can I crew aradara express with a tapped serra angel?", False),
        ("can I use my tapped serra angel to crew aradara express?", False),
    ],
)
async def test_a_board_goes_to_the_crew_calculator(chat, question, can_crew):
    reply = await chat(f"/ask {question}")
    assert reply.result["can_crew"] is can_crew and "(crewed)" not in reply.text


async def test_a_vehicle_that_could_block_if_crewed_gets_both_readings(chat):
    reply = await chat("/ask can Sky Skiff block Serra Angel?")
    assert reply.verdict is None and "Sky Skiff (crewed)" in reply.text
    assert (await chat("/ask can a crewed Sky Skiff block Serra Angel?")).verdict == "yes"
    assert (await chat("/ask can Aradara Express block Serra Angel?")).verdict == "no"


@pytest.mark.parametrize(
    "question",
    [
        "if I tap serra angel can it still crew aradara express?",
        "can serra angel crew aradara express if they tap it?",
        "I tapped serra angel to crew aradara express, is that enough?",
        "serra angel was tapped to crew aradara express, is that enough?",
        "can I tap serra angel to block grizzly bears?",
    ],
)
async def test_tapping_that_may_or_may_not_have_happened_gets_no_verdict(chat, question):
    assert (await chat(f"/ask {question}")).verdict is None


@pytest.mark.parametrize(
    "question",
    [
        "can a creature I just played crew Aradara Express?",
        "can a tapped Grizzly Bears crew Aradara Express?",
        "is blocking with a tapped creature legal?",
        "can I play Ornithopter in response?",
        "how does trample work with deathtouch?",
        "what does rule 999.9z say",
    ],
)
async def test_a_question_that_only_sounds_like_a_command_is_searched(chat, question):
    assert (await chat(f"/ask {question}")).call.command == "ask"
