"""Where Folkmoot keeps its files."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder of the journal."""
    home = os.environ.get("FOLKMOOT_HOME")
    return Path(home).expanduser().absolute() if home else platformdirs.user_data_path("folkmoot")


def cache_folder() -> Path:
    """The folder of converted models, all of which can be made again."""
    cache = os.environ.get("FOLKMOOT_CACHE")
    return Path(cache).expanduser().absolute() if cache else platformdirs.user_cache_path("folkmoot")
