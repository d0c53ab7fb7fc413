"""The guard "facts" on made-up hidden profiles, live on the default team.

python -m bench.guards [--questions N]
"""

from dataclasses import replace

import numpy as np

from bench import arms, hidden_profiles
from folkmoot import Team
from folkmoot.types.question import Question


def main():
    given, team = arms.parser_for(__doc__, 12).parse_args(), Team()
    guarded, names = Team(guards=["facts"]), [member.name for member in team.members]
    best = Team([replace(team.members[0], reasoning="low")])  # as the guard has them write their reasons

    async def work(job, row):
        spread, choices = row["private_facts"], tuple(row["choices"])
        ways = {
            "The team": (team, spread),
            "With `facts`": (guarded, spread),
            "Its best member, told every fact": (best, {names[0]: " ".join(spread.values())}),
        }
        return {
            name: await arms.asked(job, asked, Question(row["question"], choices, private=facts))
            for name, (asked, facts) in ways.items()
        }

    rows = [hidden_profiles.task(given.skip + n, names) for n in range(given.questions)]
    results, baseline = arms.each(rows, work, [team], given.concurrency), None
    print("| | Right | Points gained | Calls | Tokens | Fell for the trap |")
    for name in results[0]:
        pairs = [(result[name], row) for result, row in zip(results, rows, strict=True)]
        right, trapped = ([verdict.answer == row[key] for verdict, row in pairs] for key in ("answer", "misleading"))
        arms.row(name, right, [verdict.usage for verdict, _ in pairs], baseline, f"{np.mean(trapped):.0%}")
        baseline = baseline or right


if __name__ == "__main__":
    main()
