"""A final answer as it is written, with its citations checked before anyone sees them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from folkmoot.answers import visible
from folkmoot.answers.links import Rewriter
from folkmoot.runtime.context import RunContext
from folkmoot.runtime.references import Bibliography
from folkmoot.types.events import Answering, AskedAgain, Event, RoundStarted, Streamed


@contextmanager
def streamed_answer(context: RunContext, sources: Bibliography) -> Iterator[Callable[[str], None]]:
    """Within it, what members stream is also given as `Answering`. It yields a function to end on the whole answer."""
    emit, sent = context.emit, ""
    raw = shown = checked = ""
    rewriter = Rewriter(sources.checked)

    def advance(text: str) -> None:
        nonlocal sent
        if text and text != sent:
            is_more = text.startswith(sent)
            emit(Answering(text.removeprefix(sent) if is_more else text, restarts=not is_more))
            sent = text

    def watch(event: Event) -> None:
        nonlocal raw, shown, checked, rewriter
        emit(event)
        if isinstance(event, Streamed | AskedAgain | RoundStarted):
            raw = raw + event.text if isinstance(event, Streamed) else ""
            # Up to a space, so that half of a tag that opens its thoughts is not taken for text.
            whole = visible(raw[: max(raw.rfind(" "), raw.rfind("\n")) + 1])
            if not whole.startswith(shown):
                shown, checked, rewriter = "", "", Rewriter(sources.checked)
            checked, shown = checked + rewriter.add(whole.removeprefix(shown)), whole
            if not sent.startswith(checked.strip()):
                advance(checked.strip())

    context.emit = watch
    try:
        yield advance
    finally:
        context.emit = emit
