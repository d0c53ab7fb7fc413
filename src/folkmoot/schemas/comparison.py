"""JSON values in the form in which they are compared, by what their schema says of each field."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, reduce
from typing import Any

Path = tuple[str, ...]  # "[]" stands for every item of a list

FREE_TEXT = "(free text)"
CONSTRAINTS = {"enum", "const", "format", "pattern"}
FREE_NAME = re.compile(r"summar|descri|note|comment|remark|reason|rationale|explanation|justif|detail", re.I)
NOT_FREE_NAME = re.compile(r"(?:code|id|number|no|type|date|category)$", re.I)
SENTENCE = re.compile(r"(?=.*\b[^\W\dA-Z]{3,}\b)\S+(?: \S+){2,}|[\u3040-\u9fff\u0e00-\u0e7f\W]{15,}")


def comparable(value: object, schema: str, free: Collection[Path] = (), path: Path = ()) -> object:
    """Equal for values that count as one: 1 and 1.0, a set in any order, texts that differ only in case or spacing.

    At the paths in `free`, all texts are equal, and so are all lists of them.
    """
    if isinstance(value, dict):
        return {name: comparable(inner, schema, free, (*path, name)) for name, inner in value.items()}
    if isinstance(value, list):
        items = [comparable(item, schema, free, (*path, "[]")) for item in value]
        if (*path, "[]") in free:
            return items[:1]
        is_set = any(part.get("uniqueItems") is True for part in _schemas(schema, path))
        return sorted(items, key=lambda item: json.dumps(item, sort_keys=True)) if is_set else items
    if isinstance(value, str):
        text = FREE_TEXT if path in free and value.strip() else " ".join(value.split())
        # Case matters in a symbol or an id: 5 mW is not 5 MW.
        is_cased = re.search(r"\d[ -]?[A-Za-z]{1,2}\b|\d[A-Za-z]", text) or any(
            "enum" in s for s in _schemas(schema, path)
        )
        return text if is_cased else text.lower()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def free_text(values: Sequence[object], schema: str) -> set[Path]:
    """The fields whose wording is each writer's own, given one value from each writer.

    They are texts that the schema does not constrain, and that are named as such or are sentences. Sentences that
    most writers gave alike were copied from somewhere, and can be voted on.
    """
    texts = defaultdict[Path, dict[int, list[str]]](dict)
    for writer, value in enumerate(values):
        for path, text in _texts(value, ()):
            texts[path].setdefault(writer, []).append(text)

    def is_free(path: Path) -> bool:
        name, said = next((part for part in reversed(path) if part != "[]"), ""), texts[path].values()
        if FREE_NAME.search(name) and not NOT_FREE_NAME.search(name):
            return True
        every = [text for own in said for text in own]
        first, second, *_ = *sorted(Counter(tuple(sorted(map(str.lower, own))) for own in said).values())[::-1], 0
        return (
            bool(name)
            and first == second
            and 2 * sum(bool(SENTENCE.fullmatch(t[:200].strip())) for t in every) > len(every)
        )

    return {p for p in texts if is_free(p) and not any(CONSTRAINTS & part.keys() for part in _schemas(schema, p))}


def is_all_free(compared: object) -> bool:
    """Whether a value that `comparable` returned holds nothing but free text."""
    inner = compared.values() if isinstance(compared, dict) else compared if isinstance(compared, list) else None
    return all(map(is_all_free, inner)) if inner else compared == FREE_TEXT


def _texts(value: object, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else (("[]", item) for item in value):
            yield from _texts(inner, (*path, name))
    elif isinstance(value, str) and value.strip():
        yield path, " ".join(value.split())


@lru_cache(maxsize=1024)
def _schemas(schema: str, path: Path) -> list[dict[str, Any]]:
    """The parts of the schema that speak of the value at `path`."""
    root = json.loads(schema)
    waiting = [root]
    if path:
        outer = _schemas(schema, path[:-1])
        waiting = [
            part.get("items")
            if path[-1] == "[]"
            else part.get("properties", {}).get(path[-1], part.get("additionalProperties"))
            for part in outer
        ]
    found: list[dict[str, Any]] = []
    while waiting:
        if isinstance(part := waiting.pop(), dict) and not any(part is each for each in found):
            found.append(part)
            waiting += [each for key in ("allOf", "anyOf", "oneOf") for each in part.get(key, ())]
            if str(part.get("$ref")).startswith("#"):
                names = part["$ref"].split("/")[1:]
                waiting.append(reduce(lambda at, name: at.get(name) if isinstance(at, dict) else None, names, root))
    return found
