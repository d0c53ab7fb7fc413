"""Reading a person's words at a terminal: line editing, history, completion, and commands that cost nothing."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from folkmoot.cli.output import tell
from folkmoot.errors import suggestion
from folkmoot.render.terminal import inert

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

    from folkmoot.types.verdict import Failure, Verdict, WaitingFor

COMMANDS = {
    "/help": "Show this.",
    "/who": "List the members.",
    "/cost": "Show what the run has used.",
    "/multi": "Type several lines, and end with a line that says /send. Ctrl-D cancels them.",
    "/retry": "Ask again the members who were out of reach.",
    "/end": "End a panel's discussion, and have its brief written.",
    "/quit": "Leave with no further call. The run can be resumed. So does Ctrl-D.",
}
KEYS = (
    "The arrows go through what you typed, Tab completes, and Alt-Enter starts a new line. None of that calls a model."
)
COMMAND = re.compile(r"(?P<name>/\w*|!multi)[?!.,:]*(?:\s+(?P<rest>.*))?", re.S)
HELP = re.compile(r"help[?!.]*|\?", re.I)  # as an opening line; later it could be someone's answer


class Retry:
    """The person wants the calls that failed made again."""


class LineEditor:
    """Its history lasts as long as it does, and is never stored."""

    def __init__(self) -> None:
        self._session: PromptSession[str] | None = None

    def reply(
        self,
        awaited: "WaitingFor",
        so_far: "Verdict | None" = None,
        seats: Sequence[str] = (),
        outages: "Sequence[Failure]" = (),
    ) -> str | Retry | None:
        """Words that are not blank, or `None` if the person leaves or the input has ended."""
        from folkmoot.models.chat import usage_text

        tell(f"\n{awaited.prompt}")
        if outages:
            tell(f"Out of reach: {', '.join(dict.fromkeys(each.member for each in outages))}. /retry asks again.")
        words = [*COMMANDS, *(f"@{name}" for name in seats if awaited.kind == "steering")]
        while (line := self._line(f"{inert(awaited.member)}> ", words)) is not None:
            said = line.strip()
            command = COMMAND.fullmatch("/help" if so_far is None and HELP.fullmatch(said) else said)
            match command["name"].lower() if command else None:
                case None if said:
                    return said
                case "/quit" | "/exit":
                    return None
                case "/retry" if outages:
                    return Retry()
                case "/retry":
                    tell("Nobody is out of reach.")
                case "/end" if awaited.kind == "steering":
                    return "end"
                case "/end":
                    tell("There is no discussion to end; /quit leaves.")
                case "/help" | "/":
                    tell("\n".join([*(f"  {name:8}{meaning}" for name, meaning in COMMANDS.items()), KEYS]))
                case "/who":
                    tell(", ".join(seats) or "Nobody has been seated yet.")
                case "/cost":
                    tell(f"Used: {usage_text(so_far.usage) if so_far else 'no calls'}")
                case "/multi" | "!multi" if command and (several := self._several_lines(command["rest"] or "")):
                    return several
                case str(unknown) if unknown not in ("/multi", "!multi"):
                    tell(f"There is no command {unknown[:50]}; {suggestion(unknown, COMMANDS)}")
        return None

    def _several_lines(self, first: str) -> str:
        """Nothing, if the input ends before they are sent."""
        lines = [first]
        while (line := self._line("... ", ())) is not None:
            if line.strip() in ("/send", "!end"):
                return "\n".join(lines).strip()
            lines.append(line)
        tell("Nothing was sent.")
        return ""

    def _line(self, prompt: str, words: Sequence[str]) -> str | None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            print(prompt, end="", file=sys.stderr, flush=True)
            line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
            if not (line and sys.stdin.isatty()):
                tell(line.strip())
            return line.rstrip("\r\n") if line else None
        from prompt_toolkit.completion import WordCompleter

        self._session = self._session or _session()
        try:
            return self._session.prompt(prompt, completer=WordCompleter(list(words), ignore_case=True, sentence=True))
        except EOFError:
            return None


def _session() -> "PromptSession[str]":
    from prompt_toolkit import PromptSession
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.output import create_output

    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    return PromptSession(key_bindings=keys, complete_while_typing=False, output=create_output(sys.stderr))
