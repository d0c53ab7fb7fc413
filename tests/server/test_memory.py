from folkmoot import Memory
from tests.support.memory_teams import learner, sent, team_of


def test_only_the_spaces_of_its_teams_are_offered(server, serve):
    Memory("other").add("Elsewhere.")
    app = serve(team_of(server))
    note = app.ok("POST", "memory/s/notes", {"text": "The kettle is broken.", "private_to": "ada"})
    assert app.ok("GET", "memory") == [{"name": "s", "notes": 1, "members": ["ada", "bo"]}]
    assert 'mean "ada"' in app.refused(400, "POST", "memory/s/notes", {"text": "Hush.", "private_to": "adda"})
    assert app.ok("GET", "memory/s/notes?q=kettle") == [note]
    assert app.ok("GET", "memory/s/notes?kind=fact") == []
    app.refused(404, "GET", "memory/other/notes")
    app.refused(404, "DELETE", "memory/s/notes/1")
    app.refused(400, "POST", "memory/s/notes", {"text": " "})
    assert app.ok("DELETE", f"memory/s/notes/{note['number']}") == {"erased": 1, "retired": 0}
    assert len(Memory("other").notes()) == 1


def test_marking_the_right_answer_leaves_a_case(server, serve):
    server.script = learner()
    app = serve(team_of(server, "lessons"))
    app.ok("PUT", f"runs/{app.ask()['run_id']}/right-answer", {"answer": "5"})
    assert app.ok("GET", "memory/s/notes?kind=case")[0]["text"].endswith("=> 5")


def test_a_note_is_sent_only_with_a_question_that_it_bears_on(server, serve):
    server.script = learner()
    app = serve(team_of(server, "insights", "notes"))
    for text in ["The vault has four keys.", "The wifi password is tiger-2-blue.", *["Tomatoes like sun."] * 8]:
        app.ok("POST", "memory/s/notes", {"text": text})
    for question in ("How many keys has the vault?", "What is 2 + 2?", "How many days are left this year?"):
        app.ask(question)
    assert ("four keys" in sent(server), "tiger" in sent(server)) == (True, False)
    app.ask("What is the wifi password?")
    assert "tiger-2-blue" in sent(server)
