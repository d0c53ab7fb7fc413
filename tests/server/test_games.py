import csv
import io
import json
from pathlib import Path

import pytest

from folkmoot.game.puzzles import puzzle
from folkmoot.game.world import NAMES
from folkmoot.server import live_game
from folkmoot.server.access import Access
from tests.behaviour.test_judging import judge, table
from tests.model_server import STALL, Refuse
from tests.serving import until
from tests.support.game_player import player

pytestmark = pytest.mark.usefixtures("either_database", "brisk")

SEED = next(seed for seed in range(9) if puzzle(1, seed, NAMES[:2]).world.pedestals[0].reader == "Eira")
COLOUR = puzzle(1, SEED, NAMES[:2]).world.pedestals[0].colour


class Person:
    def __init__(self, app, link):
        self.app, self.route = app, f"seats/{link['link']}"

    def look(self):
        return self.app.ok("GET", self.route)

    def do(self, **move):
        assert self.app.post(f"/api/{self.route}/acts", json=move).status_code == 204

    def tell_the_clue(self):
        self.do(command="use pedestal 1")
        self.do(say=until(lambda: self.look()["scene"]["sight"]["clues"])["pedestal 1"])

    def end(self):
        return until(lambda: (view := self.look())["ending"] and view)


def started(app, *players, **more):
    game = app.ok("POST", "games", {"players": players, "seed": SEED, **more})
    return game["id"], *(Person(app, link) for link in game["links"])


def test_a_person_moves_while_a_model_thinks_and_the_game_outlives_the_server(server, serve):
    app = serve(team := server.team(m=STALL))
    _, eira = started(app, "person", "compat:m")
    x, y = eira.look()["scene"]["sight"]["figures"]["Eira"]["at"]
    until(lambda: server.seen)
    eira.do(step="north")
    assert eira.look()["scene"]["sight"]["figures"]["Eira"]["at"] == [x, y - 1]
    eira.do(command="take red")
    assert "cannot take red" in until(lambda: eira.look()["notice"])
    eira.tell_the_clue()
    app.shut()
    server.script, eira.app = player, serve(team)
    assert eira.end()["ending"] == "won"


def test_a_waiting_model_costs_nothing_until_something_happens(server, serve):
    app = serve(server.team(m=""))
    server.script = player
    _, eira = started(app, "person", "compat:m")
    until(lambda: eira.look() and server.seen)
    for way in ["east", "west"] * 15:
        eira.do(step=way)
    assert len(server.seen) == 1


def test_no_message_holds_what_the_player_cannot_see(server, serve):
    app = serve(server.team(m=""))
    game, eira, harry = started(app, "person", "person")
    eira.do(command="use pedestal 1")
    until(lambda: eira.look()["scene"]["sight"]["clues"])
    scene = harry.look()["scene"]
    assert [t["colour"] for t in (*scene["things"], *scene["sight"]["things"]) if t["kind"] == "pedestal"] == [
        None,
        None,
    ]
    assert (scene["sight"]["clues"], "seed" in json.dumps(harry.look())) == ({}, False)
    app.refused(409, "GET", f"games/{game}")
    assert "seed" not in json.dumps(app.ok("GET", "games"))

    world = puzzle(2, SEED, NAMES[:2]).world
    _, eira, harry = started(app, "person", "person", level=2)
    beyond = next(
        thing for thing in world.things if thing.at[0] // 8 != world.starts["Eira"][0] // 8 and thing.kind != "door"
    )
    harry.do(command="go to door A")
    until(lambda: len(harry.look()["scene"]["rooms"]) == 2)
    harry.do(step="east" if beyond.at[0] > 8 else "west")
    before = eira.look()
    harry.do(step="north")
    assert eira.look() == before
    assert (list(before["scene"]["sight"]["figures"]), f'"{beyond.name}"' in json.dumps(before)) == (["Eira"], False)


def test_agents_alone_can_be_watched_stopped_and_resumed(server, serve):
    app = serve(server.team(m=STALL))
    (game,) = started(app, "scripted", "compat:m")
    until(lambda: server.seen)
    assert app.ok("POST", f"games/{game}/stop")["status"] == "paused"
    server.script = player
    app.ok("POST", f"games/{game}/resume")
    replay = until(lambda: (found := app.ok("GET", f"games/{game}"))["game"]["status"] == "won" and found)
    assert [seat["kind"] for seat in replay["game"]["seats"]] == ["scripted", "model"]
    assert any(frame["scratchpad"] for frame in replay["frames"])
    assert app.ok("GET", f"games/{game}?skip=3")["frames"] == replay["frames"][3:]


def test_a_study_from_its_links_to_its_table(server, serve, folkmoot):
    app, token = serve(server.team(m=""), access=Access(token="t" * 16)), {"authorization": f"Bearer {'t' * 16}"}
    plan = {"name": "Pilot", "consent": "May we?", "games": 3, "players": ["person", "scripted"], "seed": SEED}
    study = app.ok("POST", "studies", plan, headers=token)
    first, second, _ = (Person(app, link) for link in study["links"])
    for route in ("games", "seats/%2e%2e/games", f"studies/{study['id']}/results.csv"):
        assert app.get(f"/api/{route}").status_code in (401, 404)
    app.refused(404, "GET", "seats/guess")
    assert (first.look()["consent"], first.look()["scene"]) == ("May we?", None)
    app.refused(409, "POST", f"{first.route}/acts", {"step": "north"})
    answers = {"helpful": 5, "understood": 4, "clear": 3, "again": 2, "comment": "=1+1"}
    for person in (first, second):
        app.post(f"/api/{person.route}/consent")
    app.refused(409, "PUT", f"{first.route}/answers", answers)
    first.tell_the_clue()
    second.do(give_up=True)
    assert (first.end()["replay"], first.end()["scene"]["players"]["Harry"]) == (None, "scripted")
    app.refused(400, "PUT", f"{first.route}/answers", {**answers, "again": 6})
    assert app.put(f"/api/{first.route}/answers", json=answers).status_code == 204
    text = app.get(f"/api/studies/{study['id']}/results.csv", headers=token).text
    rows = [(r["participant"], r["ending"], r["helpful"], r["comment"]) for r in csv.DictReader(io.StringIO(text))]
    assert rows == [("1", "won", "5", "'=1+1"), ("2", "given up", "", "")]
    assert study["links"][0]["link"] not in text

    server.script = player
    compared = json.loads(folkmoot("play", "--people", *server.flags("m"), "--json").out)["with_people"]
    assert [(row["team"], row["episodes"], row["won"]["value"]) for row in compared] == [
        ("mixed: person + scripted", 2, 0.5),
        ("agents only: m", 2, 1),
        ("agents only: scripted", 2, 1),
    ]


def test_people_label_blind_and_that_validates_a_behaviour(server, serve, folkmoot):
    app = serve(server.team(j=""))
    server.script = judge

    def report():
        flags = (table(), table("u.csv"), "--behaviour", "clarification", *server.flags("j"), "--json")
        return json.loads(folkmoot("behaviours", *flags).out)

    assert not report()["behaviours"][0]["is_validated"]
    sheet = app.ok("GET", "labels?labeller=Kim")
    assert (set(sheet["turn"]), sheet["left"]) == ({"id", "speaker", "context", "text"}, 48)
    while turn := sheet["turn"]:
        sheet = app.ok(
            "PUT", f"labels/{turn['id']}", {"labeller": "Kim", "shown": ["clarification"] * ("?" in turn["text"])}
        )
    found = report()
    assert found["behaviours"][0]["is_validated"]
    folkmoot(
        "behaviours", table(), table("u.csv"), "--behaviour", "clarification", *server.flags("j"), "--report", "r.html"
    )
    page = Path("r.html").read_text()
    assert ("<b>do" in page, "&lt;b&gt;do" in page) == (False, True)
    assert [(each["other"], each["turns"], each["kappa"]["value"]) for each in found["agreements"]] == [("Kim", 48, 1)]


def test_models_do_not_talk_away_their_turns_and_one_that_failed_is_tried_again(server, serve, monkeypatch):
    monkeypatch.setattr(live_game, "RETRY", 0.2)
    app = serve(server.team(m=Refuse(401)))
    _, eira = started(app, "person", "compat:m", "compat:m")
    until(lambda: "has stopped" in eira.look()["notice"])
    server.script = lambda seen: "Do: say I am waiting."
    until(lambda: eira.look()["scene"]["heard"] >= 4)
    for way in ["east", "west"] * 20:
        eira.do(step=way)
    assert (eira.look()["scene"]["heard"] <= 8, eira.look()["notice"]) == (True, "")
