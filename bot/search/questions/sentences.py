"""Find the sentences of a post that ask. The others are story."""

import re

_SENTENCE = re.compile(r"(?:[^.?!\n]|\.(?=\w))+[.?!]*")
_AUXILIARY = r"(?:can|could|do|does|did|is|are|am|was|will|would|should|must)(?:n'?t)?"
_OPENS = re.compile(
    rf"(?:^|[,;:] )\W*(?:(?:so|but|and|or|like|also|now|then|basically) )*"
    rf"(?:{_AUXILIARY} \w|how |what |which |who |where |why |when (?:do|does|can|is) )"
    r"|\b(?:my question|wondering|want(?:ed)? to know|not sure (?:if|whether))\b",
    re.IGNORECASE,
)
# "Who is right?" asks about the sentence before it.
_FEWEST_WORDS = 7


def asking_part(text: str) -> str:
    """The sentences that ask, or else the last one."""
    sentences = [each.strip() for each in _SENTENCE.findall(text) if each.strip()]
    asks = [at for at, each in enumerate(sentences) if "?" in each or _OPENS.search(each)]
    kept = set(asks or range(len(sentences))[-1:])
    kept |= {at - 1 for at in kept if at and len(sentences[at].split()) < _FEWEST_WORDS}
    return " ".join(sentences[at] for at in sorted(kept))
