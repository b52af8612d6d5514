"""Every keyword ability that the reader knows. Any other word in a keyword's place is unread."""

import re

from bot.calculators.oracle.abilities import NO_TOPIC, Keyword, Topic

_MAY_GROW = "you may put a +1/+1 counter on ~."
_TOKENS_ATTACK = "Whenever ~ attacks, create a token that's tapped and attacking."
# What a keyword stands for, in our own words. N is its number.
_MEANINGS = {
    "affinity": "~ costs {1} less to cast for each DETAIL you control.",
    "undaunted": "~ costs {1} less to cast for each opponent.",
    **dict.fromkeys(("spree", "tiered", "escalate"), "~ costs {1} more to cast for each mode chosen."),
    "exalted": "Whenever a creature you control attacks alone, it gets +1/+1.",
    "battle cry": "Whenever ~ attacks, other attacking creatures get +1/+0.",
    "bushido": "Whenever ~ blocks or becomes blocked, it gets +N/+N.",
    "flanking": "Whenever ~ becomes blocked, creatures blocking ~ without flanking get -1/-1.",
    "rampage": "Whenever ~ becomes blocked, it gets +N/+N for each creature blocking it and gets -N/-N.",
    "frenzy": "Whenever ~ attacks and isn't blocked, it gets +N/+0.",
    "prowess": "Whenever you cast a noncreature spell, ~ gets +1/+1.",
    "increment": "Whenever you cast a spell, if enough was spent, put a +1/+1 counter on ~.",
    "melee": "Whenever ~ attacks, it gets +1/+1 for each opponent attacked.",
    "mentor": "Whenever ~ attacks, put a +1/+1 counter on target attacking creature with lesser power.",
    "training": f"Whenever ~ attacks, if you control an attacking creature with greater power, {_MAY_GROW}",
    "dethrone": f"Whenever ~ attacks, {_MAY_GROW}",
    "enlist": "Whenever ~ attacks, if you control another untapped creature, ~ gets +X/+0.",
    "annihilator": "Whenever ~ attacks, defending player sacrifices N permanents.",
    "mobilize": _TOKENS_ATTACK,
    "renown": f"Whenever ~ deals combat damage to a player, {_MAY_GROW}",
    "decayed": "~ can't block.\nWhenever ~ attacks, sacrifice it at end of combat.",
    "unleash": (
        "~ can't block as long as it has a +1/+1 counter on it.\n~ enters with X +1/+1 counters on it."
    ),
    "absorb": "If a source would deal damage to ~, prevent N of that damage.",
    "banding": "As long as ~ is blocking, ~ assigns the damage dealt to it.",
    "fear": "~ can't be blocked except by artifact creatures and black creatures.",
    "intimidate": "~ can't be blocked except by artifact creatures and creatures that share a color with ~.",
    "skulk": "~ can't be blocked by creatures with greater power.",
    "defender": "~ can't attack.",
    "equip": "DETAIL: Attach ~ to target creature you control.",
    "undying": "When ~ dies, if it had no +1/+1 counters on it, return it to the battlefield.",
    "persist": "When ~ dies, if it had no -1/-1 counters on it, return it to the battlefield.",
    "afterlife": "When ~ dies, create N Spirit creature tokens.",
    "modular": "~ enters with N +1/+1 counters on it.\n"
    "When ~ dies, put X +1/+1 counters on target artifact creature.",
    "graft": "~ enters with N +1/+1 counters on it.\n"
    "Whenever another creature enters, you may put a +1/+1 counter on it.",
    "backup": "When ~ enters, put N +1/+1 counters on target creature.",
    "fading": "~ enters with X fade counters on it.",
    "vanishing": "~ enters with X time counters on it.",
    **dict.fromkeys(
        ("amplify", "bloodthirst", "devour", "ravenous", "riot", "sunburst", "tribute"),
        "~ enters with X +1/+1 counters on it.",
    ),
    **dict.fromkeys(
        ("trample over planeswalkers", "soulshift", "exploit", "haunt", "champion", "provoke"), ""
    ),
}
# These change types or colours, and so can't wait for the layer in which keywords are settled.
_EARLY = {
    "changeling": "~ is every creature type.",
    "devoid": "~ is colorless.",
    "living metal": "During your turn, ~ is a creature in addition to its other types.",
    "reconfigure": "As long as ~ is attached to a creature, ~ isn't a creature.",
    "impending": "As long as ~ has a time counter on it, ~ isn't a creature.",
}
_TOPICS = {
    Topic.COMBAT: "first strike, double strike, trample, deathtouch, lifelink, indestructible, infect, "
    "wither, toxic, poisonous, afflict, protection, bushido, flanking, exalted, rampage, banding, "
    "battle cry, melee, mobilize",
    Topic.BLOCKING: "flying, reach, menace, shadow, horsemanship, fear, intimidate, skulk, protection",
    Topic.TARGETING: "hexproof, shroud, ward, protection",
    Topic.FATE: "indestructible, undying, persist, umbra armor, protection",
}
# In place of the mana cost, and on top of it.
ALTERNATIVE_COSTS = (
    *("overload", "evoke", "flashback", "madness", "escape", "prototype", "impending", "mutate", "warp"),
    *("foretell", "dash", "blitz", "bestow", "miracle", "spectacle", "surge", "emerge", "prowl", "disturb"),
    *("cleave", "awaken", "harmonize", "freerunning", "sneak", "web-slinging", "mayhem"),
    "more than meets the eye",
)
ADDITIONAL_COSTS = ("kicker", "multikicker", "buyback", "entwine", "offspring", "squad", "replicate")
_CALCULATED = (
    "crew, saddle, fabricate, evolve, extort, convoke, improvise, delve, haste, vigilance, flash, enchant, "
    "storm, split second, morph, megamorph, disguise, plot, suspend, jump-start, retrace, bargain, gift"
)
# No figure rests on these: they work in another zone or step, or through an ability that must be used.
_BESIDE = (
    "aftermath, ascend, assist, aura swap, cascade, casualty, choose a background, cipher, companion, "
    "compleated, conspire, craft, cumulative upkeep, daybound, demonstrate, doctor's companion, "
    "double agenda, dredge, echo, embalm, encore, epic, eternalize, firebending, for mirrodin!, fortify, "
    "friends forever, fuse, gravestorm, hidden agenda, hideaway, ingest, job select, level up, "
    "living weapon, myriad, nightbound, ninjutsu, commander ninjutsu, outlast, paradigm, partner, phasing, "
    "read ahead, rebound, recover, reinforce, ripple, scavenge, soulbond, specialize, splice, "
    "start your engines!, station, storied, teamwork, transfigure, transmute, unearth, cycling"
)
KEYWORDS = frozenset(
    (
        *(*_MEANINGS, *_EARLY, *ALTERNATIVE_COSTS, *ADDITIONAL_COSTS),
        *", ".join((*_TOPICS.values(), _CALCULATED, _BESIDE)).split(", "),
    )
)
_WALK = r"(?:(?:snow|legendary|nonbasic|artifact) )?(?:plains|island|swamp|mountain|forest|desert|land)walk"
KEYWORD = rf"(?:{'|'.join(sorted(KEYWORDS, key=len, reverse=True))}|totem armor|{_WALK})"
_MANA = r"(?:\{[^{}]+\})+"
# What follows a keyword on a line of its own.
_WHOLE = re.compile(
    rf"""(?P<name>{KEYWORD.replace(" ", "[ ]")}|[\w ]+cycling|\w+[ ]offering)
    (?:[ ](?P<number>[0-9]{{1,6}}|X))?
    (?:[ ](?:for|from)[ ](?P<quality>.+)
      |[ —](?P<cost>{_MANA}(?:(?:[ ]and/or[ ]|[ ]or[ ]){_MANA})?(?:[ ][—-][ ]\d+/\d+)?)
      |[ ]?—[ ]?(?P<price>.+)
      |(?:(?<=enchant)|(?<=partner)|(?<=splice)|(?<=craft)|(?<=champion)|(?<=gift)|(?<=equip)|(?<=devour))
       [ ](?P<rest>.+)
    )?""",
    re.I | re.X,
)


def read_keyword(text: str) -> list[Keyword]:
    """ "Crew 3" is one keyword, "protection from red and from blue" two, and anything else none."""
    found = _WHOLE.fullmatch(text.strip())
    if not found:
        return []
    name = found["name"].lower().replace("totem armor", "umbra armor")
    if found["quality"] and name not in ("protection", "hexproof", "affinity", "emerge"):
        return []
    if name == "protection" and not found["quality"]:
        return []
    number = -1 if found["number"] == "X" else int(found["number"] or 0)
    if found["quality"]:
        return [Keyword(name, 0, detail) for detail in re.split(r",? (?:and )?from ", found["quality"])]
    return [Keyword(name, number, found["cost"] or found["price"] or found["rest"] or "")]


def split_keywords(text: str) -> list[str]:
    return re.split(
        rf"(?:[,;] and|[,;]| and) (?!(?:and )?from )(?={KEYWORD}|\S+(?:$|[,;]))", text, flags=re.I
    )


def meaning(keyword: Keyword) -> str:
    amount = "X" if keyword.number < 0 else str(keyword.number)
    return re.sub(r"\bN\b", amount, _MEANINGS.get(keyword.name, "")).replace("DETAIL", keyword.detail)


def early_meaning(keyword: Keyword) -> str:
    return _EARLY.get(keyword.name, "")


def topics_of_keyword(name: str) -> Topic:
    """What it could change to gain or lose it."""
    topics = Topic.BLOCKING if name.endswith("walk") else NO_TOPIC
    for topic, names in _TOPICS.items():
        if name in names.split(", "):
            topics |= topic
    return topics | Topic.ABILITIES


# What each Role gives the creature that it enchants (111.10j to 111.10r), as far as any figure goes.
ROLES = {
    "Cursed": "has base power and toughness 1/1",
    "Monster": "gets +1/+1 and has trample",
    "Royal": "gets +1/+1 and has ward {1}",
    "Sorcerer": "gets +1/+1",
    "Virtuous": "gets +1/+1 for each enchantment you control",
    "Wicked": "gets +1/+1",
    "Young Hero": 'has "Whenever ~ attacks, if its toughness is 3 or less, put a +1/+1 counter on it."',
}
