"""A channel, role or member picked in Discord reaches a command as text: its name, then its id."""

import re

_PICKED = re.compile(r"(.*) \((\d{1,19})\)", re.DOTALL)


def picked(name: str, id: int) -> str:
    return f"{name} ({id})"


def name_and_id(text: str) -> tuple[str, int | None]:
    """In the terminal there is only a name."""
    found = _PICKED.fullmatch(text)
    return (found[1], int(found[2])) if found and int(found[2]) < 2**63 else (text, None)
