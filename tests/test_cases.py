"""The acceptance cases that come with the full data, through the real `judgecall chat --json`."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

JUDGECALL = str(Path(sys.executable).with_name("judgecall"))
BOARDS = sorted((Path(__file__).parents[1] / "benchmarks" / "boards").glob("*.jsonl"))


@pytest.fixture
def score(full_data, full_library_file, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "library.db").symlink_to(full_library_file)

    def run(cases):
        scorer = [sys.executable, full_data / "score.py", "--misses", "--bot", JUDGECALL]
        done = subprocess.run([*scorer, cases], capture_output=True, text=True)
        assert done.stdout, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(
    ("cases", "targets"),
    [
        ("chat", {"": 1}),
        ("reports", {"": 1}),
        ("calculators", {"": 1}),
        ("verdicts", {"": 1}),
        ("boards", {"": 1}),
        ("decks", {"": 1}),
        ("lookups", {"": 1}),
        ("languages", {"": 0.97}),
        ("names", {"": 0.9}),
        ("answers", {"versus ": 0.85, "commander ": 0.9, "figure ": 0.8, "tournament ": 0.8, "trap ": 1}),
        ("posts", {"post-cards ": 0.9, "post-five ": 0.65}),
        ("questions", {"rules ": 0.75, "ruling ": 0.85, "off-topic ": 0.8}),
    ],
)
def test_the_cases_meet_their_targets(score, full_data, cases, targets):
    report = score(full_data / "cases" / f"{cases}.jsonl")
    for kind, target in targets.items():
        right, asked = re.search(rf"{kind}(\d+)/(\d+)", report.splitlines()[-1]).groups()
        assert int(right) / int(asked) >= target, report


@pytest.mark.parametrize("boards", BOARDS, ids=lambda path: path.stem)
def test_no_labelled_board_is_wrong_without_a_warning(score, boards):
    report = score(boards)
    assert report.endswith("wrong with no warning: 0\n"), report
