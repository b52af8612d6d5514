import json
import subprocess
import sys
from pathlib import Path

import pytest

JUDGECALL = str(Path(sys.executable).with_name("judgecall"))


def test_each_line_is_answered_by_one_json_line_before_the_next_is_sent():
    with subprocess.Popen([JUDGECALL, "chat", "--json"], stdin=-1, stdout=-1, stderr=-1) as chat:

        def say(line):
            chat.stdin.write(line)
            chat.stdin.flush()
            return json.loads(chat.stdout.readline())["replies"]

        (reply,) = say(b"\xef\xbb\xbf/card aradara express\r\n")
        assert list(reply) == ["status", "text", "cards", "rules", "rulings", "result", "verdict"]
        assert (reply["status"], reply["cards"], reply["result"]) == ("ok", ["Aradara Express"], None)
        assert say(b"\n") == say(b"not UTF-8: \xff\r and no lookup\n") == []
        assert len(say(b"[[Memnite]] [[702.122a]]\n")) == 2
        _, errors = chat.communicate()
    assert chat.returncode == 0 and b"sample" in errors


def test_what_one_chat_configures_holds_in_the_next(data):
    def chat(line):
        return subprocess.run([JUDGECALL, "chat"], input=line, capture_output=True, encoding="utf-8").stdout

    chat("/alias add alias:choo choo card:Aradara Express")
    assert chat("[[choo choo]]").startswith("Aradara Express {5}\n")


@pytest.mark.parametrize(("arguments", "status"), [(["chat", "--bogus"], 2), (["restore", "missing.db"], 1)])
def test_the_exit_status_tells_wrong_usage_from_failure(arguments, status):
    done = subprocess.run([JUDGECALL, *arguments], capture_output=True, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr
