"""The default team, and its best member alone, each teach a small model to tell an exam question's subject.

python -m bench.distilling DATA/recorded/mmlu-pro.jsonl.gz FOLDER [--taught N]

The questions are the short ones of five subjects, in equal numbers. The subjects of those that are taught are used
only to score the teachers. The same FOLDER again resumes it.
"""

import argparse
import gzip
import json
import random
from pathlib import Path

import numpy as np

import folkmoot
from bench import arms
from bench.question_sets import LONGEST, SUBJECT
from folkmoot import Team
from folkmoot.distillation.distill import student_team
from folkmoot.distillation.questions import is_close
from folkmoot.models.embedding import embedder
from folkmoot.types.question import Question

SUBJECTS = ("biology", "economics", "mathematics", "philosophy", "psychology")
TESTED = 200


def splits(path, sizes):
    """Each has so many of each subject. No question is close to another."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = {row["question"]: row["topic"] for row in map(json.loads, lines) if len(row["question"]) <= LONGEST}
    draw, found, taken = random.Random(0), {name: [] for name in sizes}, embedder()([SUBJECT])
    for subject in SUBJECTS:
        texts = [text for text, topic in rows.items() if subject.startswith(topic)]
        draw.shuffle(texts)
        for name, size in sizes.items():
            while sum(row["answer"] == subject for row in found[name]) < size:
                if not is_close((vector := embedder()([text := texts.pop()]))[0], taken):
                    found[name].append({"question": text, "answer": subject})
                    taken = np.concatenate([taken, vector])
    return {name: draw.sample(part, len(part)) for name, part in found.items()}


def marks(team, rows):
    """Whether it is right on each row, and what it used."""
    questions = [Question(SUBJECT.format_map(row), SUBJECTS, template=SUBJECT) for row in rows]
    verdicts = arms.each(questions, lambda job, question: arms.asked(job, team, question), [team], None)
    return [v.answer == row["answer"] for v, row in zip(verdicts, rows, strict=True)], [v.usage for v in verdicts]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--taught", type=int, default=100, help="questions")
    given = parser.parse_args()
    rows = splits(given.data, {"test": TESTED // len(SUBJECTS), "taught": given.taught // len(SUBJECTS)})
    teachers, students = {"its best member": Team(Team().members[:1]), "the team": Team()}, {}
    for number, (name, team) in enumerate(teachers.items()):
        done = folkmoot.distill(
            rows["taught"], team, out=given.folder / str(number), template=SUBJECT, choices=SUBJECTS
        )
        print(f"\nTaught by {name}", *done.warnings, done.iterations[0].card, sep="\n", flush=True)
        students[f"Taught by {name}"] = student_team(Path(done.iterations[0].folder))
    for part, teams in (("taught", teachers), ("test", students)):
        print(f"\n{len(rows[part])} questions: {part}\n| | Right | Points gained | Calls | Tokens |")
        baseline = None
        for name, team in teams.items():
            right, usages = marks(team, rows[part])
            arms.row(name, right, usages, baseline)
            baseline = right


if __name__ == "__main__":
    main()
