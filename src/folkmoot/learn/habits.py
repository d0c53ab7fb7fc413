"""When a team with a memory learns what."""

from dataclasses import replace

from folkmoot.answers.markup import sentences
from folkmoot.core.prompt import shorten
from folkmoot.core.question import Document
from folkmoot.core.run import Run
from folkmoot.core.turn import together
from folkmoot.core.verdict import Verdict, is_unfinished
from folkmoot.learn.core_notes import rewrite_core
from folkmoot.learn.episodes import count_uses, note_episode
from folkmoot.learn.facts import add_facts
from folkmoot.learn.lessons import lesson_of_debate
from folkmoot.learn.reflection import reflect
from folkmoot.learn.scribe import Scribe, Sharing

LONGEST_SAID = 2000  # characters of the user's words that a member takes notes from
FEWEST_WORDS = 4  # in what a person typed, below which it is only an answer or an order


async def before_question(run: Run) -> None:
    """Members add what their documents state to the graph, in time for the others to be given it."""
    if "documents" in run.recollection.learns:
        scribe = Scribe(run, 0)
        await together([add_facts(scribe, member, run.private_to(member)) for member in scribe.models])
        for warning in scribe.warnings:
            run.warn(warning)


async def after_verdict(run: Run, verdict: Verdict) -> Verdict:
    """The verdict stands whatever happens here; only its usage and warnings grow."""
    if verdict.status == "failed" or is_unfinished(verdict):
        return verdict
    scribe, learns, calls = Scribe(run, run.next_round - 1), run.recollection.learns, run.usage.calls
    typed = [text for path, text in run.words.items() if "/steer/" in path and not text.startswith("@")]
    typed += [remark.text for remark in await run.remarks_before("memory/remarks") if remark.to is None]
    said = [text for text in typed if len(text.split()) >= FEWEST_WORDS]
    run.keep("memory", Sharing(scribe.may_share))
    await count_uses(scribe, verdict)
    episode = await note_episode(scribe, verdict, said) if "notes" in learns else ()
    told, models = "\n".join([run.question.text, *said]), scribe.models
    work = [rewrite_core(scribe, m, shorten(told, LONGEST_SAID), episode) for m in models if "core" in learns]
    if "facts" in learns and models:
        stated = Document(f"run {run.id}", " ".join(each for each in sentences(told) if not each.endswith("?")))
        work.append(add_facts(scribe, models[0], [stated, *(d for d in run.question.documents if d.is_file)], episode))
    await together([*work, *([lesson_of_debate(scribe, verdict)] if "lessons" in learns else [])])
    if "insights" in learns and models:
        await together([reflect(scribe, models[0], private=False), *(reflect(scribe, m, private=True) for m in models)])
    if run.limit_reached:
        scribe.warnings.add("The run ended before its members had taken all their notes.")
    usage = run.sealed(verdict).usage if run.usage.calls > calls else verdict.usage
    return replace(verdict, usage=usage, warnings=(*verdict.warnings, *sorted(scribe.warnings)))
