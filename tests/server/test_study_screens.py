"""Studies, and a person's slips and mishaps in a game, in Chromium."""

import csv
import io

import pytest
from playwright.sync_api import expect

from folkmoot import Member, Team
from folkmoot.game import episode
from folkmoot.game.scripted import scripted
from folkmoot.game.world import COLOURS
from folkmoot.server import live_game
from folkmoot.server.access import Access
from tests.behaviour.test_judging import judge, table
from tests.models.local.test_embedded import SMALLEST
from tests.server.test_deletion import confirm
from tests.server.test_games import COLOUR, SEED, Person, started
from tests.server.test_web_app import downloaded, press, say
from tests.serving import until
from tests.support.game_player import player

pytestmark = pytest.mark.usefixtures("brisk")
WRONG = next(colour for colour in COLOURS if colour != COLOUR)


@pytest.fixture
def app(server, serve):
    return serve(server.team(m=""))


def study_of(app, *players, games=1, **options):
    plan = {"name": "Pilot", "consent": "May we?", "games": games, "players": players, "seed": SEED}
    return app.ok("POST", "studies", plan, **options)


def results(app, study):
    return list(csv.DictReader(io.StringIO(app.get(f"/api/studies/{study['id']}/results.csv").text)))


def sit(page, person):
    page.goto(f"{person.app.url}/#/seat/{person.route.partition('/')[2]}")


def consent(page, app, link):
    sit(page, Person(app, link))
    page.get_by_role("checkbox").check()
    press(page, "Begin")


def test_a_withdrawal_renumbers_nobody_and_the_links_are_exported_and_the_study_deleted(page, app, folkmoot):
    study = study_of(app, "person", "scripted", games=3)
    for link in study["links"]:
        app.post(f"/api/seats/{link['link']}/consent")
    page.goto(f"{app.url}/#/game")
    press(page, "Links")
    press(page, "Withdraw participant 1")
    press(page, "Withdraw")
    expect(page.get_by_label("Pilot")).to_contain_text("0 of 2")
    assert [row["participant"] for row in results(app, study)] == ["2", "3"]
    press(page, "Links")
    links = list(csv.DictReader(downloaded(page, "Download the links").read_text().splitlines()))
    assert (links[0]["participant"], links[0]["link"]) == ("2", f"{app.url}/#/seat/{study['links'][1]['link']}")
    press(page, "Close")
    confirm(page, page.get_by_label("Pilot"))
    expect(page.get_by_label("Pilot")).to_have_count(0)
    app.refused(404, "GET", f"seats/{study['links'][1]['link']}")
    folkmoot("delete", "--study", study_of(app, "person", "scripted")["id"], "--yes")
    assert app.ok("GET", "games")["studies"] == []


def test_the_time_until_giving_up_counts(app):
    study = study_of(app, "person", "scripted")
    eira = Person(app, study["links"][0])
    app.post(f"/api/{eira.route}/consent")
    until(lambda: eira.look()["scene"]["heard"])
    app.services.games.loaded(study["links"][0]["game"]).episode._since -= 100
    eira.do(give_up=True)
    assert float(results(app, study)[0]["seconds"]) >= 100


def test_a_failing_model_is_shown_and_recorded(page, app, server, monkeypatch):
    monkeypatch.setattr(live_game, "RETRY", 0.3)
    study = study_of(app, "person", "compat:m")  # whose replies are empty
    consent(page, app, study["links"][0])
    expect(page.locator(".stage").get_by_role("alert").first).to_contain_text("model has stopped")
    server.script = player
    expect(page.locator(".stage")).not_to_contain_text("model has stopped")
    assert int(results(app, study)[0]["model_failures"]) > 0


def test_a_held_enter_labels_one_turn_and_nothing_of_the_judges_reaches_the_page(page, app, server, folkmoot):
    server.script, bodies = judge, []
    folkmoot("behaviours", table(), "--behaviour", "clarification", *server.flags("j"))
    page.on("response", lambda response: "/api/" in response.url and bodies.append(response))
    page.goto(f"{app.url}/#/label")
    say(page, "Your name", "Kim")
    for _ in range(4):
        expect(page.locator(".labelling")).to_be_visible()
        page.wait_for_timeout(450)
        page.keyboard.down("Enter")
    expect(page.locator(".labelling")).to_contain_text("1 done, 23 left")
    assert [set(each.json()["turn"]) for each in bodies] == [{"id", "speaker", "context", "text"}] * 2
    assert page.get_by_role("checkbox", checked=True).count() == 0


@pytest.mark.parametrize("token", [None, "t" * 16])
def test_a_participants_browser_opens_nothing_else(page, server, serve, caplog, token):
    app = serve(server.team(m=""), access=Access(token=token))
    study = study_of(app, "person", "scripted", headers={"authorization": f"Bearer {token}"})
    page.goto(f"{app.url}/static/icon.svg")
    page.evaluate("token => token && localStorage.setItem('token', token)", token)  # it was the owner's browser
    consent(page, app, study["links"][0])
    expect(page.locator(".party")).to_be_visible()
    assert page.get_by_role("link").count() == 0
    assert page.evaluate("fetch('api/games').then((response) => response.status)") == 401
    page.goto(f"{app.url}/#/game")
    expect(page.locator("[type=password]")).to_be_visible()
    page.locator("[type=password]").fill(token or caplog.messages[-1].split()[-1])
    press(page, "Go on")
    expect(page.get_by_label("Pilot")).to_be_visible()


def test_with_no_token_a_private_window_is_locked_too_and_the_owners_browser_is_not(page, browser, app):
    page.goto(f"{app.url}/#/game")
    expect(page.get_by_label("Level")).to_be_visible()
    with browser.new_context() as theirs, browser.new_context() as private:
        consent(theirs.new_page(), app, study_of(app, "person", "scripted")["links"][0])
        (other := private.new_page()).goto(f"{app.url}/#/game")
        expect(other.get_by_label("Key")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Pilot")).to_be_visible()


def test_two_people_meet_in_a_waiting_room(page, app):
    first, second = study_of(app, "person", "person")["links"]
    consent(page, app, first)
    expect(page.get_by_role("status")).to_have_text("Waiting for Harry.")
    app.refused(409, "POST", f"seats/{first['link']}/acts", {"step": "north"})
    consent(other := page.context.new_page(), app, second)
    for each in (page, other):
        expect(each.locator(".party")).to_be_visible()


def test_the_script_says_what_it_has_understood_and_the_chat_keeps_the_focus(page, app):
    _, eira = started(app, "person", "scripted")
    sit(page, eira)
    press(page, "Read pedestal 1")
    expect(page.locator(".goal")).to_contain_text(COLOUR)
    place = eira.look()["scene"]["sight"]["figures"]["Eira"]
    page.get_by_role("textbox").focus()
    for words, answer in ((f"don't use {WRONG}", "I will not use"), ("was a sad day", "I did not understand")):
        page.keyboard.type(f"{words}\n")
        expect(page.get_by_role("log")).to_contain_text(answer)
    assert eira.look()["scene"]["sight"]["figures"]["Eira"] == place
    page.get_by_role("button", name="Tell:").click()
    expect(page.locator(".ending")).to_contain_text("Every pedestal has its colour")


def test_a_double_click_makes_one_move(page, app):
    _, harry = started(app, "scripted", "person")
    sit(page, harry)
    expect(page.get_by_role("log")).to_contain_text(COLOUR)
    box = page.locator(".moves button").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 10)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        paint = page.get_by_role("button", name="Paint pedestal")
        box = paint.bounding_box()
        page.mouse.move(box["x"] + 20, box["y"] + 10)
    press(page, "Give up")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    assert harry.end()["ending"] == "given up"


def test_a_message_that_is_sent_offline_arrives_once(page, app):
    _, eira, harry = started(app, "person", "person")
    sit(page, eira)
    expect(page.locator(".party")).to_be_visible()
    page.route("**/acts", lambda route: (route.fetch(), route.abort()))  # it gets through, and the answer does not
    say(page, "Say something", "first")
    expect(page.locator(".unsent")).to_contain_text("first")
    page.context.set_offline(True)
    say(page, "Say something", "second")
    expect(page.locator(".unsent")).to_contain_text("second")
    page.unroute_all(behavior="ignoreErrors")
    page.goto("about:blank")
    page.context.set_offline(False)
    sit(page, eira)
    expect(page.get_by_role("log").get_by_role("listitem")).to_have_text(["You first", "You second"])
    assert harry.look()["scene"]["heard"] == 2


def test_a_game_ends_when_the_model_that_it_needs_has_no_turns_left(page, app, server, monkeypatch):
    monkeypatch.setattr(episode.EpisodeState, "most_turns", 2)
    server.script = lambda seen: f"Do: take {COLOURS[len(server.seen) % 2]}"
    sit(page, started(app, "person", "compat:m")[1])
    expect(page.locator(".ending")).to_contain_text("can no longer be won")


def test_a_person_wins_the_second_level_beside_the_real_embedded_model(page, serve):
    app = serve(Team([Member("m", SMALLEST)]))
    game, eira = started(app, "person", SMALLEST, level=2)
    sit(page, eira)
    expect(page.locator(".party")).to_contain_text("a language model talks, and a script moves")
    say(page, "Say something", "lovely weather for painting")
    until(lambda: (live := app.services.games.loaded(game)).episode.result("won").usage.calls and not live.problem)

    def play_as_the_script_would():
        if (live := app.services.games.loaded(game)) and not live.ending:
            choice = scripted(live.episode.match.known["Eira"])
            eira.do(**{"say": choice.words} if choice.words else {"command": str(choice.command)})
            page.wait_for_timeout(60)
        return eira.look()["ending"]

    assert until(play_as_the_script_would) == "won"
    expect(page.locator(".ending")).to_contain_text("Every pedestal")
