"""Invented cards for the verdicts. Cub is a green 2/2."""

from bot.calculators import verdicts
from bot.cards import Card, Face
from tests.calculators.table import Table, aura, card, creature, enchantment, instant


def sorcery(name, text, cost="{2}{R}"):
    return card(name, "Sorcery", text, cost=cost)


def land(name, types, text=""):
    return card(name, types, text)


CARDS = (
    instant("Zap", "Zap deals 2 damage to target creature or planeswalker."),
    instant(
        "Flare",
        "Kicker {5}\nFlare deals 1 damage to target creature. "
        "If this spell was kicked, it deals 6 damage instead.",
    ),
    instant("Torch", "Torch deals X damage to target creature.", "{X}{R}"),
    instant(
        "Scorch",
        "Scorch deals 2 damage to target Beast. If that creature would die this turn, exile it instead.",
    ),
    instant(
        "Grudge",
        "Grudge deals 2 damage to target creature. If there are nine "
        "or more cards in your graveyard, it deals 7 damage instead.",
    ),
    instant(
        "Lash",
        "Lash deals 1 damage to target player or planeswalker and 1 damage to target creature. "
        "If a creature died this turn, Lash deals 4 damage to that player or planeswalker "
        "and 4 damage to that creature instead.",
    ),
    instant("Slay", "Destroy target nonblue creature.", "{B}"),
    instant("Bury", "Destroy target Beast. It can't be regenerated.", "{B}"),
    instant(
        "Nudge",
        "Destroy target creature if it has mana value 1 or less.\n"
        "Destroy that creature if it has mana value 3 or less instead if a creature died this turn.",
        "{B}",
    ),
    instant("Banish", "Exile target creature with toughness 5 or less. Scry 3.", "{W}"),
    instant("Shoo", "Return target Beast you don't control to its owner's hand.\nOverload {7}{U}", "{U}"),
    instant("Tuck", "Put target Beast on the bottom of its owner's library.", "{U}"),
    instant("Wilt", "Target creature gets -2/-7 until end of turn.", "{B}"),
    instant("Toll", "Target opponent sacrifices a nontoken Beast of their choice.", "{B}"),
    instant("Strip", "Remove up to four counters from target creature.", "{B}"),
    instant(
        "Either", "Choose one —\n• Exile target land.\n• Either deals 1 damage to target creature.\n• Scry 4."
    ),
    sorcery(
        "Tremors",
        "Choose four. You may choose the same mode more than once.\n"
        "• Tremors deals 1 damage to each Beast.\n• Scry 4.",
    ),
    sorcery("Brawl", "Target Beast you control fights target creature an opponent controls.", "{G}"),
    sorcery("Remorse", "Target Beast deals damage to itself equal to its toughness.", "{W}"),
    sorcery("Quake", "Quake deals 2 damage to each creature without reach."),
    sorcery("Ruin", "Destroy all nonland permanents. Scry 4.", "{5}{W}"),
    instant("Swell", "Target creature gets +1/+4 until end of turn.", "{G}"),
    instant("Hide", "Beasts you control gain hexproof until end of turn.", "{G}"),
    instant("Guard", "Target Beast gains protection from the color of your choice until end of turn.", "{W}"),
    instant(
        "Blink",
        "Exile target Beast you control, then return it to the battlefield under your control.",
        "{W}",
    ),
    instant("Mend", "Regenerate target Beast.", "{G}"),
    instant("Encore", "When target Beast dies this turn, return that card to the battlefield.", "{B}"),
    instant("Deny", "Counter target nonartifact spell.", "{U}"),
    instant("Tax", "Counter target spell with mana value 3 or less unless its controller pays {5}.", "{U}"),
    instant("Delay", "Return target red spell to its owner's hand.", "{W}"),
    instant("Sure", "This spell can't be countered.\nDestroy target Beast.", "{G}"),
    instant("Fetch", "Return target Beast card from your graveyard to your hand.", "{G}"),
    creature("Archer", "1/1", "When Archer enters, it deals 2 damage to target Beast.", "Elf", "{R}"),
    creature(
        "Catapult",
        "0/0",
        "Catapult enters with X +1/+1 counters on it.\n"
        "Remove a +1/+1 counter from Catapult: It deals 1 damage to target Beast.",
        "Wall",
        "{X}",
    ),
    creature("Tyrant", "5/5", "Beasts your opponents control get -3/-3.", "Demon", "{B}"),
    creature("Elder", "1/1", "Other Beasts you control get +1/+1."),
    creature("Crab", "1/3", "Ward {4}", cost="{U}"),
    creature("Mirage", "4/4", "When Mirage becomes the target of a spell, sacrifice it."),
    creature("Monk", "1/2", "Prowess"),
    creature(
        "Hoard",
        "*/*",
        "Hoard's power and toughness are each equal to the "
        "number of card types among cards in all graveyards.",
    ),
    creature("Ape", "1/1", "Ape gets +2/+2 as long as you control a Desert."),
    creature(
        "Mimic",
        "0/0",
        "You may have Mimic enter as a copy of any Beast on the battlefield, except it has haste.",
        "Shapeshifter",
        "{U}",
    ),
    creature("Bully", "3/3", "Creatures with power less than Bully's power can't block it."),
    creature("Stinger", "1/1", "Whenever Stinger deals combat damage to a Beast, destroy that creature."),
    creature("Hulk", "2/1", "Prevent all damage that would be dealt to Hulk by creatures blocking it."),
    creature(
        "Blight",
        "1/1",
        "Whenever Blight becomes blocked, each creature blocking it gets -2/-2 until end of turn.",
    ),
    creature(
        "Netter", "0/5", "Whenever Netter blocks a creature with haste, Netter gets +2/+0 until end of turn."
    ),
    creature("Tracker", "1/1", "Tracker can block creatures as though they had no dignity."),
    aura("Lure", "All damage that would be dealt to you is dealt to enchanted creature instead."),
    aura("Rouse", "As long as enchanted creature isn't blue, it gets +0/+3."),
    sorcery("Heat", "Heat deals 1 damage to each Beast and each player."),
    instant(
        "Recoil",
        "Recoil deals 1 damage to target Beast. If it has "
        "reach, Recoil deals twice that much damage instead.",
    ),
    instant("Pick", "Destroy target tapped creature or artifact creature."),
    enchantment(
        "Cap", "If a source would deal 6 or more damage to a player, that source deals 5 damage instead."
    ),
    creature("Grub", "1/1", "This spell can't be countered."),
    card("Sage", "Planeswalker — Sage", "−1: Tap target Beast.\n−9: Exile target Beast.", cost="{U}"),
    card(
        "Seed",
        "Planeswalker — Seed",
        "As long as Seed isn't on the battlefield, it's an artifact in addition to its other types.",
        cost="{G}",
    ),
    aura("Husk", "Enchanted creature gets +0/+1.\nUmbra armor"),
    aura("Chains", "Enchanted creature can't block or crew Vehicles."),
    aura("Charm", "You control enchanted creature."),
    enchantment("Void", "If a Beast an opponent controls would die, exile it instead."),
    enchantment("Hush", "Creatures entering don't cause abilities of Elves to trigger."),
    enchantment(
        "Scars",
        "If a source you control would deal noncombat damage to a "
        "Beast, put that many -1/-1 counters on that creature instead.",
    ),
    enchantment("Fury", "Damage can't be prevented."),
    enchantment("Haven", "You have hexproof."),
    enchantment("Gate", "No more than two creatures can block each combat."),
    enchantment("Meek", "Each creature loses all abilities and has base power and toughness 1/2."),
    enchantment(
        "Waking",
        "Each other enchantment is a creature in addition to "
        "its other types and has base power and toughness 6/6.",
    ),
    enchantment("Flood", "Nonbasic lands are Islands."),
    enchantment("Dye", "As Dye enters, choose a color.\nAll creatures are the chosen color."),
    land("Marsh", "Basic Land — Swamp"),
    land("Dune", "Land — Desert"),
    land("Bog", "Land", "Each land is a Swamp in addition to its other types."),
    land(
        "Den",
        "Land",
        "{4}: Until end of turn, Den becomes a 3/1 red Ox creature with menace. It's still a land.",
    ),
    Card(
        "x",
        "Pup // Hound",
        (
            Face("Pup", "Creature", "{G}", "", "1", "1"),
            Face("Hound", "Creature", "", "Reach", "4", "4", color_indicator="R"),
        ),
        "transform",
    ),
)
TABLE = Table(*CARDS)


def removal(source, target, board="", state="", response="", x=None, table=TABLE):
    read = table.parser()
    answer = read.source(response) if response else None
    return verdicts.removal(
        read.source(source), read.board(target), read.board(board), x, answer, read.state(state)
    )


def target(source, subject, board="", table=TABLE):
    read = table.parser()
    return verdicts.target(read.source(source), read.one(subject), read.board(board))


def counter(source, spell, board="", table=TABLE):
    read = table.parser()
    return verdicts.counter(read.source(source), read.one(spell), read.board(board))


def block(attacker, blockers, board="", table=TABLE):
    read = table.parser()
    return verdicts.block(read.board(attacker), read.board(blockers), read.board(board))


def layers(permanent, board="", state="", table=TABLE):
    read = table.parser()
    return verdicts.layers(read.one(permanent), read.board(board), read.state(state))
