"""Questions that need one fact from each of two members, with a shared memory and without, live on the default models.

python -m bench.split_facts

In each made-up world one member's document links six things to six others, and the other member's links those to six
more. A question names the first and asks for the last, among four choices.
"""

import random
from dataclasses import replace

from bench import arms
from folkmoot import Document, Memory, MemorySettings, Team
from folkmoot.team.lifecycle import new_id
from folkmoot.types.question import Question

LINKS = 6
PEOPLE = "Novak Okafor Lindqvist Moreau Tanaka Reyes Haddad Brennan Petrov Achebe Ferraro Kowalski"
FIRMS = "Aldex Borea Corvin Dunlow Elmar Fenwick Galto Hessel Ibsom Jarrow Kelvo Lumet"
CITIES = "Oslo Lima Cairo Perth Kyoto Dublin Quito Accra Turin Denver Hanoi Porto"
SHIPS = "Albatross Comet Dolphin Ember Falcon Glory Heron Iris Juno Kite Lark Merlin"
GOODS = "coffee timber copper wool rice glass rubber salt cotton paper sugar tea"
# The two kinds of sentence, the question, and the three kinds of name.
SETTINGS = (
    (
        "{} works for {}.",
        "{} has its head office in {}.",
        "In which city is the head office of the firm that {} works for?",
        PEOPLE,
        FIRMS,
        CITIES,
    ),
    (
        "{} is the captain of the {}.",
        "The {} carries {}.",
        "What is carried by the ship whose captain is {}?",
        PEOPLE,
        SHIPS,
        GOODS,
    ),
    ("The {} is owned by {}.", "{} was founded by {}.", "Who founded the firm that owns the {}?", SHIPS, FIRMS, PEOPLE),
)


def world(seed):
    """Two documents, and the questions with their answers."""
    draw = random.Random(seed)
    first, second, asked, *names = SETTINGS[seed % len(SETTINGS)]
    starts, middles, ends = (draw.sample(each.split(), LINKS) for each in names)
    halves = map(first.format, starts, middles), map(second.format, middles, ends)
    questions = []
    for start, end in zip(starts, ends, strict=True):
        choices = [end, *draw.sample([each for each in ends if each != end], 3)]
        questions.append((Question(asked.format(start), tuple(draw.sample(choices, 4))), end))
    return [Document("", " ".join(draw.sample(list(half), LINKS))) for half in halves], questions


def teams_of(documents):
    pair = [replace(member, documents=[each]) for member, each in zip(Team().members, documents, strict=False)]
    return {
        "Two members, no memory": Team(pair),
        "Two members, a shared graph": Team(
            pair, memory=MemorySettings(f"world-{new_id()}", budget=80, learn=["documents"])
        ),
        "One member with both documents": Team([replace(pair[0], documents=documents)]),
    }


def main():
    given = arms.parser_for(__doc__, 24).parse_args()
    worlds = [world(seed) for seed in range(given.skip // LINKS, (given.skip + given.questions) // LINKS)]
    worlds = [(teams_of(documents), questions) for documents, questions in worlds]

    async def work(job, item):
        teams, (question, answer) = item
        verdicts = {name: await arms.asked(job, team, question) for name, team in teams.items()}
        return {name: (verdict.answer == answer, verdict.usage) for name, verdict in verdicts.items()}

    # The first question in each world is that at which the documents are read.
    results, seated = [], [team for teams, _ in worlds for team in teams.values()]
    for part in (slice(1), slice(1, None)):
        items = [(teams, each) for teams, questions in worlds for each in questions[part]]
        results += arms.each(items, work, seated, given.concurrency, learns=True)
    baseline = None
    for name in results[0]:
        right, usages = zip(*(each[name] for each in results), strict=True)
        arms.row(name, right, usages, baseline)
        baseline = baseline or right
    facts = sum(len(Memory(team.memory.space).notes("fact")) for team in seated if team.memory)
    print(f"{len(results)} questions. The graphs hold {facts} facts, from {2 * LINKS * len(worlds)} sentences.")


if __name__ == "__main__":
    main()
