"""Accuracy on new questions before and after feedback on others has filled a commons of cases, live.

python -m bench.commons FOLDER [--questions N] [--taught N]

FOLDER holds questions/banking77.jsonl.gz. Training rows get feedback, and the default team's best member then answers
test rows, without the commons and with it, frozen. A case holds only the question and its right answer, so the runs
that get the feedback are those of the member "examples", which takes no call.
"""

import itertools
from pathlib import Path

from bench import arms, default_team
from folkmoot import Member, MemorySettings, Team
from folkmoot.fitting.feedback import take_feedback
from folkmoot.memory.reader import names_of_spaces


def main():
    parser = arms.parser_for(__doc__, 100)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--taught", type=int, default=300, help="how many questions get feedback")
    given = parser.parse_args()
    memory, best = MemorySettings(f"commons-{given.taught}", learn=["lessons"]), Team().members[:1]
    taught = Team([Member("examples", "examples")], memory=memory)
    teams = {"Before": Team(best), "After": Team(best, memory=memory)}

    async def teach(job, item):
        await take_feedback((await arms.asked(job, taught, item[0])).run_id, item[1])

    async def test(job, item):
        verdicts = [await arms.asked(job, team, item[0]) for team in teams.values()]
        return [(verdict.answer == item[1], verdict.usage) for verdict in verdicts]

    def rows(count, for_tuning):
        return list(itertools.islice(default_team.banking77(given.folder, for_tuning), count))

    if memory.space not in names_of_spaces():
        arms.each(rows(given.taught, True), teach, [taught], 1, learns=True)
    before, after = zip(*arms.each(rows(given.questions, False), test, [*teams.values()], 1), strict=True)
    arms.row("Before", *zip(*before, strict=True))
    arms.row("After", *zip(*after, strict=True), [right for right, _ in before])


if __name__ == "__main__":
    main()
