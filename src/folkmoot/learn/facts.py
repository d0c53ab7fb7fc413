"""Members read a text, and add what it states to the shared graph."""

import re
from collections.abc import Sequence
from functools import partial

from folkmoot.answers.novelty import substance
from folkmoot.core.member import Member
from folkmoot.core.prompt import Prompt, Quote, Say
from folkmoot.core.question import Document
from folkmoot.errors import InputError
from folkmoot.learn.scribe import Scribe
from folkmoot.memory.graph import name_key
from folkmoot.memory.notes import LONGEST_LABEL, Draft, Fact, id_from
from folkmoot.memory.passages import passages
from folkmoot.memory.times import moment
from folkmoot.models.chat import Line

LONGEST_READ = 1500  # characters in one call
MOST_CALLS = 4  # by one member for one question; the rest of a long text is left for later questions
MOST_FACTS = 20
EXTRACT = (
    'List the lasting facts that the text states, one on each line, as "subject | relation | object". '
    'If the text says since when one holds, add "| since DATE". If it states none, reply "none".'
)
EXAMPLE = (
    "Mira Holt has run the Tern ferry since May 2019. The ferry is painted red, and it leaves from Oban.",
    "Mira Holt | runs | Tern ferry | since May 2019\nTern ferry | is painted | red\nTern ferry | leaves from | Oban",
)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")


def extraction(text: str) -> Prompt:
    says = (
        Say("user", (EXTRACT, Quote(EXAMPLE[0], "The text"))),
        Say("assistant", (EXAMPLE[1],)),
        Say("user", (Quote(text, "The text"),)),
    )
    return Prompt(says, lambda reply, cut: reply.rpartition("\n")[0] if cut else reply, (Line("", form="facts"),))


def read_facts(reply: str, text: str) -> list[tuple[Fact, str]]:
    """Each with the words for since when it holds. A fact is dropped unless the text has its subject and object."""
    words, found = set(substance(text)), {}
    for line in reply.splitlines()[:200]:
        parts = [part.strip(' \t*`".') for part in _BULLET.sub("", line).strip().strip("|").split("|")]
        if len(parts) in (3, 4) and all(name_key(part) and len(part) <= LONGEST_LABEL for part in parts[:3]):
            subject, relation, thing, since = *parts[:3], "".join(parts[3:]).removeprefix("since").strip()
            is_stated = all(words.issuperset(substance(name)) and substance(name) for name in (subject, thing))
            if is_stated and name_key(subject) != name_key(thing):
                found[Fact(subject, relation, thing)] = since if words.issuperset(substance(since)) else ""
    return list(found.items())[:MOST_FACTS]


async def add_facts(
    scribe: Scribe, member: Member, documents: Sequence[Document], cites: tuple[int, ...] | None = None
) -> None:
    """From the parts of these that nobody has read yet. `cites` is given if they came with the question."""
    parts = {id_from("read", text): (each.name, text) for each in documents for text in _parts(each.text)}
    if not parts:
        return
    path = id_from("facts", member.name, *parts)

    def unread() -> list[str]:
        return [mark for mark in parts if not scribe.writer.bookmark(mark)][:MOST_CALLS]

    for mark in await scribe.memory.step(f"memory/{path}", unread, list[str]):
        source, text = parts[mark]
        if turn := await scribe.ask(member, extraction(text), f"{path}/{mark}"):
            told: dict[str, object] = {"author": member.known_as, "source": source, "thread": mark}
            told |= {"question": None} if cites is None else {"cites": cites}
            drafts = [_draft(scribe, fact, since, told) for fact, since in read_facts(turn.answer or "", text)]
            await scribe.memory.store(f"memory/{path}/{mark}/stored", drafts)
            await scribe.change(f"{path}/{mark}/read", partial(scribe.writer.move_bookmark, mark, 1))
            lines = [f"{d.fact.subject} | {d.fact.relation} | {d.fact.object}" for d in drafts if d.fact]
            scribe.tell(f"{path}/{mark}", f"{member.name} adds to the graph", lines)


def _parts(text: str) -> list[str]:
    return passages(" ".join(text.split()), LONGEST_READ)


def _draft(scribe: Scribe, fact: Fact, since: str, told: dict[str, object]) -> Draft:
    try:
        time = moment(since) if since else None
    except InputError:
        time = None
    return scribe.memory.draft(str(fact), "fact", fact=fact, time=time, layer="middle", **told)
