"""The optional dependencies, which are installed only on request."""

import sys
from importlib.util import find_spec

from folkmoot.errors import InputError

# For each extra in pyproject.toml: what needs it, and the packages that it installs.
EXTRAS = {
    "parquet": ("a Parquet file", ("pyarrow",)),
    "postgres": ("PostgreSQL (FOLKMOOT_DATABASE_URL)", ("psycopg",)),
    "pettingzoo": ("the game's PettingZoo environment", ("pettingzoo", "gymnasium")),
    "cluster": ("work on a cluster", ("dbos", "psycopg")),
    "bedrock": ("Amazon Bedrock", ("boto3",)),
    "traces": ("exporting traces (FOLKMOOT_TRACES)", ("opentelemetry.sdk", "opentelemetry.exporter")),
    "train": ("training", ("torch", "trl", "peft")),
}


def check_extra(name: str) -> None:
    """Raise an `InputError` that says how to install the extra, unless it is installed."""
    feature, packages = EXTRAS[name]
    if not all(map(find_spec, packages)):
        pip = f"{sys.executable} -m pip install"
        raise InputError(
            f'{feature} needs the extra "{name}". In a clone: {pip} ".[{name}]"; or else: {pip} "folkmoot[{name}]"'
        )
