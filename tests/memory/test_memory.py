import multiprocessing
import sqlite3
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from folkmoot import InputError, Memory
from folkmoot.memory.recall import tokens_in

pytestmark = pytest.mark.usefixtures("either_database")

START = datetime(2030, 1, 1)
CHAT = [
    ("Ann", "1 March 2024", "Morning! The printer on the second floor is jammed again."),
    ("Ben", "1 March 2024", "I have just adopted a beagle puppy from the shelter."),
    ("Ann", "1 March 2024", "Lovely. Where are you going on holiday this year?"),
    ("Ben", "1 March 2024", "Lisbon, with my brother."),
    ("Ann", "9 June 2024", "I went swimming in the lake before work."),
    ("Ben", "20 July 2024", "I went swimming in the sea before work."),
    ("Ann", "2 August 2024", "The part that we need is ZX-4471."),
]


def ids(notes):
    return [note.id for note in notes]


@pytest.fixture
def chat():
    memory = Memory("chat")
    memory.add_all([{"id": n, "speaker": who, "time": when, "text": text} for n, (who, when, text) in enumerate(CHAT)])
    return memory


def test_search_goes_by_meaning_words_neighbours_speakers_and_dates(chat):
    def best(query, limit=1):
        return ids(chat.search(query, limit))

    assert best("Who has a new dog?") == ["1"]
    assert best("zx-4471") == ["6"]
    assert "3" in best("Where is Ben going on holiday?", 2)
    assert (best("Where did Ann swim?"), best("Where did Ben swim?")) == (["4"], ["5"])
    assert (best("swimming in June 2024"), best("swimming on 2024-07-20")) == (["4"], ["5"])


def test_an_old_note_that_is_relevant_beats_new_ones_that_are_not(chat):
    Memory("chat").add("The spare key is under the blue flowerpot.", id="key", layer="short", now="2001-01-01")
    found = chat.search("Where is the spare key?")[0]
    assert (found.id, found.state) == ("key", "archived")
    assert "key" not in ids(chat.search("Where is the spare key?", archived=False))


@pytest.mark.parametrize(
    "query",
    ['"', "a AND OR NOT (", "text: x* ^y NEAR(", "'; DROP TABLE notes; --", "\0\ud800", "日本語", "x " * 500_000],
    ids=range(7),
)
def test_a_query_is_only_text(chat, query):
    assert len(chat.search(query, 3)) == 3


def test_a_budget_keeps_the_best_that_fit(chat):
    everything, some = chat.search("swimming"), chat.search("swimming", budget=35)
    assert 0 < len(some) < len(everything)
    assert some == everything[: len(some)]
    assert sum(tokens_in(note.text) for note in some) <= 35


def test_layers_fade_at_their_own_rates_and_use_moves_a_note_up():
    memory = Memory("m")
    short, *_ = (
        memory.add(f"A {layer} note.", id=layer, layer=layer, now=START) for layer in ("short", "middle", "long")
    )

    def active(days):
        return {note.id for note in memory.notes(now=START + timedelta(days)) if note.state == "active"}

    assert [active(days) for days in (1, 30, 365, 3000)] == [
        {"short", "middle", "long"},
        {"middle", "long"},
        {"long"},
        set(),
    ]
    assert len(memory.notes(now=START + timedelta(3000))) == 3
    layers = []
    for _ in range(5):
        memory.used(short, now=START + timedelta(30))
        layers.append(memory.notes()[-1].layer)
    assert layers == ["short", "middle", "middle", "middle", "long"]
    assert "short" in active(365)


def test_a_clock_hides_what_is_dated_later(chat):
    assert sorted(ids(chat.search("swimming", now="2024-07-01"))) == ["0", "1", "2", "3", "4"]


def test_a_private_note_is_seen_by_its_member_alone_and_sways_no_other_search(chat):
    queries = ["vault code", "swimming", "Ann", "holiday puppy"]
    before = [ids(chat.search(query)) for query in queries]
    secret = chat.add("The vault code is 9182. Swimming, holiday, swimming.", id="s", private_to="ada", author="Ann")
    Memory("other").add("swimming " * 20)
    for reader in (chat, Memory("chat", member="bo"), Memory("chat", member="Ada")):
        assert [ids(reader.search(query)) for query in queries] == before
        assert "s" not in ids(reader.notes(retired=True))
        with pytest.raises(InputError, match="no note"):
            reader.forget("s")
    assert "s" not in ids(Memory("other", member="ada").search("vault code"))
    assert ids(Memory("chat", member="ada").search("vault code", 1)) == ["s"]
    for derive in (
        lambda: chat.add("Derived.", cites=[secret]),
        lambda: chat.add("Derived.", cites=[secret], private_to="bo"),
        lambda: chat.add_fact("vault", "has code", "9182", cites=[secret]),
        lambda: Memory("other").add("Derived.", cites=[secret], private_to="ada"),
    ):
        with pytest.raises(InputError, match="can cite only"):
            derive()


def test_forgetting_erases_a_note_from_the_file_and_retires_what_was_derived(chat, home, either_database):
    chat.add("The password is xylophonist.", id="p")
    secret = chat.add("The password is quizzaciously.", id="p")
    insight = chat.add("Passwords here are long words.", cites=[secret])
    fact = chat.add_fact("passwords", "are", "long", cites=[insight])
    assert chat.search("quizzaciously")[0] == secret
    assert chat.forget("p") == (2, 2)
    assert not {"p", insight.id, fact.id} & set(ids(chat.search("password quizzaciously", 50)))
    retired = [note for note in chat.notes(retired=True) if note.state == "retired"]
    assert ids(retired) == [fact.id, insight.id]
    assert "forgotten" in retired[0].retired_because
    if either_database == "sqlite":
        on_disk = b"".join(file.read_bytes() for file in home.glob("folkmoot.db*") if file.is_file())
        assert b"beagle" in on_disk
        assert b"uizzac" not in on_disk
        assert b"ylophon" not in on_disk
        with closing(sqlite3.connect(home / "folkmoot.db")) as connection:
            connection.execute("INSERT INTO fulltext (fulltext, rank) VALUES ('integrity-check', 1)")
    assert chat.add("Written meanwhile.", cites=[secret]).state == "retired"
    assert chat.forget(insight, derived=True) == (2, 0)


def test_an_id_from_two_sources_must_be_told_apart():
    memory = Memory("m")
    for source in ("a", "b"):
        memory.add(f"From {source}.", id="1", source=source)
    with pytest.raises(InputError, match="say which source"):
        memory.forget("1")
    assert memory.forget("1", source="a") == (1, 0)
    assert [note.text for note in memory.notes()] == ["From b."]


def write(writer):
    for n in range(10):
        Memory("busy").add(f"Note {n} of writer {writer}.", id=f"{writer}-{n}")
        Memory("busy").used(Memory("busy").notes()[-1])
        assert f"{writer}-{n}" in ids(Memory("busy").search("note", 100))


def test_concurrent_writers_lose_nothing():
    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as processes, ThreadPoolExecutor(3) as threads:
        for each in [*(processes.submit(write, n) for n in range(3)), *(threads.submit(write, n) for n in range(3, 6))]:
            each.result()
    notes = Memory("busy").notes()
    assert sorted(ids(notes)) == [f"{writer}-{n}" for writer in range(6) for n in range(10)]
    assert notes[-1].uses == 60


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (lambda: Memory("../x"), "space's name"),
        (lambda: Memory("m").add(" "), "empty"),
        (lambda: Memory("m").add("x" * 20_001), "up to 20,000"),
        (lambda: Memory("m").add("x", importance=float("nan")), "importance"),
        (lambda: Memory("m").add("x", layer="lng"), 'mean "long"'),
        (lambda: Memory("m").add("x", time="soon"), "not a time"),
        (lambda: Memory("m").add_fact("a", "", "c"), "needs a subject"),
        (lambda: Memory("m").search(""), "empty"),
        (lambda: Memory("m").search("x", 0), "limit"),
        (lambda: Memory("m").forget(), "name the notes"),
    ],
)
def test_bad_input_is_named(wrong, message):
    with pytest.raises(InputError, match=message):
        wrong()
