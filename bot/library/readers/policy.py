"""The tournament documents, as Wizards publishes them in PDF."""

import re
from collections.abc import Iterator
from pathlib import Path

from bot.failure import Failure
from bot.library.readers.blocks import BULLET, CELL, Block, read_text_blocks
from bot.policy import TITLES, ParagraphKind, Policy, Section

_PENALTY = "No Penalty|None|Warning|Game Loss|Match Loss|Disqualification"
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})?)\.? (\D.{1,110})")
_APPENDIX = re.compile(r"Appendix ([A-Z]) ?[—–:-] ?(.{2,110})", re.IGNORECASE)
_WITH_PENALTY = re.compile(rf"(.+[—–-].+?)(?: \|)? (?:Penalty:? )?({_PENALTY})")
_ONLY_PENALTY = re.compile(rf"(?:Penalty:? (?:\| )?)?({_PENALTY})")
# Some subheadings are not bold, and show only in being a few words with no full stop.
_SUBHEADING = re.compile(r"Examples?:|[A-Z][A-Za-z’' /-]{2,45}|[A-Z][a-z]+ \d{1,2}, \d{4}")
_DATED = re.compile(r"(?:Effective|Updated):? (\w+ \d{1,2}, \d{4})$")
_FURNITURE = re.compile(r"(?:table of )?contents$|All trademarks are|©", re.IGNORECASE)
_SMALL_WORD = re.compile(r"(?<= )(?:A|An|And|For|From|In|Of|Or|The|This|To)\b")


def read_policy(path: Path, name: str) -> Policy:
    """Read "MTR", "IPG" or "JAR" from its PDF, or from text as in the sample. Raises `Failure`."""
    blocks = read_text_blocks(path) if path.suffix.lower() == ".txt" else _pdf_blocks(path)
    sections = tuple(_sections(blocks, numbered=name != "JAR"))
    if sum(bool(each.paragraphs and (each.number or name == "JAR")) for each in sections) < 2:
        raise Failure(f"{path.name} is not the {TITLES[name]}: it has no sections.", "Download it again.")
    dates = (dated[1] for block in blocks[:10] if (dated := _DATED.search(block.text)))
    return Policy(name, next(dates, ""), sections)


def _pdf_blocks(path: Path) -> list[Block]:
    from bot.library.readers.pdf import read_blocks

    # pypdf would salvage the pages that a cut-off file still has.
    if b"%%EOF" not in path.read_bytes()[-1024:]:
        raise Failure(f"{path.name} is not a whole PDF.", "Download it again.")
    try:
        return read_blocks(path)
    except Exception as error:
        raise Failure(f"{path.name} is a damaged PDF: {error}", "Download it again.") from error


def _sections(blocks: list[Block], numbered: bool) -> Iterator[Section]:
    section = Section("", "Introduction")
    # The first block is the document's title.
    for block in blocks[1:]:
        if _FURNITURE.match(block.text) or (_DATED.match(block.text) and not section.number):
            continue
        if started := _numbered_heading(block, section.number) if numbered else _plain_heading(block):
            if section.number or section.paragraphs:
                yield section
            section = started
        elif block.text.lower() != "introduction":
            _add(section, block)
    yield section


def _plain_heading(block: Block) -> Section | None:
    return Section("", _title(block.text)) if block.large else None


def _numbered_heading(block: Block, current: str) -> Section | None:
    stands_out = block.bold or block.large
    if appendix := _APPENDIX.fullmatch(block.text):
        return Section(f"Appendix {appendix[1].upper()}", _title(appendix[2])) if stands_out else None
    heading = _NUMBERED.fullmatch(block.text)
    if not heading or current.startswith("Appendix") or _order(heading[1]) <= _order(current):
        return None
    # "3." may as well number a list, and "3.4" start a sentence.
    if not stands_out and ("." not in heading[1] or block.text.endswith(".")):
        return None
    title = heading[2].removeprefix("| ")
    infraction = _WITH_PENALTY.fullmatch(title)
    title, penalty = infraction.groups() if infraction else (title, "")
    return Section(heading[1], _title(title), penalty)


def _order(number: str) -> list[int]:
    return [int(part) for part in number.split(".") if part]


def _title(text: str) -> str:
    return _SMALL_WORD.sub(lambda word: word[0].lower(), text.title()) if text.isupper() else text


def _add(section: Section, block: Block) -> None:
    text = block.text
    penalty = _ONLY_PENALTY.fullmatch(text)
    announced = section.paragraphs[-1:] == [(ParagraphKind.HEADING, "Penalty")]
    if penalty and "—" in section.title and (announced or not section.paragraphs):
        section.penalty = penalty[1]
        del section.paragraphs[-1:]
    elif bullet := BULLET.match(text):
        section.paragraphs.append((ParagraphKind.ITEM, text[bullet.end() :]))
    elif _SUBHEADING.fullmatch(text) or (block.bold and CELL not in text and not text.endswith((".", ":"))):
        section.paragraphs.append((ParagraphKind.HEADING, _title(text).removesuffix(":")))
    else:
        section.paragraphs.append((ParagraphKind.ITEM if CELL in text else ParagraphKind.TEXT, text))
