"""Regular expressions, through RE2, whose time grows only in step with the text."""

import re
import time
from collections.abc import Generator
from typing import Any

import re2

from bot.search.query.columns import Mask
from bot.search.query.facts import plain
from bot.search.query.syntax import BadQuery, SearchTerm
from bot.search.query.values import Search

# In step, but a pattern with very many states is still a hundred times slower than most.
MOST_SECONDS = 0.25
_LARGEST_PROGRAM = 2000
_TEXTS_IN_A_STEP = 200

_FACTS = {
    "name": "plain_name",
    "t": "type",
    "o": "text",
    "fo": "full_text",
    "ft": "flavor",
    "m": "plain_cost",
}
# Scryfall's own escapes, the longest first.
_SHORTHANDS = {
    r"\smh": r"\{[wubrgc2]/[wubrg](?:/p)?\}",
    r"\smp": r"\{[wubrgc/]+/p\}",
    r"\smm": r"-[\dx]+/-[\dx]+",
    r"\spp": r"\+[\dx]+/\+[\dx]+",
    r"\spt": r"[\dx*]+/[\dx*]+",
    r"\sm": r"\{(?:\d+|[wubrgcsxyz2](?:/[wubrgp])*)\}",
    r"\sc": r"\{(?:[2c]/)?[wubrg](?:/[wubrgp])*\}",
    r"\ss": r"\{[^}]+\}",
}
_PIECE = re.compile(rf"{'|'.join(map(re.escape, _SHORTHANDS))}|\\.|[^\0-\x7f]")


def pattern_steps(search: Search, key: str, term: SearchTerm) -> Generator[None, None, Mask]:
    """None after every few texts, where other work may come between."""
    if key not in _FACTS or term.operator not in (":", "="):
        raise BadQuery(
            f"{term.key}{term.operator} takes no regular expression.", "name:, t:, o:, fo:, ft: and m: do."
        )
    fact = _FACTS[key] + ("_with_tildes" if key in ("o", "fo") and "~" in term.value else "")
    column, pattern, verdicts = search.columns[fact], _compiled(term), list[bool]()
    for start in range(0, len(column.values), _TEXTS_IN_A_STEP):
        began = time.thread_time()
        verdicts += (
            bool(pattern.search(text.encode())) for text in column.values[start : start + _TEXTS_IN_A_STEP]
        )
        search.pattern_seconds += time.thread_time() - began
        if search.pattern_seconds > MOST_SECONDS:
            raise BadQuery(
                "Its regular expressions take too long to search for.",
                "Use fewer, or repeats that are shorter.",
            )
        yield None
    return column.spread(verdicts)


def _compiled(term: SearchTerm) -> Any:
    def rewritten(piece: re.Match[str]) -> str:
        if piece[0] in _SHORTHANDS:
            return f"(?:{_SHORTHANDS[piece[0]]})"
        return piece[0] if piece[0].isascii() else re.escape(plain(piece[0][-1]))

    if re.search(r"\(\?<?[=!]|\\[1-9]|\\smr", term.value):
        raise BadQuery(
            f"{term} looks ahead or back, which I can't.", "A second term, perhaps after a minus, may do."
        )
    options = re2.Options()
    options.case_sensitive, options.never_capture, options.log_errors = False, True, False
    options.max_mem = 1 << 20
    try:
        pattern = re2.compile(f"(?m){_PIECE.sub(rewritten, term.value)}".encode(), options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace").partition(":")[0]
        raise BadQuery(f"{term} is not a regular expression that I can read: {cause}.") from None
    finally:
        # Each that it keeps may hold a megabyte.
        re2.purge()
    if pattern.programsize > _LARGEST_PROGRAM:
        raise BadQuery(f"{term} is too large a regular expression.", "Make its repeats shorter.")
    return pattern
