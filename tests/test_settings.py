import re
from pathlib import Path

import pytest

from bot.failure import Failure
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parent.parent / ".env.example"


def saved(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_env_file_is_read_however_it_was_saved(encoding, line_end, monkeypatch):
    monkeypatch.delenv("JUDGECALL_DATA_DIR")
    lines = ["JUDGECALL_TOKEN=abc.def", "", "# Zoë’s café", "JUDGECALL_DATA_DIR=/srv/Zoë’s bot", ""]
    settings = saved(line_end.join(lines), encoding)
    assert (settings.token.get_secret_value(), settings.data_dir) == ("abc.def", Path("/srv/Zoë’s bot"))


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=abc.def",
        "judgecall_token = abc.def  # mine",
        'export JUDGECALL_TOKEN="abc.def"',
        "JUDGECALL_TOKEN=“abc.def”",
        "JUDGECALL_TOKEN='Bot abc.def'",
        "JUDGECALL_TOKEN\u00a0=\u00a0abc.def\u00a0",
        "My bot’s settings\n\nJUDGECALL_TOKEN=abc.def",
        "JUDGECALL_TOKEN=abc.def\nDISCORD_TOKEN=other",
        "JUDGECALL_TOKEN=\nDISCORD_TOKEN=abc.def",
    ],
)
def test_token_is_read_as_people_type_it(text):
    assert saved(text).token.get_secret_value() == "abc.def"


@pytest.mark.parametrize("variable", ["JUDGECALL_TOKEN", "DISCORD_TOKEN"])
def test_environment_outranks_the_file(variable, monkeypatch):
    monkeypatch.setenv(variable, "from-environment")
    settings = saved("JUDGECALL_TOKEN=from-file\nJUDGECALL_OFFLINE=no\nJUDGECALL_LOG_LEVEL=DEBUG")
    assert settings.token.get_secret_value() == "from-environment"
    assert (settings.offline, settings.log_level) == (True, "debug")


@pytest.mark.parametrize(
    "line",
    [
        "JUDGECALL_TOKEN: s3cret",
        'JUDGECALL_TOKEN="s3cret',
        "set JUDGECALL_TOKEN=s3cret",
        "DISCORD_TOKEN=s3cret x",
    ],
)
def test_unreadable_token_is_named_and_not_shown(line):
    with pytest.raises(Failure, match="_TOKEN") as failure:
        saved(line)
    assert "s3cret" not in str(failure.value)


def test_misspelt_variable_is_pointed_out(caplog):
    saved("JUDGECALL_OFLINE=1")
    assert caplog.messages == [".env names JUDGECALL_OFLINE, which is not a setting. Check its spelling."]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OFFLINE", "maybe"),
        ("MONITOR_PORT", "70000"),
        ("SHARD_COUNT", "0"),
        ("SHARD_IDS", "first"),
        ("SCRYFALL_API", "api.example"),
        ("RULES_PAGE", "http://127.0.0.1:port/"),
        ("DISCORD_GATEWAY", "http://127.0.0.1/"),
        ("DOWNLOAD_TIMEOUT", "nan"),
        ("LOG_LEVEL", "loud"),
        ("DATA_DIR", "~nobody-here/data"),
    ],
)
def test_bad_value_is_named_with_its_variable(name, value, monkeypatch):
    monkeypatch.setenv(f"JUDGECALL_{name}", value)
    with pytest.raises(Failure, match=re.escape(f"JUDGECALL_{name} has a bad value (“{value}”): ")):
        load_settings()


def test_tilde_is_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("JUDGECALL_DATA_DIR", "~/bot")
    assert load_settings().data_dir == tmp_path / "bot"


@pytest.mark.parametrize(
    ("ids", "meant"), [("0,1", [0, 1]), ("3", [3]), ("[1, 0]", [0, 1]), ("2 3;", [2, 3])]
)
def test_shard_ids_are_a_plain_list(ids, meant, monkeypatch):
    monkeypatch.setenv("JUDGECALL_SHARD_IDS", ids)
    assert saved("JUDGECALL_SHARD_COUNT=4").shard_ids == meant


@pytest.mark.parametrize(("count", "reason"), [("", "needs JUDGECALL_SHARD_COUNT"), ("2", "from 0 to 1")])
def test_shard_ids_must_fit_the_count(count, reason):
    with pytest.raises(Failure, match=f"JUDGECALL_SHARD_IDS .*{reason}"):
        saved(f"JUDGECALL_SHARD_COUNT={count}\nJUDGECALL_SHARD_IDS=1,2")


def test_example_file_holds_a_good_value_for_every_setting():
    settings = saved(EXAMPLE.read_text().replace("#JUDGECALL", "JUDGECALL").replace("TOKEN=", "TOKEN=abc"))
    assert settings.model_fields_set == set(Settings.model_fields)


@pytest.mark.parametrize("typed", ["$HOME/jc", "${HOME}/jc", '"$HOME/jc"', "'$HOME/jc'", "~/jc"])
def test_the_data_directory_may_name_a_variable(typed, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("JUDGECALL_DATA_DIR", typed)
    assert load_settings().data_dir == tmp_path / "jc"
    monkeypatch.delenv("JUDGECALL_DATA_DIR")
    assert saved(f"JUDGECALL_DATA_DIR={typed}").data_dir == tmp_path / "jc"


@pytest.mark.parametrize("typed", ["$NOT_SET/jc", "${NOT_SET}/jc"])
def test_a_variable_that_is_not_set_is_named_unless_a_folder_has_that_name(typed, monkeypatch):
    monkeypatch.delenv("JUDGECALL_DATA_DIR")
    with pytest.raises(Failure, match="NOT_SET is not set"):
        saved(f"JUDGECALL_DATA_DIR={typed}")
    Path("$NOT_SET/jc").mkdir(parents=True)
    assert load_settings().data_dir == Path("$NOT_SET/jc").absolute()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\new\table"', r"C:\new\table"),
        (r'"C:\\new\\table"  # escaped', r"C:\new\table"),
        (r"'C:\bots\'", "C:\\bots\\"),
        (r'"\\nas\a b\files"', r"\\nas\a b\files"),
        (r"C:\new\table", r"C:\new\table"),
    ],
)
def test_a_windows_path_keeps_its_backslashes(typed, meant, monkeypatch):
    monkeypatch.delenv("JUDGECALL_DATA_DIR")
    assert saved(f"JUDGECALL_DATA_DIR={typed}\nJUDGECALL_TOKEN=abc").data_dir == Path(meant).absolute()


def test_a_bad_database_address_is_not_repeated():
    with pytest.raises(Failure, match="should start with postgresql://") as failure:
        saved("JUDGECALL_DATABASE_URL=mysql://judge:s3cret@host/db")
    assert "s3cret" not in str(failure.value)
