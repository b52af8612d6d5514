"""How long the calculators take, as a ratio to one scan of all card names with rapidfuzz's WRatio."""

import asyncio
import gc
import random
import re
import statistics
import time

from rapidfuzz import fuzz
from rich.console import Console
from rich.table import Table

from benchmarks.asking import warm_context
from benchmarks.names import scan
from bot.answers.chat import answer_line
from bot.calculators.board.characteristics import printed
from bot.calculators.oracle import read, read_line, script_of
from bot.cards import Kind

RUNS = 40


def hard_boards(library, rng):
    """Boards at the limits, built to defeat each search, after everyday ones."""
    lords = [
        card.name
        for card in library.cards
        if card.kind is Kind.PLAYABLE
        and len(card.name) < 22
        and (card.front.power or "").isdigit()
        and re.search(
            r"^(?:Other )?[\w ]*creatures you control get \+\d/\+\d\.", card.front.oracle_text or "", re.M
        )
    ]

    def sizes(count, note=""):
        return ", ".join(
            f"{rng.randint(1, 3)}x {rng.randint(1, 7)}/{rng.randint(1, 7)}{note}" for _ in range(count)
        )

    def rides(count, kinds):
        return ", ".join(f"Ornithopter ({rng.choice(kinds)} {rng.randint(5, 12)})" for _ in range(count))

    def blockers(count):
        return ", ".join(f"{rng.randint(1, 9)}/{n + 1}" for n in range(count))

    def slips(count):
        return ", ".join(name[:5] + name[6:] for name in rng.sample(lords, count))

    layered = [
        "Opalescence",
        "Humility",
        "Enchanted Evening",
        "Mycosynth Lattice",
        "March of the Machines",
        "Blood Moon",
        "Life and Limb",
        "Urborg, Tomb of Yawgmoth",
        "Kormus Bell",
        "Coat of Arms",
        "Maskwood Nexus",
        "Conspiracy (Elf)",
        "Painter's Servant (red)",
        "Starfield of Nyx",
        "Titania's Song",
        "Living Plane",
        "Nature's Revolt",
        "Prismatic Omen",
        "Ashaya, Soul of the Wild",
    ]

    def some(names, count):
        return "; ".join(rng.sample(names, count))

    return {
        "everyday removal": lambda: (
            "/calc removal source:Lightning Bolt target:Kitchen Finks board:Glorious Anthem (theirs)"
        ),
        "everyday response": lambda: (
            "/calc removal source:Swords to Plowshares target:Sun Titan response:Heroic Intervention"
        ),
        "everyday target": lambda: "/calc target source:Doom Blade target:Vampire Nighthawk",
        "everyday counter": lambda: "/calc counter source:Cryptic Command target:Abrupt Decay",
        "everyday block": lambda: (
            "/calc block attacker:Bog Wraith blockers:Grizzly Bears board:Swamp (theirs)"
        ),
        "everyday layers": lambda: "/calc layers permanent:Kird Ape board:Stomping Ground, Blood Moon",
        "a sweeper on 29 lords": lambda: f"/calc removal source:Toxic Deluge x:3 target:{some(lords, 29)}",
        "modes on 29 lords": lambda: f"/calc removal source:Fiery Confluence target:{some(lords, 29)}",
        "one spell on each of 9 lords": lambda: (
            f"/calc removal source:Lightning Bolt target:{some(lords, 9)}"
        ),
        "modes and a modal response": lambda: (
            "/calc removal source:Kolaghan's Command target:Wurmcoil "
            f"Engine response:Boros Charm board:{some(lords, 6)}"
        ),
        "8 layered effects": lambda: f"/calc layers permanent:Dryad Arbor board:{some(layered, 8)}",
        "29 layered effects": lambda: (
            f"/calc layers permanent:Dryad Arbor board:{some(layered, 19)}; {some(lords, 10)}"
        ),
        "removal under layered effects": lambda: (
            f"/calc removal source:Austere Command target:{some(lords, 10)} board:{some(layered, 19)}"
        ),
        "everyday crew": lambda: (
            "/crew vehicle:Aradara Express creatures:Grizzly Bears x2, Hill Giant (tapped)"
        ),
        "29 lords": lambda: f"/crew vehicle:Sky Skiff creatures:{'; '.join(rng.sample(lords, 29))}",
        "10 misspelt names": lambda: f"/crew vehicle:Sky Skiff creatures:{slips(10)}",
        "8 Vehicles": lambda: f"/crew vehicle:{rides(8, ['crew'])} creatures:{sizes(rng.randint(6, 14))}",
        "6 Vehicles and Mounts": lambda: (
            f"/crew vehicle:{rides(6, ['crew', 'saddle'])} creatures:{sizes(rng.randint(4, 9))},"
            " 2x Giant Ox, 2x Hotshot Mechanic, 2x Pilot"
        ),
        "8 blockers, double strike": lambda: (
            f"/calc combat attacker:30/30 (double strike) blockers:{blockers(8)}"
        ),
        "20 blockers, double strike": lambda: (
            "/calc combat attacker:40/40 (double strike, trample)"
            " blockers:7x 1/2, 7x 2/3, 3x 3/4, 3x 0/9 (indestructible)"
        ),
        "wither, double strike": lambda: (
            f"/calc combat attacker:12/12 (double strike, wither) blockers:{blockers(4)}"
        ),
        "29 attackers": lambda: f"/calc combat attacker:{'; '.join(rng.sample(lords, 29))}",
        "10 different replacements": lambda: (
            f"/calc damage amount:3 board:double, triple, {', '.join(f'plus {n}' for n in range(1, 9))}"
        ),
        "50 replacements": lambda: "/calc counters amount:1 board:25x double, 25x plus 1",
        "29 entering": lambda: f"/calc evolve creature:Cloudfin Raptor entering:{sizes(29)}",
        "odds of 1,000": lambda: "/odds copies:500 draws:500 deck:1000",
    }


def scanning(find, cards, rng):
    name, _ = rng.choice(cards)
    start = time.process_time()
    find(name[:3] + name[4:])
    return time.process_time() - start


async def main():
    rng = random.Random(1)
    table = Table("board", "median", f"slowest of {RUNS}", "refused")
    async with warm_context() as context:
        cards = [(card.front.name, card.name) for card in context.library.cards if card.kind is Kind.PLAYABLE]
        find, every_scan = scan(cards, fuzz.WRatio), []
        for name, line in hard_boards(context.library, rng).items():
            # The grammar's patterns are compiled once, when first needed.
            for _ in range(5):
                await answer_line(context, line())
            times, scans, refused = [], [], 0
            for text in [line() for _ in range(RUNS)]:
                for cached in (read, read_line, script_of, printed):
                    cached.cache_clear()
                scans.append(scanning(find, cards, rng))
                gc.collect(1)
                start = time.process_time()
                (reply,) = await answer_line(context, text)
                times.append(time.process_time() - start)
                refused += reply.result is None
            unit = statistics.median(scans)
            every_scan += scans
            table.add_row(
                name, f"{statistics.median(times) / unit:.2f}", f"{max(times) / unit:.2f}", str(refused)
            )
    table.caption = (
        f"One scan takes {statistics.median(every_scan) * 1000:.1f} ms. No card's text is read beforehand."
    )
    Console().print(table)


if __name__ == "__main__":
    asyncio.run(main())
