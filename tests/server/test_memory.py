from folkmoot import Memory
from tests.remembering import learner, team_of
from tests.serving import until


def test_only_the_spaces_of_its_teams_are_offered(server, serve):
    Memory("other").add("Elsewhere.")
    app = serve(team_of(server))
    note = app.ok("POST", "memory/s/notes", {"text": "The kettle is broken.", "private_to": "ada"})
    assert app.ok("GET", "memory") == [{"name": "s", "notes": 1}]
    assert app.ok("GET", "memory/s/notes?q=kettle") == [note]
    assert app.ok("GET", "memory/s/notes?kind=fact") == []
    app.refused(404, "GET", "memory/other/notes")
    app.refused(404, "DELETE", "memory/s/notes/1")
    app.refused(400, "POST", "memory/s/notes", {"text": " "})
    assert app.ok("DELETE", f"memory/s/notes/{note['number']}") == {"erased": 1, "retired": 0}
    assert len(Memory("other").notes()) == 1


def test_marking_the_right_answer_starts_a_lesson(server, serve):
    server.script = learner(Lesson="Count again.")
    app = serve(team_of(server, "lessons"))
    app.ok("PUT", f"runs/{app.ask()['run_id']}/right-answer", {"answer": "5"})
    assert until(lambda: app.ok("GET", "memory/s/notes?kind=lesson"))[0]["text"] == "Count again."
