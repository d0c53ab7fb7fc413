"""The command on a terminal."""

import os
import re
import threading
from contextlib import suppress

import pytest

from tests.model_server import Say

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
STYLE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@pytest.fixture
def on_terminal(spawn):
    def run(*arguments, watch=lambda screen: None):
        ours, theirs = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100", "LINES": "30", "PYTHONUTF8": "1"}
        spawn(*arguments, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        drawn = b""
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):  # Linux ends it with an error
            while more := terminal.read(65536):
                drawn += more
                watch(drawn.decode(errors="replace"))
        return drawn.decode()

    return run


def test_members_stand_side_by_side_and_are_seen_before_their_replies_end(server, on_terminal):
    seen_early, waits = threading.Event(), []
    server.script = lambda seen: Say(f"Reason-{seen.model}\nAnswer: 4", pause=lambda: waits.append(seen_early.wait(60)))

    def watch(screen):
        if re.search(r"Reason-a.*Reason-b.*Reason-c", screen):
            seen_early.set()

    screen = STYLE.sub("", on_terminal("ask", "What is 2 + 2?", *server.flags(*"abc"), watch=watch))
    assert waits == [True] * 3
    assert re.search(r"Answer +4 *\r?\nAgreement +100%", screen)


def test_questions_and_replies_stay_text(server, on_terminal):
    server.script = lambda _: "[red]Hello[/red] :smile: \x1b]0;owned\x07 \x1b[2J\nAnswer: 4"
    screen = on_terminal("ask", 'What is [/bold] {"a": 1} <script> 2 + 2?', *server.flags("a"), "--kind", "number")
    assert all(text in STYLE.sub("", screen) for text in ('[/bold] {"a": 1} <script>', "[red]Hello[/red] :smile:"))
    assert not any(code in screen for code in ("\x1b]", "\x07", "\x1b[2J"))
