import pytest

from folkmoot import Memory, MemorySettings
from folkmoot.memory.reader import Reader
from folkmoot.memory.recall import recalled

pytestmark = pytest.mark.usefixtures("either_database")


def facts(memory, **clock):
    return {note.fact.object: note.fact for note in memory.notes("fact", **clock)}


def lines(query):
    return [note.line for note in recalled(Reader("g"), "ada", query, MemorySettings("g")).notes]


def test_retrieval_follows_links_between_facts_of_different_authors():
    memory = Memory("g")
    for person, firm, city, land in [
        ("Novak", "Aldex", "Oslo", "Norway"),
        ("Reyes", "Borea", "Lima", "Peru"),
        ("Tanaka", "Corvin", "Accra", "Ghana"),
    ]:
        memory.add_fact(person, "works for", firm, author="ada")
        memory.add_fact(f"the {firm.upper()}", "is based in", city, author="bo")
        memory.add_fact(city, "lies in", land, author="cy")
    memory.add_fact("Haddad", "works for", "Borea")
    found = memory.search("Who employs Reyes?", 3)
    assert [(note.fact.object, note.author) for note in found] == [("Borea", "ada"), ("Lima", "bo"), ("Peru", "cy")]
    assert not any("Oslo" in line for line in lines("Who employs Reyes?"))


def test_a_later_date_supersedes_and_forgetting_undoes_that():
    memory = Memory("g")
    moved = memory.add_fact("ada", "now lives in", "Paris", since="May 2021", author="bo")
    memory.add_fact("Ada", "lives in", "Leeds", since="2019", author="cy")
    assert facts(memory)["Leeds"].until == moved.time
    assert not any(fact.disputed_by for fact in facts(memory).values())
    assert memory.search("Where does Ada live?")[0] == moved
    assert memory.search("Where did Ada live in 2019?")[0].fact.object == "Leeds"
    assert [fact.until for fact in facts(memory, now="2020").values()] == [None]
    memory.forget(moved)
    assert facts(memory)["Leeds"].until is None


def test_a_contradiction_with_no_date_is_flagged_on_both_sides():
    memory = Memory("g")
    first, second = memory.add_fact("Acme", "is based in", "Oslo"), memory.add_fact("acme", "based in", "Lima")
    assert (facts(memory)["Oslo"].disputed_by, second.fact.disputed_by) == ((second.id,), (first.id,))
    assert [line.endswith("disputed).") for line in lines("Where is Acme based?")] == [True, True]


def test_several_objects_from_one_source_are_no_contradiction():
    memory = Memory("g")
    for language, source in (("French", "cv"), ("Greek", "cv"), ("Urdu", "chat")):
        memory.add_fact("Ada", "speaks", language, source=source)
    assert [(fact.disputed_by, fact.until) for fact in facts(memory).values()] == [((), None)] * 3
