"""A member who answers several times, and votes for what it said most often."""

from dataclasses import replace
from typing import TYPE_CHECKING

from folkmoot.core.member import Member
from folkmoot.core.prompt import Prompt
from folkmoot.core.question import Question
from folkmoot.core.turn import Place, Turn, together
from folkmoot.models.chat import Usage
from folkmoot.tally import commonest, further_samples

if TYPE_CHECKING:
    from folkmoot.core.run import Run


async def sampled(
    run: "Run", member: Member, question: Question, prompt: Prompt, place: Place, among: int
) -> Turn | None:
    most = min(member.samples, len(question.recorded(member.spec.name))) if member.is_recorded else member.samples
    turns: list[Turn] = []
    answers: list[str | None] = []
    seconds = 0.0
    while more := further_samples(answers, most):
        places = [replace(place, path=f"{place.path}/sample-{n + 1}", sample=n) for n in range(len(turns), most)[:more]]
        wave = await together([run.ask(member, prompt, each, among * more - n) for n, each in enumerate(places)])
        turns += filter(None, wave)
        seconds += max((turn.seconds for turn in wave if turn), default=0.0)
        same = await run.equals(question, [turn.answer for turn in turns])
        answers = [turn.answer and same[turn.answer] for turn in turns]
        # Only its own wave decides, since what other members have met by now depends on timing.
        if not all(wave) or all(turn and turn.error for turn in wave):
            break
    if not turns:
        return None
    winner = commonest(answers)
    chosen = turns[answers.index(winner)] if winner else next((turn for turn in turns if not turn.error), turns[0])
    usage = sum((turn.usage for turn in turns), Usage())
    return replace(chosen, usage=usage, seconds=seconds, samples=(answers.count(winner), len(answers)))
