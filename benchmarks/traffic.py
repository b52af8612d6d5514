"""What the load benchmark's players say: seeded, and drawn from the loaded library."""

import json
import random
from heapq import nsmallest
from itertools import accumulate
from pathlib import Path

from tests.standin import CHANNELS, frames

_CHAT = "did you see that last game i think the deck needs more lands tonight lol nice draw gg what time"
_TERMS = ("ward", "crew", "cascade", "trample", "first strike", "mutate", "battalion", "priority")
_SEARCHES = (
    "t:vehicle mv<={}",
    "c:g t:elf o:add mv>={}",
    "f:modern kw:flying pow>={}",
    "id:ub is:commander mv={}",
)
_COMMON_QUESTIONS = (
    "can I block with it and then sacrifice it?",
    "does deathtouch work with trample",
    "what happens to my aura if the creature gets protection",
    "do I get an etb if I blink my commander",
)
VARIED_QUESTIONS = [
    json.loads(line)["question"]
    for name in ("answers", "questions")
    for line in Path(__file__).with_name(f"{name}-tuning.jsonl").read_bytes().splitlines()
]
# Zipf's law: the card of rank n is asked for 1/n as often as the first.
_CARDS = 20_000
_SKEW = list(accumulate(1 / rank for rank in range(1, _CARDS + 1)))


class Traffic:
    def __init__(self, library, standin):
        self.questions = _COMMON_QUESTIONS
        self._standin = standin
        self._random = random.Random(7)
        played = nsmallest(_CARDS, library.cards, key=lambda card: card.edhrec_rank or 10**6)
        self._names = [card.front.name for card in played]
        self._rules = [rule.number for rule in library.rules if "." in rule.number]

    def chat(self, messages):
        """Ready frames of plain chat for the shard of one server."""
        shard = self._random.randrange(self._standin.shards)
        servers = range(shard, self._standin.servers, self._standin.shards)
        return shard, frames(
            self._standin.chat(
                self._random.choice(servers),
                " ".join(self._random.choices(_CHAT.split(), k=self._random.randint(2, 25))),
                **self._someone(),
            )
            for _ in range(messages)
        )

    def lookup(self):
        pick, name = self._random.choice, self._name
        server, who = self._random.randrange(self._standin.servers), self._someone()

        def say(text):
            return self._standin.chat(server, text, **who)

        def slash(command, completing=False, **options):
            return self._standin.slash(server, command, options, completing=completing, **who)

        mix = (
            (40, lambda: say(f"what about [[{name()}]] here")),
            (8, lambda: say(f"[[{name()}]] or [[{name()}]] or [[{name()}]]?")),
            (7, lambda: say(f"[[{pick('?!#$')}{name()}]]")),
            (3, lambda: say(f"see [[{pick(self._rules)}]]")),
            (15, lambda: slash("card", completing=True, name=name()[: self._random.randint(3, 10)])),
            (10, lambda: slash("card", name=name())),
            (4, lambda: slash("rulings", name=name())),
            (3, lambda: slash("define", term=pick(_TERMS))),
            (4, lambda: slash("ask", question=pick(self.questions))),
            (2, lambda: slash("search", query=pick(_SEARCHES).format(pick(range(9))))),
            (2, lambda: slash("crew", vehicle="Aradara Express", creatures="grizzly bears x2, 3/1 (tapped)")),
            (1, lambda: slash("energy", have=7, pay="Electrostatic Pummeler")),
            (1, lambda: slash("track life", change=-2)),
        )
        weights, makers = zip(*mix, strict=True)
        return self._random.choices(makers, weights)[0]()

    def _someone(self):
        return {
            "author": self._random.randrange(10**17, 10**17 + 200_000),
            "channel": self._random.randint(1, CHANNELS),
        }

    def _name(self):
        """One in four has a letter missing."""
        name = self._random.choices(self._names, cum_weights=_SKEW)[0].lower()
        at = self._random.randrange(len(name))
        return name[:at] + name[at + 1 :] if self._random.random() < 0.25 else name
