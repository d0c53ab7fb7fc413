"""Facts as a graph: which still hold, which contradict each other, and which are linked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

_WORD = re.compile(r"\w+[+#]*")
_SLIGHT = frozenset(["a", "an", "the"])
_AUXILIARY = frozenset(["is", "are", "now", "currently"])
MOST_RIVALS = 50  # the latest claims on one subject and relation that are compared


def name_key(name: str) -> str:
    """The same for "the Acme company" and "ACME Company"."""
    words = _WORD.findall(name.casefold())
    return " ".join(words[1:] if words[1:] and words[0] in _SLIGHT else words)


def relation_key(relation: str) -> str:
    words = _WORD.findall(relation.casefold().replace("_", " "))
    return " ".join(word.removesuffix("s") for word in words if word not in _SLIGHT | _AUXILIARY)


@dataclass(frozen=True)
class Edge:
    at: int  # its note's place in the index
    id: str
    subject: str
    relation: str
    object: str
    told: tuple[str, str]  # by whom, and in which file or run
    since: float
    is_dated: bool
    until: float | None


class Graph:
    """Nothing is overwritten: what holds is worked out from all the claims, so forgetting one undoes its effect."""

    def __init__(self) -> None:
        self.edges: dict[int, Edge] = {}
        self._touching: defaultdict[str, dict[int, Edge]] = defaultdict(dict)
        self._claims: defaultdict[tuple[str, str], dict[int, Edge]] = defaultdict(dict)

    def add(self, edge: Edge) -> None:
        for edges in self._homes(edge):
            edges[edge.at] = edge

    def remove(self, at: int) -> None:
        for edges in self._homes(self.edges[at]) if at in self.edges else ():
            edges.pop(at, None)

    def _homes(self, edge: Edge) -> tuple[dict[int, Edge], ...]:
        claims = self._claims[edge.subject, edge.relation]
        return self.edges, claims, self._touching[edge.subject], self._touching[edge.object]

    def until(self, edge: Edge, known_by: float) -> float | None:
        """When it stopped holding: as it was stated, or when another object was given with a later date."""
        later = (rival.since for rival in self._rivals(edge, known_by) if rival.is_dated and rival.since > edge.since)
        return edge.until if edge.until is not None else min(later, default=None)

    def disputes(self, edge: Edge, known_by: float) -> list[Edge]:
        """The claims of another object for a time when this one holds."""

        def ends_before(first: Edge, second: Edge) -> bool:
            until = self.until(first, known_by)
            return until is not None and until <= second.since

        return [r for r in self._rivals(edge, known_by) if not (ends_before(edge, r) or ends_before(r, edge))]

    def _rivals(self, edge: Edge, known_by: float) -> list[Edge]:
        """None if someone gave several objects in one breath, as in "Ada speaks French; Ada speaks Greek"."""
        claims = [each for each in self._claims[edge.subject, edge.relation].values() if each.since <= known_by]
        objects = defaultdict(set)
        for claim in claims[-MOST_RIVALS:]:
            objects[claim.told, claim.is_dated and claim.since].add(claim.object)
        takes_several = any(len(each) > 1 for each in objects.values())
        return [] if takes_several else [claim for claim in claims[-MOST_RIVALS:] if claim.object != edge.object]

    def beyond(self, edge: Edge, reached: set[str]) -> Iterator[tuple[str, Edge]]:
        """The facts that share with this one a name that has not been `reached`, each with that name."""
        for name in dict.fromkeys([edge.object, edge.subject]):
            if name not in reached:
                yield from ((name, other) for other in self._touching[name].values() if other.at != edge.at)
