"""Text files, however they were saved."""

from pathlib import Path

from bot.failure import Failure


def read_text(path: Path) -> str:
    return decoded(path.read_bytes(), path.name)


def decoded(data: bytes, name: str) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Failure(f"{name} is not a text file.", "Save it as UTF-8 text and try again.")
    return text


def read_lines(path: Path) -> list[str]:
    """The file's lines, with single spaces between their words."""
    return [" ".join(line.split()) for line in read_text(path).splitlines()]
