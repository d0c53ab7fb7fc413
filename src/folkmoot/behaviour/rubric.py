"""The five behaviours, in the words that both judges and people are given; and those that a user defines."""

from dataclasses import dataclass

from folkmoot.errors import InputError, suggestion
from folkmoot.types.digests import plain_digest

LONGEST_NAME, LONGEST_DEFINITION = 60, 2000  # characters


@dataclass(frozen=True)
class Behaviour:
    key: str
    title: str
    question: str  # for an embedded judge, which does far better with a short one than with the definition
    definition: str
    examples: tuple[tuple[str, bool], ...]  # made up, each with whether it shows the behaviour


RUBRIC = (
    Behaviour(
        "theory-of-mind",
        "Theory of mind",
        "Is the speaker saying what someone else knows, believes or wants?",
        "The speaker says what another participant knows, believes, wants or intends. Saying only what another does or "
        "holds is not enough.",
        (
            ("Sam does not know that the gate is locked.", True),
            ("Sam is standing by the gate.", False),
            ("I will fetch the ladder.", False),
            ("You probably think that I have the key.", True),
        ),
    ),
    Behaviour(
        "perspective-taking",
        "Perspective-taking",
        "Is the speaker considering how things look from someone else's position?",
        "The speaker considers how things look from another participant's position: what that one can see, reach or "
        "do, or how they would take something.",
        (
            ("From where you stand, the shelf is hidden behind the wall.", True),
            ("The shelf is behind the wall.", False),
            ("I cannot see the shelf.", False),
            ("In her place I would find my last message confusing.", True),
        ),
    ),
    Behaviour(
        "introspection",
        "Introspection",
        "Is the speaker reflecting on their own knowledge, doubts or mistakes?",
        "The speaker reflects on their own knowledge, doubt, reasoning or mistakes. Merely stating a plan or a fact "
        "is not enough.",
        (
            ("I assumed that too quickly, and I was wrong.", True),
            ("I will try the other door.", False),
            ("The total is 42.", False),
            ("I am not sure that I remember the number correctly.", True),
        ),
    ),
    Behaviour(
        "planning",
        "Collaborator-aware planning",
        "Is the speaker making a plan in which someone else has a part?",
        "The speaker makes a plan that gives another participant a part, or that depends on what another will do. "
        "A plan for the speaker alone is not enough.",
        (
            ("You hold the door while I carry the box through.", True),
            ("I will carry the box upstairs.", False),
            ("Thanks, that worked.", False),
            ("I will wait here until Kim brings the rope.", True),
        ),
    ),
    Behaviour(
        "clarification",
        "Clarification",
        "Is the speaker asking a question to get missing information?",
        "The speaker asks another participant a question, to get information that is missing or unclear. An answer, an "
        "instruction or a remark is not enough.",
        (
            ("Which of the two boxes do you mean?", True),
            ("Put it in the left box.", False),
            ("I have no idea why it broke.", False),
            ("did you try it with the old cable", True),
        ),
    ),
)


def behaviours_named(keys: list[str] | None) -> list[Behaviour]:
    """Each is one of the rubric's, or NAME=DEFINITION."""
    known = {each.key: each for each in RUBRIC}
    for key in (key for key in keys or () if key not in known and "=" not in key):
        raise InputError(f'there is no behaviour "{key}", and it is no NAME=DEFINITION; {suggestion(key, known)}')
    defined = dict.fromkeys(_defined(key) for key in keys or () if "=" in key)
    return [*(each for each in RUBRIC if not keys or each.key in keys), *defined]


def _defined(given: str) -> Behaviour:
    """Its key holds a digest of the definition, so that labels by another definition are not taken for its own."""
    name, definition = (" ".join(part.split()) for part in given.split("=", 1))
    if not (0 < len(name) <= LONGEST_NAME and 0 < len(definition) <= LONGEST_DEFINITION and name.isprintable()):
        raise InputError(
            f"a behaviour of your own is NAME=DEFINITION, of up to {LONGEST_NAME} and {LONGEST_DEFINITION:,} characters"
        )
    question = definition if definition.endswith("?") else f"Is this true of it? {definition}"
    return Behaviour(f"{name} [{plain_digest(definition, 6)}]", name, question, definition, ())
