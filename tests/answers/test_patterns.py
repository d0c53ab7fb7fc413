import re
from pathlib import Path

import folkmoot


def test_no_pattern_has_a_possessive_group():
    """Before Python 3.11.5, as on Debian 12, `(?:ab)++` matches wrongly. `(?>(?:ab)+)` means the same, and works."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")
    assert possessive.search("(?:ab)++")
    sources = Path(folkmoot.__file__).parent.rglob("*.py")
    assert [file.name for file in sources if possessive.search(file.read_text("utf-8"))] == []
