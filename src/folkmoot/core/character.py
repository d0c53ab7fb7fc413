"""The system message that a member's settings add up to."""

from typing import Literal

Stubbornness = Literal["low", "medium", "high"]
PLAIN_PERSONA = "You are a careful, honest expert."
STUBBORNNESS: dict[Stubbornness, str] = {
    "low": "You change your mind readily when others disagree with you.",
    "medium": "You change your mind only for a good reason, and never because you are outnumbered.",
    "high": "You hold to your own view unless someone proves it wrong.",
}


def character(persona: str, expertise: str, framing: str, stubbornness: Stubbornness | None) -> str:
    """Empty if nothing is set."""
    feeling = framing.strip()
    additions = [
        expertise and f"Your field is {expertise}.",
        f"You feel {feeling}." if feeling.isalpha() else feeling,
        STUBBORNNESS[stubbornness] if stubbornness else "",
    ]
    return " ".join(filter(None, [persona.strip() or PLAIN_PERSONA, *additions])) if any(additions) else persona.strip()
