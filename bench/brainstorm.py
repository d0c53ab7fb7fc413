"""Distinct ideas from `brainstorm`, beside one model's at equal cost, live on the default team.

python -m bench.brainstorm

Its best member is given the team's own prompt with no angle, afresh each time. Folkmoot's merging is not trusted with
the count: an idea is distinct if its all-MiniLM-L6-v2 embedding is far enough from those of all counted before it.
"""

import numpy as np
from scipy import stats

from bench import arms
from folkmoot import Team
from folkmoot.answers.lists import read_items
from folkmoot.models.embedding import embedder
from folkmoot.protocols.brainstorm import listing
from folkmoot.protocols.endings import by_one
from folkmoot.types.events import Replied
from folkmoot.types.question import Question

TOPICS = (
    "How could a small town get more people to cycle?",
    "What else could a brick be used for?",
    "How could a school cut the food that it wastes?",
    "What could an empty shopping mall become?",
    "How could an airport make waiting less dull?",
    "How could a software team have fewer meetings?",
    "What could be done with old car tyres?",
    "How could old people who live alone be less lonely?",
    "How could a farm earn money in winter?",
    "How could a city stay cool in a heat wave?",
    "What could make a visit to the dentist less frightening?",
    "How could a museum attract people who never go?",
)
FOR_TUNING = 4  # the first, on which the protocol was developed
SAME = (0.8, 0.7)  # cosine similarities from which two ideas count as one


def distinct(vectors, same):
    kept = []
    for vector in vectors:
        if all(vector @ other < same for other in kept):
            kept.append(vector)
    return len(kept)


async def alone(run, question):
    """The protocol of one model: it lists ideas once, and the list is the answer."""
    turn = await run.ask_one(run.members, "list ideas", listing(question))
    return by_one(run, question, turn, "", "rounds", [])


def main():
    parser = arms.parser_for(__doc__, len(TOPICS))
    parser.set_defaults(skip=FOR_TUNING)
    given, embed, team = parser.parse_args(), embedder(), Team(protocol="brainstorm")
    singles = [Team(team.members[:1], protocol=f"{__file__}:alone", seed=seed) for seed in range(1, 200)]

    async def work(job, topic):
        """For each arm: its ideas, its calls and its tokens."""
        question, events, lists = Question(topic, kind="open"), [], []
        verdict = await arms.asked(job, team, question, events.append)
        listed = [e.turn for e in events if isinstance(e, Replied) and e.turn.round <= team.limits.rounds]
        while sum(arms.tokens(each.usage) for each in lists) < arms.tokens(verdict.usage):
            lists.append(await arms.asked(job, singles[len(lists)], question))
        spent = np.cumsum([arms.tokens(each.usage) for each in lists])

        def first(count):
            return [idea for each in lists[:count] for idea in read_items(each.answer)], count, spent[count - 1]

        def within(budget):
            return first(1 + np.abs(spent - budget).argmin())

        return {
            "`brainstorm`": ([idea.text for idea in verdict.ideas], verdict.usage.calls, arms.tokens(verdict.usage)),
            "One model, at the tokens that the team spent on listing": within(
                sum(arms.tokens(t.usage) for t in listed)
            ),
            "One model, at all the team's tokens": within(arms.tokens(verdict.usage)),
        }

    results = arms.each(TOPICS[given.skip :][: given.questions], work, [team], given.concurrency)
    print(f"{len(results)} topics\n| | Calls | Tokens | Listed |", *(f"Distinct at {s} | Team's lead |" for s in SAME))
    teams = {}
    for name in results[0]:
        ideas, calls, tokens = zip(*(result[name] for result in results), strict=True)
        cells = [name, f"{np.mean(calls):.0f}", f"{np.mean(tokens):,.0f}", f"{np.mean(list(map(len, ideas))):.0f}"]
        vectors = [embed(each) for each in ideas]
        for same in SAME:
            counts = np.array([distinct(each, same) for each in vectors])
            gaps = teams.setdefault(same, counts) - counts
            half = stats.t.ppf(0.975, len(gaps) - 1) * stats.sem(gaps)
            cells += [f"{counts.mean():.1f}", f"{gaps.mean():+.1f} ± {half:.1f}" if gaps.any() else ""]
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
