import os
import pty
import select
import time

import pytest
from rich.console import Console

from folkmoot.render.terminal_markdown import for_terminal
from tests.serving import PATIENCE
from tests.support.replies import well_formed


@pytest.fixture
def chat(server, folkmoot):
    server.script = well_formed(Summary="They talked.")
    return lambda *lines: folkmoot("chat", *server.flags("a", "b"), stdin="".join(f"{line}\n" for line in lines))


def test_commands_call_no_model(chat, server):
    chat("Should we move?")
    calls = len(server.seen)
    told = chat("/help", "Should we move?", "/HELP", "/who", "/cost", "/hepl", "help", "/quit", "never read").err
    assert len(server.seen) == 2 * calls
    assert all(
        text in told for text in ("/multi", f"Used: {calls} calls", 'did you mean "/help"', "not put to the panel")
    )


def test_the_panel_remembers_what_the_user_said_up_to_the_brief(chat, server):
    assert chat("Should we move?", "/multi", "Our budget is", "40,000 euros.", "/send", "1", "/end").status == 0
    speaking = [seen for seen in server.seen if "You are on that panel" in seen.prompt]
    assert all("Our budget is\n40,000 euros." in seen.prompt for seen in (*speaking, server.seen[-1]))


def test_at_a_terminal_lines_are_edited_and_recalled_and_markdown_is_rendered(server, spawn):
    usual = well_formed()
    server.script = lambda seen: "It is **bold** enough." if "three sentences" in seen.prompt else usual(seen)
    ours, theirs = pty.openpty()
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    spawn(
        "chat",
        "Should we move?",
        *server.flags("a", "b"),
        **ends,
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )
    shown = b""

    def type_at_prompt(keys):
        nonlocal shown
        start, end = len(shown), time.monotonic() + PATIENCE
        while b"you>" not in shown[start:].partition(b'say "end"')[2]:
            assert time.monotonic() < end, shown
            shown += os.read(ours, 65536) if select.select([ours], [], [], 0.1)[0] else b""
        os.write(ours, keys)

    type_at_prompt(b"about rent?\x01What \r")  # Ctrl-A goes to the start of the line
    type_at_prompt(b"\x1b[A\x7f and rates?\r")  # the up arrow, and a backspace
    type_at_prompt(b"\x04")
    assert "- What about rent?\n- What about rent and rates?" in server.seen[-1].prompt
    assert b"\x1b[1mbold" in shown


@pytest.mark.parametrize("text", ["2*3*4", "List<int> and __init__", "\\(x\\)", "&#27;[2J", "https://a.example/x"])
def test_rendering_hides_nothing_and_sends_no_command(text):
    console = Console(width=100, force_terminal=False)
    with console.capture() as shown:
        console.print(for_terminal(f"**Note:** {text}, \x1b[2J [see]({text})"))
    assert (f"Note: {text}," in shown.get(), "\x1b" in shown.get()) == (True, False)


def test_a_command_is_known_by_its_first_word_and_leaving_at_the_opening_is_no_error(chat, server):
    left = chat("help", "/help me", "/cost?", "/quit")
    assert (left.status, left.err.count("Show this."), "Used: no calls" in left.err, server.seen) == (0, 2, True, [])


def test_several_lines_are_not_sent_if_the_input_ends_first(chat, server):
    assert ("Nothing was sent" in chat("/multi", "Should we").err, server.seen) == (True, [])
