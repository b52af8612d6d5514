"""Questions that a table in a tournament document answers."""

import re

from bot.answers.context import Context
from bot.answers.reply import Action, Call, Line, Reply, Style
from bot.text import without_thousands_commas

_ROUNDS = re.compile(
    r"\bhow many (?:\w+ )?rounds\b|\b(?:number of|#) (?:swiss )?rounds\b|\brounds (?:of swiss|for)\b", re.I
)
_PLAYERS = re.compile(
    r"\b(\d{1,6})[ -]?(?:players?|people|ppl|persons?|man|entrants|participants|teams|of us|signed up|"
    r"showed up|registered|sign ?ups)\b",
    re.I,
)
_OTHER_NUMBERS = re.compile(r"(?<!top )(?<!top)\b\d+\b|\bbyes?\b|\bcommander\b|\bpods?\b", re.I)
_ROW = re.compile(r"(\d+)(?:[-–](\d+)|(\+))?[^|]* \| ([^|]+) \| (.+)")


def rounds(context: Context, question: str) -> Reply | None:
    question = without_thousands_commas(question)
    players, policy = _PLAYERS.search(question), context.library.documents.policies.get("MTR")
    if not (players and policy and _ROUNDS.search(question)) or len(_OTHER_NUMBERS.findall(question)) > 1:
        return None
    count = int(players[1])
    for section in (each for each in policy.sections if "number of rounds" in each.title.lower()):
        for row in filter(None, (_ROW.fullmatch(text) for _, text in section.paragraphs)):
            if int(row[1]) <= count and (row[3] or count <= int(row[2] or row[1])):
                plain, name = row[4].isdigit(), f"MTR {section.number}"
                said = (
                    f"{row[4]} rounds of Swiss, then {row[5]}"
                    if plain
                    else re.sub(r"\b(\d+) \(", r"\1 rounds (", row[4])
                )
                return Reply(
                    f"For {count:,} players: {said}",
                    (Line(row[0], name), Line(f"Read from the table “{section.title}”.", style=Style.ASIDE)),
                    source=f"MTR, effective {policy.effective or 'undated'}",
                    rules=(name,),
                    result={"players": count, "rounds": int(row[4]) if plain else None},
                    buttons=(Action(name, Call("mtr", {"query": section.number})),),
                )
    return None
