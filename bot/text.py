"""Text as people type it, made comparable; and figures put into words."""

import re
from collections.abc import Sequence

from anyascii import anyascii

_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")
_WORD = re.compile(r"[a-z0-9]+")
# After a size, as in "2/2,100 Servos", the comma is a list's unless a zero follows it.
_THOUSANDS = re.compile(
    r"(?<![0-9/])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|(?<=/)[0-9]{1,3}(?:,0[0-9]{2})+(?![0-9])"
)


def straighten(text: str) -> str:
    """Turn a phone's curly quotes into straight ones."""
    return text.translate(_QUOTES)


def fold(text: str) -> str:
    """Lower-case ASCII words, one space apart: "Lim-Dûl’s Vault" becomes "lim duls vault"."""
    return " ".join(_WORD.findall(anyascii(text).lower().replace("'", "")))


def without_thousands_commas(text: str) -> str:
    """ "1,000" is a thousand, and not two numbers."""
    return _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def quoted(typed: str) -> str:
    """What a user typed, fit to be repeated in a reply."""
    return f"“{shorten(' '.join(typed.split()), 80)}”"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def with_article(noun: str) -> str:
    return f"an {noun}" if re.match(r"[aeiouAEIO8]|1[18]\b", noun) else f"a {noun}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)
