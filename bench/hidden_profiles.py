"""Made-up decisions in which the facts that all know mislead, and the deciding ones are spread among members.

All know three merits of one option, and one of a third. Each of three members also knows one fault of that favourite
and one merit of the best option. So each member alone sees three merits and a fault against a single merit, and
together they see three merits and three faults against three merits and none. (After Stasser and Titus, 1985.)
"""

import random

SETTINGS = {
    "candidate should we hire": (
        ["Novak", "Okafor", "Lindqvist", "Moreau", "Tanaka", "Reyes", "Haddad", "Brennan"],
        [
            ("has ten years of experience", "has never done this kind of work"),
            ("has excellent references", "was dismissed from the last job"),
            ("always meets deadlines", "often misses deadlines"),
            ("is liked by colleagues", "quarrels with colleagues"),
            ("writes clear reports", "writes reports full of errors"),
            ("is known to be honest", "lied on the application"),
            ("stays calm under pressure", "panics under pressure"),
            ("learns quickly", "refuses to learn new things"),
            ("is polite to customers", "is rude to customers"),
            ("is always punctual", "is late most mornings"),
        ],
    ),
    "supplier should we choose": (
        ["Aldex", "Borea", "Corvin", "Dunlow", "Elmar", "Fenwick", "Galto", "Hessel"],
        [
            ("has low prices", "has high prices"),
            ("delivers on time", "often delivers late"),
            ("makes durable goods", "makes goods that break"),
            ("answers the phone at once", "ignores complaints"),
            ("is financially sound", "is close to bankruptcy"),
            ("passed its safety audit", "failed its safety audit"),
            ("gives a long warranty", "gives no warranty"),
            ("sends accurate invoices", "overcharges on invoices"),
            ("keeps plenty in stock", "often runs out of stock"),
            ("takes returns free", "refuses all returns"),
        ],
    ),
    "flat should we rent": (
        ["Ash Court", "Birch Row", "Cedar Hill", "Elm Place", "Fir Lane", "Holly Yard", "Larch Way", "Oak Mews"],
        [
            ("has a low rent", "has a very high rent"),
            ("is near the station", "is far from any transport"),
            ("is quiet at night", "is noisy at night"),
            ("is warm in winter", "has broken heating"),
            ("has a helpful landlord", "has a dishonest landlord"),
            ("is in a safe street", "is often burgled"),
            ("has a new kitchen", "has an unusable kitchen"),
            ("is bright and sunny", "gets no daylight"),
            ("is dry and clean", "has mould on the walls"),
            ("has large rooms", "has tiny rooms"),
        ],
    ),
}


def task(seed, members):
    """A row for `eval`, with `misleading`: the option that the shared facts favour."""
    draw = random.Random(seed)
    asked, (names, traits) = list(SETTINGS.items())[seed % len(SETTINGS)]
    choices = draw.sample(names, 3)
    best, favourite, third = draw.sample(choices, 3)
    traits = draw.sample(traits, len(traits))
    shared = [f"{name} {traits.pop()[0]}." for name in (favourite, favourite, favourite, third)]
    private = {
        member: " ".join(draw.sample([f"{favourite} {traits.pop()[1]}.", f"{best} {traits.pop()[0]}."], 2))
        for member in members
    }
    return {
        "question": f"{' '.join(draw.sample(shared, 4))} Which {asked}?",
        "choices": choices,
        "answer": best,
        "misleading": favourite,
        "private_facts": private,
    }
