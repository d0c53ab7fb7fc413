"""The questions on which the default team is measured, each with its right answer."""

from functools import partial

from bench import arms
from folkmoot.answers import read_given
from folkmoot.types.question import Question

FOR_TUNING = 100  # of each set's shuffled rows
ABOUT = "What is this bank customer's message about?\n{question}"
SUBJECT = "Which subject is this exam question from?\n{question}"
REPLY = "In a chat about Ubuntu, what kind of message is this?\n{question}"
STRATEGY = "Two campers are sharing out supplies. What is the speaker doing here?\n{question}"
LONGEST = 140  # characters, of a text to which one of a few labels is given
SUBJECTS = ("biology", "economics", "philosophy", "psychology")
OTHER_SUBJECTS = ("business", "computer science", "health", "history", "law", "physics")
TRANSFERS = ("cancel_transfer", "declined_transfer", "failed_transfer", "pending_transfer", "transfer_timing")
CARDS = ("card_not_working", "compromised_card", "declined_card_payment", "lost_or_stolen_card", "pending_card_payment")
REPLIES = {
    "Acknowledgement": "acknowledgement",
    "Clarification_question": "question",
    "Comment": "comment",
    "QAP": "answer",
}
STRATEGIES = {
    "elicit-pref": "asking what the other wants",
    "self-need": "explaining their own need",
    "small-talk": "making small talk",
    "vouch-fair": "appealing to fairness",
}


def part(rows, for_tuning):
    return rows[:FOR_TUNING] if for_tuning else rows[FOR_TUNING:]


def arc_easy(folder, for_tuning):
    for row in part(arms.shuffled_rows(folder / "questions/arc-easy.jsonl.gz"), for_tuning):
        yield Question(row["question"], tuple(row["choices"])), row["choices"][ord(row["answer"]) - ord("A")]


def banking77(folder, for_tuning):
    rows = arms.shuffled_rows(folder / "questions/banking77.jsonl.gz")
    labels = tuple(sorted({row["answer"] for row in rows}))
    for row in (row for row in rows if row["split"] == ("train" if for_tuning else "test")):
        yield Question(ABOUT.format_map(row), labels, template=ABOUT), row["answer"]


def svamp(folder, for_tuning):
    for row in part(arms.shuffled_rows(folder / "questions/svamp.jsonl.gz"), for_tuning):
        question = Question(row["question"], kind="number")
        yield question, read_given(row["answer"], question.form)


def labelled(template, labels, pairs):
    """Those of the short texts, each given with its label, that have one of the labels. They come in equal numbers."""
    pairs = [(text, label) for text, label in pairs if len(text) <= LONGEST]
    for group in zip(*([pair for pair in pairs if pair[1] == label] for label in labels), strict=False):
        for text, label in group:
            yield Question(template.format(question=text), tuple(labels), template=template), label


def subjects(folder, for_tuning):
    rows = arms.shuffled_rows(folder / "recorded/mmlu-pro.jsonl.gz")
    for row in part([r for r in rows if r["topic"] in SUBJECTS and len(r["question"]) <= LONGEST], for_tuning):
        yield Question(SUBJECT.format_map(row), SUBJECTS), row["topic"]


def other_subjects(folder, for_tuning):
    rows = arms.shuffled_rows(folder / "recorded/mmlu-pro.jsonl.gz")
    return labelled(SUBJECT, OTHER_SUBJECTS, ((row["question"], row["topic"]) for row in rows))


def intents(labels, folder, for_tuning):
    rows = arms.shuffled_rows(folder / "questions/banking77.jsonl.gz")
    split = "train" if for_tuning else "test"
    return labelled(ABOUT, labels, ((row["question"], row["answer"]) for row in rows if row["split"] == split))


def turns(name, template, labels, folder, for_tuning):
    rows = (row for row in arms.shuffled_rows(folder / f"dialogue/{name}.jsonl.gz") if len(row["labels"]) == 1)
    return labelled(template, labels.values(), ((row["text"], labels.get(row["labels"][0])) for row in rows))


SETS = {
    "arc-easy": arc_easy,
    "banking77": banking77,
    "svamp": svamp,
    # For choosing defaults.
    "replies": partial(turns, "molweni", REPLY, REPLIES),
    "subjects": subjects,
    "transfers": partial(intents, TRANSFERS),
    # For testing them, on other labels.
    "cards": partial(intents, CARDS),
    "other-subjects": other_subjects,
    "strategies": partial(turns, "casino", STRATEGY, STRATEGIES),
}
