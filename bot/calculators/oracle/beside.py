"""Clauses that are known to be about something else: cards drawn, mana made, what untaps when.

Each must open with words that are listed here. What follows them is passed over only while it can't be
another clause, and names nothing on the board as a target.
"""

from bot.calculators.oracle.abilities import NO_TOPIC, Ability, Beside, Topic, Verb, under
from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.keywords import KEYWORD
from bot.calculators.oracle.predicates import PREDICATE, RESTRICTION
from bot.calculators.oracle.sentences import CLAUSE
from bot.calculators.oracle.terms import PLAYERS, YOU, Assumed, Group
from bot.calculators.oracle.words import CARD_TYPES, COLOR, NUMBER

PLAYER_ACTION = Part[Beside]("player_action")  # what a player does
ASIDE_CLAUSE = Part[list[Ability]]("aside_clause")

_CONTINUES = (
    r"(?:and |or |and/or )?(?:(?-i:[A-Z])"
    rf"|[{{\"]|(?:{NUMBER}|{COLOR}|{KEYWORD}|(?:{'|'.join(CARD_TYPES)})s?|non\w+"
    r"|the rest|the other|all other|graveyards?|library|hand|rounded|toughness|colorless|lands|sorceries|cast"
    r"|up to|from|in|attacking|abilities|phases|legendary|permanents|equal|for each|only|but|then shuffle)\b)"
)
_OF_CARDS = (
    r"(?:(?!(?:creatures|permanents|with|that|you|to|on|onto|into"
    r"|equal|unless|until|where|for|an opponent)\b)[\w'/-]+,? ){0,9}"
)
Skipped(
    "aside",
    rf"(?:,| and) (?!{_CONTINUES})|[+-][\dX]+/[+-][\dX]+(?! counter)|\b(?:less|more) to cast"
    r"|\b(?:destroy|fights?|sacrifices?|deals?|prevent|would|gets|regenerate|phases? out|loses? all)\b"
    rf"|\btarget (?!player|opponent|{_OF_CARDS}cards?\b)",
)

_CARDS = rf"(?! (?:it|them|that card|those cards)\b)(?= {_OF_CARDS}(?:cards?|graveyards?|library|hand)\b)"
_SOME_OF = r" (?:the rest|the other|(?:up to |any number|all|\w+ )?\w* ?of (?:them|those cards))"
# What a player does, what it may change, and whether it gives "it" something new to stand for.
_PLAYER_ACTIONS: tuple[tuple[str, Topic, bool], ...] = (
    (r"draws?|surveils?|learn|recruit|connives?", Topic.CARDS, False),
    (r"discards?|mills?|seek|conjure|collect evidence|forage", Topic.CARDS, True),
    (r"(?:gains?|loses?|pays?)(?= (?:[\w'-]+ ){0,4}life\b)|exchange life totals", Topic.LIFE, False),
    (
        r"creates?(?!.*\battach|.* Role |.*\battacking\b)|investigates?|amass|incubate|populate",
        Topic.TOKENS,
        True,
    ),
    (r"manifests?|cloak|discover|earthbend", Topic.TOKENS | Topic.CARDS, True),
    (r"creates?(?!.* attached to|.* Role )", Topic.TOKENS | Topic.COMBAT, True),
    (r"search(?:es)?|reveals?|looks? at", NO_TOPIC, True),
    (rf"(?:puts?|returns?)(?:{_CARDS}|{_SOME_OF})(?=.*\battacking\b)", Topic.TOKENS | Topic.COMBAT, True),
    (rf"(?:puts?|returns?)(?:{_CARDS}|{_SOME_OF})(?=.*battlefield)", Topic.TOKENS | Topic.CARDS, True),
    (rf"(?:puts?|returns?|exiles?|shuffles?|copy)(?:{_CARDS}|{_SOME_OF})", Topic.CARDS, True),
    (
        r"puts? (?:it|them|that card|those cards) (?:back|into (?:your|their) (?:hand|graveyard))",
        Topic.CARDS,
        False,
    ),
    (
        r"puts? (?:one(?: pile)?|those cards|the exiled cards|all cards)(?= onto| into| on )",
        Topic.TOKENS | Topic.CARDS,
        True,
    ),
    (r"puts? (?:it|them|that card)(?= onto the battlefield)", Topic.TOKENS | Topic.CARDS, True),
    (
        r"separates?(?= those cards)|chooses one$|gets? an emblem with(?= \"(?:Whenever|At|You) )",
        NO_TOPIC,
        False,
    ),
    (rf"chooses?(?:{_CARDS}|{_SOME_OF})", NO_TOPIC, True),
    (
        r"(?:casts?|plays?)(?! ~)|copy (?:it|that spell|that card|those cards|~|the exiled card)",
        Topic.CARDS,
        False,
    ),
    (r"proliferates?", Topic.COUNTERS | Topic.SIZE, False),
    (r"gets?(?= \w+ poison counter)", Topic.HARM, False),
    (
        r"scry|scries|shuffles?(?=$|,| and| (?:your|their) library)"
        r"|adds?|spend|pays?(?= \{| any amount of| \w+ \{E)"
        r"|gets?(?= \{E| [\w ]+\{E| \w+ (?:experience|rad) counter)|takes? (?:an|two) extra turns?|skips?"
        r"|(?:wins?|loses?) the game|becomes? the monarch|takes? the initiative|ventures? into the dungeon"
        r"|flips? (?:a|\w+) coins?|rolls? (?:a|two) (?:d\d+|six-sided di\w+)|clash with an opponent|fateseal"
        r"|chooses? (?:an opponent|a player|a number|odd or even"
        r"|new targets for (?:the|that|those) cop\w+|a new target for that copy"
        r"|the same mode|(?-i:[A-Z])\w+ or (?-i:[A-Z])\w+)|untaps? up to \w+ lands|begin the game with"
        r"|activates?(?= [\w ]*abilities)|cast ~|exert (?:it|~)|choose not to untap"
        r"|behold|chooses? (?:two players|left or right|\d, \d, or \d)",
        NO_TOPIC,
        False,
    ),
)
for _words, _topics, _mentions in _PLAYER_ACTIONS:
    PLAYER_ACTION.means(rf"(?:{_words})[[ <aside>]]", Beside(_topics, _mentions))


ASIDE_CLAUSE.rule(
    r"(?:(?:they|each of them) (?:may )?|may )<player_action>", r"you and <player> each <player_action>"
)(lambda player_action, player=None: [Ability(player_action, PLAYERS)])


@ASIDE_CLAUSE.rule(r"[[(?:have )?<player> (?:may |each |also )?]]<player_action>")
def _by_a_player(player_action: Beside, player: Group = YOU) -> list[Ability]:
    return [Ability(player_action, player)]


# "Those creatures" may follow.
CLAUSE.rule("draw a card for each <plain>")(
    lambda plain: [Ability(Beside(Topic.CARDS), YOU), Ability(Verb.CHOOSE, plain)]
)
CLAUSE.rule("<player> may sacrifice <group>")(
    lambda player, group: (
        under(Assumed("Nobody chooses to sacrifice anything."), [Ability(Verb.CHOOSE, player)])
        if player != YOU
        else None
    )
)
CLAUSE.rule("<aside_clause>")(lambda aside_clause: aside_clause)

# Sentences whose opening words say all that a figure needs to know.
_OPENINGS = (
    r"activate (?:this ability )?(?:only|no more)"
    r"|any player may activate|spend (?:this mana|only)|cast ~ only"
    r"|this ability (?:triggers only|costs)|do this only|X can't be|this effect can't reduce|this mana can't"
    r"|the ring tempts you|it becomes (?:day|night)|there(?: is|'s) an additional|a deck can have"
    r"|after (?:this|the second) (?:main )?phase(?: this turn)?, there"
    r"|repeat this process|round (?:up|down) each time"
    r"|(?:you|players|each player|each opponent|your opponents) (?:have no maximum hand|play with|don't lose)"
    r"|play with|your maximum hand size|each opponent's maximum hand size"
    r"|no more than \w+ creatures? can attack"
    r"|untap (?:~|all|each)(?=.* during each other player's untap step$)|the \"legend rule\" doesn't apply"
    r"|(?:the|its) \w+ cost is equal to|plotting cards"
    r"|the top card of your library has|creatures can't attack you"
    r"|(?:(?:activated|equip|loyalty|cycling) )?(?:abilities|costs)(?=.* "
    r"(?:less|more)(?: to activate(?: unless they're mana abilities)?)?$)"
    r"|spells and abilities your opponents control can't cause their controller to search"
    r"|you can't cast ~|as ~ is turned face up, |~ escapes with"
    r"|draft ~|reveal ~ as you draft|remove ~ from your deck"
    r"|if (?:that|the|an?) (?:\w+ or \w+ )?spell is countered this way, "
    r"(?:exile|put)|starting with you, each player votes"
    r"|each (?:[\w-]+ ){0,4}card in your (?:graveyard|hand)(?: \w+){0,3} has|end the turn(?=$)(?!)"
)
CLAUSE.means(rf"(?:{_OPENINGS})[[ ?<aside>]]", [Ability(Beside())])
CLAUSE.means(
    r"(?:if|the first time) (?:you|a player|an opponent"
    r"|target player) (?:would (?:draw|copy|proliferate|search"
    r"|begin|lose unspent|scry|mill|roll|flip|lose the game"
    r"|learn|discard)|taps? an? \w+ for mana) ?<anything>",
    [Ability(Beside())],
)
CLAUSE.means(
    r"(?:if an effect causes you to discard|if a spell or ability an opponent controls causes you to discard"
    r"|if ~ leaves the battlefield, this effect continues"
    r"|if ~ would enter, |players can't pay life or sacrifice|if an? (?:land"
    r"|permanent) is tapped for|damage that would reduce your life total"
    r"|if a spell cast this way would be put|if that spell would be put) ?<anything>",
    [Ability(Beside())],
)
CLAUSE.rule("as (?:~|it) enters, <aside_clause>")(lambda aside_clause: aside_clause)

PREDICATE.means(
    r"enters? (?:tapped|untapped)|enters under the control of an opponent of your choice|(?:is|are) goaded"
    r"|(?:attacks?|must be blocked)(?: each combat| each turn"
    r"| this turn| this combat)? if able|can be your commander"
    r"|can only attack alone|costs? an additional \w+ life to cast"
    r"|(?:doesn't|don't) untap during (?:your|its controller's|their controllers?'s?)(?: next)? untap steps?"
    r"|can attack(?: this turn)? as though (?:it|they) (?:didn't have defender|had haste)"
    r"|can block (?:an additional (?:\w+ )?creatures?|any number of creatures)(?: each combat| this turn)?",
    [Beside()],
)
PREDICATE.means(r"(?:has all (?:activated|loyalty) abilities of|can boast twice) <aside>", [Beside()])
PREDICATE.means(r"(?:explores?|connives?|endures? \w+)", [Beside(Topic.SIZE | Topic.CARDS)])
RESTRICTION.means(
    r"(?:attack (?=you|alone|its owner|unless|if|with|during)"
    r"|draw|search|untap|pay|(?:win|lose) the game|play lands"
    r"|activate (?:planeswalkers'|loyalty)|be (?:equipped|enchanted))[[ ?<aside>]]",
    [Beside()],
)
