"""The parts of a long note that bear most on a query."""

import re
from functools import lru_cache

from folkmoot.memory.passages import passages
from folkmoot.memory.query import telling_words

PART = "(Part of a longer note)"
GAP = " [...] "
LONGEST_PIECE = 240  # characters
WORDS = 0.5  # what having all of the query's words adds to a piece's cosine


@lru_cache(maxsize=64)
def excerpt(text: str, query: str, most_bytes: int) -> str:
    """In the note's own order, and marked as a part. Every member of a team asks for the same."""
    from folkmoot.models.embedding import embedder

    room, asked = most_bytes - len(PART) - 1, set(telling_words(query))
    longest = min(LONGEST_PIECE, room * len(text) // len(text.encode()) - len(GAP))
    pieces = passages(text, max(20, longest))
    vectors = embedder()([query, *pieces])
    shared = [len(asked.intersection(re.findall(r"[^\W_]+", piece.lower()))) / max(1, len(asked)) for piece in pieces]
    scores = [float(vector @ vectors[0]) + WORDS * share for vector, share in zip(vectors[1:], shared, strict=True)]
    chosen: dict[int, str] = {}
    for at in sorted(range(len(pieces)), key=lambda at: -scores[at]):
        if not chosen or len(pieces[at].encode()) <= room:
            chosen[at] = pieces[at].encode()[:room].decode(errors="ignore")
            room -= len(chosen[at].encode()) + len(GAP)
    joined = "".join((" " if at - 1 in chosen else GAP) + chosen[at] for at in sorted(chosen))
    return f"{PART} {joined.removeprefix(GAP)}"
