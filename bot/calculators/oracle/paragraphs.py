"""Read sentences in a row. They share what "it" and X stand for, and some amend the one before."""

import re
from dataclasses import replace

from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    CantBlock,
    CostChange,
    Damage,
    Fight,
    Instruction,
    Lose,
    PutCounters,
    Replacement,
    Topic,
    Unread,
    under,
)
from bot.calculators.oracle.becoming import keeping
from bot.calculators.oracle.clauses import read_sentence
from bot.calculators.oracle.phrases import GROUP
from bot.calculators.oracle.replacements import with_rider
from bot.calculators.oracle.terms import (
    ANYTHING,
    EACH_OTHER,
    ELSEWHERE,
    HOST,
    IT,
    MAYBE_ANYTHING,
    SELF,
    THAT,
    THAT_OF_YOURS,
    THAT_PLAYER_OR_PLANESWALKER,
    UNCLEAR,
    Amount,
    Filter,
    Group,
    Is,
    Joined,
    Link,
    Not,
    Relation,
    Test,
    Zone,
)
from bot.calculators.oracle.walking import parts

_SENTENCE = re.compile(r'(?:"[^"]*[^".]"|"[^"]*\."(?= [a-z])|[^".]|\.(?! |$))+(?:"[^"]*\.")?')
_STILL = re.compile(
    r"(?:It's|They're|He's|She's) still (?:an? )?(?:land|planeswalker|artifact|enchantment)s?"
)
# No creature is saved by it: what is not excess is lethal.
_EXCESS = re.compile(r"(?:If [^,]*, e|E)xcess damage is dealt to that creature's controller instead")
_INSTEAD = re.compile(r"(?<=, )instead |^Instead | instead(?= if |$)")

# An unread sentence with none of these words can't change what has become of something that is gone.
_OF_FATE = re.compile(
    r"\b(?:returns?|instead|exiles?|(?:on)?to the|battlefield|can't|regenerated?|would|otherwise)\b", re.I
)

_OF_CARDS = re.compile(r"\b(?:cards?|library|libraries|life|mana|piles?)\b")
_OF_THE_BOARD = re.compile(
    r"\b(?:creature|permanent|artifact|enchantment|land|planeswalker|token|spell|counter|damage|battlefield|owner"
    r"|destroy|sacrifice|instead|exile[s ]|it\b|them\b|process)|~|(?<=\w )(?-i:[A-WYZ])",
    re.I,
)


def sentences(text: str) -> list[str]:
    """Without their full stops. A quoted ability stays whole, and so does a stray quotation mark."""
    found = [each.strip() for each in _SENTENCE.findall(text)] if text.count('"') % 2 == 0 else [text]
    return [each for each in found if each]


def _narrowed(ability: Ability, sentence: str) -> Ability:
    """What an unread instruction can't change, going by the words that it lacks."""
    effect = ability.effect
    if not isinstance(effect, Unread):
        return ability
    if _OF_CARDS.search(sentence) and not _OF_THE_BOARD.search(sentence):
        return replace(ability, effect=Unread(effect.topics & (Topic.CARDS | Topic.LIFE)))
    return (
        ability if _OF_FATE.search(sentence) else replace(ability, effect=Unread(effect.topics & ~Topic.FATE))
    )


def _in_place_of(first: Damage, second: Damage) -> Damage:
    again = second.amount.measure == "open" and second.amount.words.startswith("that")
    return Damage(first.amount.times(second.amount.factor) if again else second.amount, first.by)


def _in_combat_with(group: Group, it: Group) -> Group:
    """In "each creature blocking it", "it" is what came before."""

    def bound(test: Test) -> Test:
        combat = isinstance(test, Link) and test.relation in (Relation.BLOCKING, Relation.BLOCKED_BY)
        return replace(test, group=it) if isinstance(test, Link) and combat and test.group is IT else test

    found = tuple(replace(each, tests=tuple(map(bound, each.tests))) for each in group)
    return group if found == group else found


def is_player(group: Group) -> bool:
    return all(each.zone is Zone.PLAYERS or (each.target and is_player(each.target.group)) for each in group)


class Paragraph:
    def __init__(self, it: Group | None = None, resolves: bool = False) -> None:
        self.abilities: list[Ability] = []
        self._resolves = resolves
        self._it, self._that = it, None if it is SELF else it
        self._x: Amount | None = None
        self._last = 0  # where the latest sentence's abilities begin

    def read(self, words: str, text: str = "") -> "Paragraph":
        for sentence in sentences(words):
            sentence = re.sub(r"^Then,? ", "", sentence)
            if not self._amends(sentence):
                self._add(sentence, text)
        return self

    def _amends(self, sentence: str) -> bool:
        last = self.abilities[self._last :]
        if _EXCESS.fullmatch(sentence):
            return bool(last)
        if _STILL.fullmatch(sentence):
            last = [replace(each, effect=keeping(each.effect, sentence)) for each in last]
        elif sentence == "This effect reduces only the amount of colored mana you pay":
            last = [
                replace(each, effect=replace(each.effect, colored_only=True))
                if isinstance(each.effect, CostChange)
                else each
                for each in last
            ]
        elif (same := re.fullmatch("The same is true for (.+)", sentence)) and (
            group := GROUP.read(same[1], strictly=True)
        ):
            last += [replace(each, whom=group) for each in last]
        else:
            return False
        self.abilities[self._last :] = last
        return bool(last)

    def _add(self, sentence: str, text: str) -> None:
        # Of two conditions, the one after "instead" says when it replaces the other.
        sentence = (
            re.sub(r"^(.+) instead if (.+)", r"If \2, \1 instead", sentence)
            if sentence.count(" if ") > 1
            else sentence
        )
        otherwise = sentence.startswith("Otherwise, ")
        plain, instead = (sentence, 0) if " would " in sentence else _INSTEAD.subn("", sentence)
        found = read_sentence(plain.removeprefix("Otherwise, "))
        if otherwise:
            before = self.abilities[-1].conditions if self.abilities else ()
            found = under(Not(Joined(before)) if before else UNCLEAR, found)
        if self._resolves:
            found = [_narrowed(each, sentence) for each in found]
        if instead:
            found = self._replacing(found)
        if not self._resolves and any(isinstance(each.effect, Instruction) for each in found):
            found = self._out_of_place(found)
        self._x = next((each.x for each in found if each.x), self._x)
        self._last = len(self.abilities)
        # One effect that gives abilities and takes "all other" away keeps those that it gives.
        bound = [self._bound(each, text) for each in found]
        self.abilities += sorted(bound, key=lambda each: not isinstance(each.effect, Lose))

    def _replacing(self, found: list[Ability]) -> list[Ability]:
        """With "instead", the latest instruction of the same kind is followed only if this one is not."""
        if all(isinstance(each.effect, Beside | Unread) for each in found):
            # In a static ability, it would replace an event that was not understood.
            unclear = not self._resolves and any(UNCLEAR in each.conditions for each in found)
            return [Ability(Unread(), ANYTHING)] if unclear else found
        first = next(each for each in found if not isinstance(each.effect, Beside))
        acting = [at for at, each in enumerate(self.abilities) if not isinstance(each.effect, Beside)]
        alike = [at for at in acting if type(self.abilities[at].effect) is type(first.effect)] or acting[-1:]
        if not (alike and first.conditions):
            return [Ability(Unread(), ANYTHING)]
        victims = self.abilities[alike[0]].whom
        for at in alike:
            (self.abilities[at],) = under(Not(Joined(first.conditions[:1])), [self.abilities[at]])
        dealer = self.abilities[alike[0]].effect
        return [
            replace(each, whom=each.whom or victims, effect=_in_place_of(dealer, each.effect))
            if isinstance(each.effect, Damage) and isinstance(dealer, Damage)
            else each
            for each in found
        ]

    def _out_of_place(self, found: list[Ability]) -> list[Ability]:
        """A static ability gives no instruction, unless as part of a replacement."""
        if all(each.whom == ELSEWHERE or self._it == ELSEWHERE for each in found):
            return [Ability(Beside())]
        if self.abilities and isinstance(self.abilities[-1].effect, Replacement):
            grows = all(isinstance(e.effect, PutCounters) and "-" not in e.effect.kind for e in found)
            self.abilities[-1] = with_rider(self.abilities[-1], grows)
            return [Ability(Beside())]
        return [Ability(Unread(), ANYTHING)]

    def _bound(self, ability: Ability, text: str) -> Ability:
        for condition in ability.conditions:
            condition = condition.conditions[0] if isinstance(condition, Joined) else condition
            condition = condition.condition if isinstance(condition, Not) else condition
            if isinstance(condition, Is) and ability.whom is IT and condition.subject not in (IT, THAT):
                self._mention(condition.subject)
        effect, that = (
            ability.effect,
            self._that or (SELF if self._it is SELF and ability.whom is IT else None),
        )
        if ability.whom is EACH_OTHER:
            pair = self._targets() if len(self._targets()) == 2 else [MAYBE_ANYTHING] * 2
            return replace(ability, effect=Fight(pair[0]), whom=pair[1], text=text)
        if isinstance(effect, Damage | Fight) and ability.whom is not effect.by:
            effect = replace(effect, by=self._meant(effect.by))
        if isinstance(effect, CantBlock) and effect.attackers is IT:
            # "Creatures with less power than ~ can't block it."
            named = ((part,) for part in parts(ability.whom) if isinstance(part, Filter) and part.anchor)
            effect = replace(effect, attackers=next(named, self._it or MAYBE_ANYTHING))
        whom = _in_combat_with(self._meant(ability.whom), self._it or MAYBE_ANYTHING)
        if ability.whom is IT and whom is SELF and UNCLEAR in ability.conditions and not self._resolves:
            whom = SELF + HOST  # the condition may have named what it is attached to
        if len(whom) > 1 and whom[0].anchor:
            that = whom[:1]  # "target land and all others with the same name as that land"
        if isinstance(effect, Beside) and effect.mentions:
            self._it = ELSEWHERE
        elif not isinstance(effect, Unread) and ability.whom != THAT_PLAYER_OR_PLANESWALKER:
            self._mention(whom)
        return replace(ability, effect=effect, whom=whom, text=text, x=self._x, that=that)

    def _targets(self) -> list[Group]:
        named = (part for each in self.abilities for part in parts((each.effect, each.whom)))
        return list(dict.fromkeys((part,) for part in named if isinstance(part, Filter) and part.target))

    def _meant(self, group: Group) -> Group:
        if not group:
            return MAYBE_ANYTHING
        if group == THAT_OF_YOURS:
            yours = (each for each in self._targets() if each[0].target and each[0].target.group[0].yours)
            return next(yours, MAYBE_ANYTHING)
        if group == THAT_PLAYER_OR_PLANESWALKER:
            either = (
                each for each in self._targets() if each[0].target and is_player(each[0].target.group[:1])
            )
            return next(either, MAYBE_ANYTHING)
        if IT[0] not in group and THAT[0] not in group:
            return group
        meant = {IT[0]: self._it or MAYBE_ANYTHING, THAT[0]: self._that or MAYBE_ANYTHING}
        groups = [meant.get(each, (each,)) for each in group]
        return groups[0] if len(groups) == 1 else tuple(each for group in groups for each in group)

    def _mention(self, group: Group) -> None:
        if group in (ELSEWHERE, ANYTHING) or is_player(group):
            return
        self._it = group
        if group is not SELF:
            # "That" can't stand for a phrase that has a "that" of its own.
            self._that = MAYBE_ANYTHING if THAT[0] in parts(group) else group
