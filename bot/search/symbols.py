"""From a symbol, such as {T}, to the rule that says what it means."""

import re

from bot.library.rules import Rules
from bot.rules import Rule

_SECTION = "Numbers and Symbols"
# Symbols that the rules explain by their kind, with words of the rule that does.
_KINDS = {
    r"[1-9]\d*": "numerical symbols (such as",
    "[XYZ]": "letter x as a placeholder",
    r".+/P": "phyrexian mana symbols are colored",
    r"[WUBRGC2]/[WUBRG]": "a hybrid mana symbol is also",
    "[WUBRG]": "primary colored mana symbols",
}


def rules_for_symbol(rules: Rules, typed: str) -> list[Rule]:
    symbol = re.fullmatch(r"\{([\w/]{1,7})\}", typed.upper().replace(" ", ""))
    section = next((title for title in rules.titles() if title.text == _SECTION), None) if symbol else None
    if not (symbol and section):
        return []
    if words := next((words for kind, words in _KINDS.items() if re.fullmatch(kind, symbol[1])), None):
        return [rule] if (rule := rules.containing(words)) else []
    named = re.compile(rf"symbol (?:is )?{re.escape(symbol[0])}")
    # A rule that lists all the symbols comes before the one on each.
    return [rule for rule in rules.under(section.number) if named.search(rule.text.partition(". ")[0])][-1:]
