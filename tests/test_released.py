"""What programs, scripts and old buttons were written against. Add to these lists, and change nothing."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

from bot.answers.commands import COMMANDS
from bot.calculators.board.entry import Named
from bot.cli import app
from bot.found import Found
from bot.settings import Settings


def released(name):
    """Each line as its name, and the words in its brackets."""
    lines = (Path(__file__).parent / "released" / f"{name}.txt").read_text("utf-8").splitlines()
    parts = (line.removesuffix(")").partition("(") for line in lines if not line.startswith("#"))
    return [(name, words.replace(",", " ").split() if bracket else None) for name, bracket, words in parts]


@pytest.mark.parametrize(("name", "parameters"), released("python"))
def test_a_python_name_keeps_its_module_and_parameters(name, parameters):
    module, _, attribute = name.partition(":")
    thing = getattr(import_module(module), attribute)
    if parameters is not None:
        starred = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
        today = [each for each in inspect.signature(thing).parameters.values() if each.kind not in starred]
        assert [each.name for each in today[: len(parameters)]] == parameters
        assert [each.name for each in today[len(parameters) :] if each.default is each.empty] == []


def test_a_command_keeps_its_options_and_needs_no_new_one():
    for name, options in released("commands"):
        today = COMMANDS[name].options
        # The first may be typed without its name.
        assert set(options) <= set(today) and options[:1] == list(today)[: len(options[:1])], name
        assert {each.name for each in today.values() if each.required} <= set(options), name


def test_every_command_is_listed():
    assert not COMMANDS.keys() - dict(released("commands")), "Add it to tests/released/commands.txt."


def test_the_command_line_keeps_its_flags():
    commands = get_command(app).commands
    for name, flags in released("command-line"):
        assert set(flags) <= {flag for each in commands[name].params for flag in each.opts}, name


def test_a_setting_keeps_its_name():
    assert {name.lower() for name, _ in released("settings")} <= set(Settings.model_fields)


def test_the_deprecated_named_makes_and_matches_what_a_board_holds(sample):
    card = sample.names.exact("Memnite")
    with pytest.deprecated_call():
        assert Named("memnit", card, guessed=True) == Found(card, guessed=True, typed="memnit")
    assert isinstance(Found(card), Named)
