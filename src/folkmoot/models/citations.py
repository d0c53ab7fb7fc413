"""A provider's citations, as links in the text of its reply."""

from collections.abc import Iterable
from urllib.parse import quote, urlsplit

from folkmoot.models.chat import Citation

LONGEST_TITLE, LONGEST_EXCERPT = 200, 500  # characters
Placed = tuple[int | None, Citation]  # with the end of the words that it supports, if that is known


def citation(url: object, title: object = "", excerpt: object = "") -> Citation | None:
    """`None` unless it is of a web page. Its address can then stand in a Markdown link."""
    if not (isinstance(url, str) and url.lower().startswith(("http://", "https://"))):
        return None
    one_line = (" ".join(each.split()) if isinstance(each, str) else "" for each in (title, excerpt))
    address = quote(url.encode(errors="replace"), safe="%/:?#@!$&'*+,;=~")
    return Citation(address, next(one_line)[:LONGEST_TITLE], next(one_line)[:LONGEST_EXCERPT])


def from_annotations(annotations: Iterable[object]) -> list[Placed]:
    """Of a chat completion."""
    found: list[Placed] = []
    for each in annotations:
        match each:
            case {"url_citation": {"url": url, **rest}} if cited := citation(
                url, rest.get("title"), rest.get("content")
            ):
                found.append((end if isinstance(end := rest.get("end_index"), int) and end else None, cited))
    return found


def linked(text: str, placed: Iterable[Placed]) -> str:
    """With a link for each page whose address it does not hold yet. A link is named by its host alone."""
    links = {
        (len(text) if end is None else min(max(end, 0), len(text)), cited.url): None
        for end, cited in placed
        if cited.url not in text
    }
    for end, url in sorted(links, key=lambda link: link[0])[::-1]:
        end = len(text[:end].rstrip())
        is_after_answer = text[:end].rpartition("\n")[2].lstrip("*# ").lower().startswith("answer")
        link = f"[{urlsplit(url).netloc}]({url})"
        # An answer's line holds nothing else, so a link to it goes on the line above.
        at = text.rfind("\n", 0, end) + 1 if is_after_answer else end
        text = f"{text[:at]}{link}\n{text[at:]}" if is_after_answer else f"{text[:at]} {link}{text[at:]}"
    return text
