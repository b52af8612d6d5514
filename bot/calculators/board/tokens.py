"""Common tokens, as most cards make them. A size or a note after the name changes one."""

from bot.calculators.oracle.keywords import ROLES
from bot.calculators.oracle.words import stem
from bot.cards import Face

# Size, colours, text.
_CREATURES = {
    "Angel": ("4/4", "W", "Flying"),
    "Beast": ("3/3", "G", ""),
    "Bird": ("1/1", "W", "Flying"),
    "Cat": ("2/2", "W", ""),
    "Citizen": ("1/1", "WG", ""),
    "Dragon": ("5/5", "R", "Flying"),
    "Drake": ("2/2", "U", "Flying"),
    "Eldrazi Scion": ("1/1", "", ""),
    "Eldrazi Spawn": ("0/1", "", ""),
    "Elephant": ("3/3", "G", ""),
    "Elf": ("1/1", "G", ""),
    "Elf Warrior": ("1/1", "G", ""),
    "Faerie": ("1/1", "U", "Flying"),
    "Faerie Rogue": ("1/1", "B", "Flying"),
    "Goat": ("0/1", "W", ""),
    "Goblin": ("1/1", "R", ""),
    "Human": ("1/1", "W", ""),
    "Human Soldier": ("1/1", "W", ""),
    "Insect": ("1/1", "G", ""),
    "Knight": ("2/2", "W", "Vigilance"),
    "Mercenary": ("1/1", "R", ""),
    "Merfolk": ("1/1", "U", ""),
    "Pest": ("1/1", "BG", "When this token dies, you gain 1 life."),
    "Pilot": ("1/1", "", "This token crews Vehicles as though its power were 2 greater."),
    "Plant": ("0/1", "G", ""),
    "Rabbit": ("1/1", "W", ""),
    "Rat": ("1/1", "B", ""),
    "Saproling": ("1/1", "G", ""),
    "Soldier": ("1/1", "W", ""),
    "Spirit": ("1/1", "W", "Flying"),
    "Squirrel": ("1/1", "G", ""),
    "Vampire": ("1/1", "W", "Lifelink"),
    "Warrior": ("1/1", "W", ""),
    "Wolf": ("2/2", "G", ""),
    "Zombie": ("2/2", "B", ""),
}
_ARTIFACT_CREATURES = {
    "Construct": ("*/*", "", ""),
    "Gnome": ("1/1", "", ""),
    "Golem": ("3/3", "", ""),
    "Myr": ("1/1", "", ""),
    "Servo": ("1/1", "", ""),
    "Thopter": ("1/1", "", "Flying"),
}
_ARTIFACTS = ("Blood", "Clue", "Food", "Gold", "Map", "Powerstone", "Treasure")


def _key(name: str) -> tuple[str, ...]:
    return tuple(map(stem, name.split()))


def _creature(name: str, types: str, size: str, colors: str, text: str) -> Face:
    power, toughness = size.split("/")
    return Face(f"{name} token", f"Token {types} — {name}", "", text, power, toughness, colors=colors)


def _role(name: str, text: str) -> Face:
    return Face(
        f"{name} Role token",
        "Token Enchantment — Aura Role",
        "",
        f"Enchant creature\nEnchanted creature {text}.",
    )


_TOKENS = {
    **{_key(f"{name} Role"): _role(name, text) for name, text in ROLES.items()},
    **{_key(name): _creature(name, "Creature", *rest) for name, rest in _CREATURES.items()},
    **{_key(name): _creature(name, "Artifact Creature", *rest) for name, rest in _ARTIFACT_CREATURES.items()},
    **{_key(name): Face(f"{name} token", f"Token Artifact — {name}", oracle_text="") for name in _ARTIFACTS},
}


def token(name: str) -> Face | None:
    return _TOKENS.get(_key(name))
