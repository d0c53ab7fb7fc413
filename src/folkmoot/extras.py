"""The parts that are installed only on request."""

import sys
from importlib.util import find_spec

from folkmoot.errors import InputError

PACKAGES = {"train": ("torch", "trl", "peft"), "cluster": ("dbos",)}


def check_extra(name: str) -> None:
    if not all(map(find_spec, PACKAGES[name])):
        pip = f"{sys.executable} -m pip install"
        raise InputError(
            f'that needs the extra "{name}". In a clone: {pip} ".[{name}]"; or else: {pip} "folkmoot[{name}]"'
        )
