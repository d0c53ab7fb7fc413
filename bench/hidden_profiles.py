"""Made-up decisions in which the facts that all know mislead, and the deciding ones are spread among members.

All know a merit of one option. One member knows what is required, and each of two others knows what an option offers.
No member can tell the answer alone, and anyone who is told every fact can. (After Stasser and Titus, 1985.)
"""

import random

# The question, the requirement, what an option offers, the shared merit, the options, and the things required.
SETTINGS = (
    (
        "Which candidate should we hire?",
        "Whoever we hire must speak {}.",
        "{} speaks only {}.",
        "{} has the most experience.",
        "Novak Okafor Lindqvist Moreau Tanaka Reyes Haddad Brennan",
        "Spanish Korean Polish Arabic Hindi Dutch",
    ),
    (
        "Which supplier should we choose?",
        "The supplier must deliver to {}.",
        "{} delivers only to {}.",
        "{} has the lowest prices.",
        "Aldex Borea Corvin Dunlow Elmar Fenwick Galto Hessel",
        "Oslo Lima Cairo Perth Kyoto Dublin",
    ),
    (
        "Which hall should we book?",
        "Our party must be on {}.",
        "{} is free only on {}.",
        "{} has the best reviews.",
        "Ashby Birchall Cedric Elmwood Firth Holloway Larkin Oakes",
        "Monday Tuesday Wednesday Thursday Friday Saturday",
    ),
)


def task(seed, members):
    """A row for `eval`, with `misleading`: the option that the shared fact favours."""
    draw = random.Random(seed)
    asked, required, offers, merit, options, things = SETTINGS[seed % len(SETTINGS)]
    best, favourite, third = choices = draw.sample(options.split(), 3)
    needed, *others = draw.sample(things.split(), 3)
    facts = [
        required.format(needed),
        offers.format(favourite, others[0]),
        " ".join(draw.sample([offers.format(best, needed), offers.format(third, others[1])], 2)),
    ]
    return {
        "question": f"{merit.format(favourite)} {asked}",
        "choices": draw.sample(choices, 3),
        "answer": best,
        "misleading": favourite,
        "private_facts": dict(zip(members, draw.sample(facts, 3), strict=True)),
    }
