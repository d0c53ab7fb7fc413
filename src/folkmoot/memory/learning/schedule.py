"""When a team with a memory learns what."""

from dataclasses import replace

from folkmoot.answers.text import sentences
from folkmoot.background import together
from folkmoot.memory.learning.core_notes import rewrite_core
from folkmoot.memory.learning.episodes import count_uses, note_episode
from folkmoot.memory.learning.facts import add_facts
from folkmoot.memory.learning.note_taker import NoteTaker, Sharing
from folkmoot.memory.learning.reflection import reflect
from folkmoot.memory.run_memory import RunMemory
from folkmoot.runtime.run import Run
from folkmoot.types.prompt import shorten
from folkmoot.types.question import Document
from folkmoot.types.verdict import Verdict, WarningCode, is_unfinished

MEMORY: WarningCode = "memory"
LONGEST_SAID = 2000  # characters of the user's words that a member takes notes from
FEWEST_WORDS = 4  # in what a person typed, below which it is only an answer or an order


async def before_question(run: Run, memory: RunMemory) -> None:
    """Members add what their documents state to the graph, in time for the others to be given it."""
    if "documents" in memory.learns:
        note_taker = NoteTaker(run, memory, 0)
        await together([add_facts(note_taker, member, run.context.private_to(member)) for member in note_taker.models])
        for warning in note_taker.warnings:
            run.warn(warning, "memory")


async def after_verdict(run: Run, memory: RunMemory, verdict: Verdict) -> Verdict:
    """The verdict stands whatever happens here; only its usage and warnings grow."""
    if verdict.status == "failed" or is_unfinished(verdict):
        return verdict
    note_taker, learns, calls = (
        NoteTaker(run, memory, run.context.next_round - 1),
        memory.learns,
        run.context.steps.usage.calls,
    )
    typed = [text for text in run.context.steering.values() if not text.startswith("@")]
    typed += [remark.text for remark in await run.context.remarks_before("memory/remarks") if remark.to is None]
    said = [text for text in typed if len(text.split()) >= FEWEST_WORDS]
    run.context.steps.keep("memory", Sharing(note_taker.may_share))
    await count_uses(note_taker, verdict)
    episode = await note_episode(note_taker, verdict, said) if "notes" in learns else ()
    told, models = "\n".join([run.question.text, *said]), note_taker.models
    work = [rewrite_core(note_taker, m, shorten(told, LONGEST_SAID), episode) for m in models if "core" in learns]
    if "facts" in learns and models:
        stated = Document(f"run {run.id}", " ".join(each for each in sentences(told) if not each.endswith("?")))
        work.append(
            add_facts(note_taker, models[0], [stated, *(d for d in run.question.documents if d.is_file)], episode)
        )
    await together(work)
    if "insights" in learns and models:
        await together(
            [reflect(note_taker, models[0], private=False), *(reflect(note_taker, m, private=True) for m in models)]
        )
    if run.limit_reached:
        note_taker.warnings.add("The run ended before its members had taken all their notes.")
    usage = run.finish(verdict).usage if run.context.steps.usage.calls > calls else verdict.usage
    codes = (*verdict.warning_codes, *(MEMORY for _ in note_taker.warnings))
    return replace(
        verdict, usage=usage, warnings=(*verdict.warnings, *sorted(note_taker.warnings)), warning_codes=codes
    )
