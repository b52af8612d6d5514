import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from bot.answers.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def block(page, language):
    return PAGES[ROOT / page].partition(f"```{language}\n")[2].partition("```")[0]


async def test_the_readme_opens_with_an_answer_that_the_bot_gives(chat):
    question, answer = block("README.md", "console").splitlines()
    reply = await chat(question.removeprefix("> "))
    assert reply.title == answer and reply.verdict == "no"


def run(program, data, typed=""):
    environment = os.environ | {"JUDGECALL_DATA_DIR": str(data)}
    return subprocess.check_output([sys.executable, "-c", program], env=environment, input=typed, text=True)


def test_the_program_in_the_docs_prints_what_they_say(data):
    printed = run(block("docs/scripting.md", "python"), data).strip()
    assert f"That prints `{printed}`" in PAGES[ROOT / "docs/scripting.md"]


def test_the_command_in_the_docs_answers(data):
    program = dedent(block("docs/architecture.md", "python")) + "\nfrom bot.cli import app\napp(['chat'])"
    assert run(program, data, "[[rarity: aradara express]]\n").startswith("Aradara Express: common\n")


async def test_everything_that_the_readme_says_to_type_works_on_the_sample(chat):
    lines = PAGES[ROOT / "README.md"].partition("## Things to type")[2].split("```")[1].split("\n")
    statuses = {line: {reply.status for reply in await chat.all(line)} for line in lines if line}
    assert len(statuses) > 10 and statuses == {line: {"ok"} for line in statuses}


def test_every_command_is_in_the_manual():
    manual = PAGES[ROOT / "docs/players.md"] + PAGES[ROOT / "docs/moderators.md"]
    missing = [name for name in COMMANDS if not re.search(rf"/{name.split()[0]}\b", manual)]
    assert not missing, "Add it to docs/players.md or docs/moderators.md."


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_docs_link_only_to_files_and_headings_that_exist():
    links = [
        ((page.parent / file).resolve() if file else page, anchor)
        for page, text in PAGES.items()
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text)
    ]
    assert links and [file for file, _ in links if not file.exists()] == []
    assert [(file, anchor) for file, anchor in links if anchor and anchor not in anchors(PAGES[file])] == []


def test_the_paths_that_the_docs_name_exist():
    paths = re.findall(r"`((?:bot|cogs|data|tests|benchmarks)/[\w/.*-]*?)/?`", "\n".join(PAGES.values()))
    assert paths and [path for path in paths if not any(ROOT.glob(path))] == []
