"""Specialists screen three drug candidates. The compounds and every figure are made up."""

from typing import Literal

from folkmoot import Document, Member, Team

MODEL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"
ASSAY = """Alvex shrank tumours by 71%.
Borin shrank tumours by 64%.
Cetol shrank tumours by 9%, which is no better than a placebo."""
TOXICITY = {
    "Alvex": "Unsafe: severe liver damage at the working dose.",
    "Borin": "Safe: no harm at ten times the working dose.",
    "Cetol": "Safe: no harm at ten times the working dose.",
}


def toxicity(compounds: list[Literal["Alvex", "Borin", "Cetol"]]) -> dict[str, str]:
    """Look up the results of the safety study for these compounds."""
    return {compound: TOXICITY[compound] for compound in compounds}


team = Team(
    [
        Member("eva", MODEL, expertise="efficacy", documents=[Document("the assay", ASSAY)]),
        Member("tam", MODEL, expertise="toxicity", tools=[toxicity]),
        Member("lee", MODEL, role="planner"),
    ],
    protocol="specialists",
)
verdict = team.ask(
    "Which of the compounds Alvex, Borin and Cetol should go on to trials? It must both work and be safe.",
    choices=list(TOXICITY),
)
print(f"{verdict.answer}\n\n{verdict.explanation}", *verdict.warnings, sep="\n")
print(f"\nThe whole exchange: folkmoot show {verdict.run_id}")
