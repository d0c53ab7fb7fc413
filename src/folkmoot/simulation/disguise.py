"""Made-up names in the place of real ones, so that a model cannot recite what really happened."""

import re
from collections.abc import Mapping
from itertools import product

from folkmoot.simulation.scenario import Scenario

SHORT = 4  # letters; a made-up name has more
SYLLABLES = (
    ("Vel", "Tor", "Osk", "Quen", "Dral", "Ish", "Marv", "Zel", "Keth", "Lom", "Ulv", "Brenn"),
    ("a", "o", "i", "u", "e", "ara", "oni", "ume", "ile", "eva"),
    ("ra", "nd", "th", "sk", "mar", "dor", "x", "lon", "vek", "sh"),
)


class Disguise:
    """Names are changed on their way to a model and back in its reply, so rules and reports keep the real ones."""

    def __init__(self, scenario: Scenario, is_on: bool) -> None:
        self.is_on = is_on
        real = list(dict.fromkeys([*scenario.cast, *scenario.disguise])) if is_on else []
        written = scenario.model_dump_json().casefold() if is_on else ""
        made = ["".join(parts) for parts in product(*SYLLABLES)] if is_on else []
        # A stride that shares no factor with their number, so that neighbours sound unlike.
        unused = (name for at in range(len(made)) if (name := made[at * 137 % len(made)]).casefold() not in written)
        pairs = dict(zip(real, unused, strict=False))
        self.hide, self.show = _Swap(pairs), _Swap({made: name for name, made in pairs.items()})


class _Swap:
    def __init__(self, pairs: Mapping[str, str]) -> None:
        self._others = [pairs[name] for name in sorted(pairs, key=len, reverse=True)]
        names = "|".join(f"({_pattern(name)})" for name in sorted(pairs, key=len, reverse=True))
        self._pattern = re.compile(rf"(?<![^\W_])(?:{names or '(?!)'})(?![^\W_])")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._others[(found.lastindex or 1) - 1], text) if self._others else text


def _pattern(name: str) -> str:
    """In small letters, a short name such as "US" or "May" is another word."""
    if len(name) <= SHORT:
        return f"{re.escape(name)}|{re.escape(name.upper())}"
    return f"(?i:{re.escape(name)})"
