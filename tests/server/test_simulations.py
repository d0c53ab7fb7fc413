"""Simulations and forecasts, in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from folkmoot import Team, simulate
from tests.server.test_deletion import confirm
from tests.server.test_game_screens import NASTY
from tests.server.test_web_app import press
from tests.support.scenarios import acting, actor_in, scenario


def test_the_outcomes_lead_to_a_timeline_that_shows_what_each_actor_knew(page, server, serve):
    server.script = acting(Do="cut", Say=NASTY, To=lambda seen: "Bolt" if actor_in(seen) == "Acme" else "nobody")
    team = Team([server.member("m")])
    simulate(scenario(title="Price war", steps=1), team, rollouts=2, what_if="state.price=20")
    page.goto(f"{serve(team).url}/#/simulations")
    page.get_by_role("link", name="Price war").click()
    expect(page.locator(".notice")).to_contain_text("in a model's world")
    expect(page.get_by_role("row", name="Does it crash?").first).to_contain_text("0% (0% to 66%)30%")
    expect(page.locator(".list li")).to_have_count(4)
    page.get_by_role("link", name="Its timeline").click()
    expect(page.locator(".entry.message")).to_have_text(f"Acme to Bolt, in private: {NASTY}")
    page.get_by_label("Show").select_option("Core")
    expect(page.locator(".entry.message")).to_have_count(0)
    expect(page.locator(".entry.action")).to_have_count(3)
    assert page.locator("main img").count() == 0


def test_a_forecast_shows_its_spread_and_is_resolved(page, server, serve):
    team = server.team({"protocol": "forecast"}, a="Crux: The steel.\nAnswer: 20%", b="Answer: 80%")
    page.goto(f"{serve(team).url}/#/runs/{team.ask('Will it open?').run_id}")
    expect(page.locator(".answer")).to_have_text("50%")
    expect(page.locator(".figures")).to_contain_text("20% to 80%")
    expect(page.locator(".account")).to_contain_text("a: The steel.")
    press(page, "Mark the right answer")
    page.get_by_role("dialog").get_by_role("combobox").select_option("0")
    page.get_by_role("dialog").locator("[type=submit]").click()
    expect(page.locator(".tools")).to_contain_text("Right answer: 0")


def test_a_simulation_is_started_with_a_what_if_watched_and_deleted(page, server, serve, hold):
    script = acting(Do="cut")
    server.script = lambda seen: hold.saying(script(seen)) if "turn 2 of" in seen.prompt else script(seen)
    page.goto(f"{serve(Team([server.member('m')])).url}/#/simulations")
    page.get_by_role("link", name="New simulation").click()
    page.locator("[type=file]").set_input_files(scenario(title="Price war", steps=2))
    expect(page.get_by_label("Start from")).to_have_value("")
    page.get_by_label("Rollouts").fill("1")
    page.get_by_label("What-ifs").fill("state.prise=20")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text('did you mean "price"')
    page.get_by_label("What-ifs").fill("state.price=20")
    press(page, "Start")
    page.locator(".list a").first.click()
    expect(page.locator(".entry.action")).to_have_count(3)
    hold.set()
    expect(page.locator(".entry.action")).to_have_count(6)
    page.get_by_role("link", name="All the rollouts").click()
    expect(page.locator(".card", has_text="state.price=20").locator("table").last).to_contain_text("+10")
    confirm(page)
    expect(page.locator(".empty")).to_be_visible()


@pytest.mark.parametrize(
    ("changes", "what_if"),
    [
        ({"timeline": "t.csv"}, ""),
        ({"rules": "rules.py"}, ""),
        ({"actors": [{"name": "A", "team": "team.toml"}]}, ""),
        ({}, "actors.Acme.model=compat:other"),
        ({}, "timeline=t.csv"),
    ],
)
def test_a_scenario_from_a_client_names_no_file_and_no_model(server, serve, changes, what_if):
    body = {"scenario": Path(scenario(**changes)).read_text(), "what_if": [what_if]}
    assert "names a file or a model" in serve(server.team(m="")).refused(400, "POST", "simulations", body)


def test_a_scenario_is_drafted_from_a_description(page, server, serve):
    server.script = acting()
    page.goto(f"{serve(Team([server.member('m')])).url}/#/new-simulation")
    press(page, "Draft from a description")
    page.get_by_label("The situation").fill("Two bakers feud.")
    press(page, "Write it")
    expect(page.get_by_label("Scenario", exact=True)).to_have_value(re.compile('title = "Two bakers feud."'))


def test_a_forecast_is_started_with_a_what_if(page, server, serve):
    app = serve(server.team(a=lambda seen: f"Answer: {20 if 'strike' in seen.prompt else 70}%"))
    page.goto(f"{app.url}/#/forecasts")
    page.get_by_label("Question").fill("Will it open?")
    page.get_by_label("What-ifs").fill("There is a strike.")
    press(page, "Start")
    expect(page.get_by_label("The chances").get_by_role("row")).to_have_text(
        ["CaseChancePoints", "As things stand70%", re.compile("There is a strike.20%-50")]
    )
    confirm(page)
    expect(page.locator(".empty")).to_be_visible()
    assert app.ok("GET", "runs") == []
