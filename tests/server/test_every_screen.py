"""What holds of every screen: it fits a phone, its plots can be read, and it needs neither sight nor a mouse."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from folkmoot import Memory, MemorySettings, Team
from tests.behaviour.test_judging import judge, table
from tests.model_server import Refuse
from tests.server.test_games import SEED
from tests.server.test_jobs import job_request
from tests.serving import until
from tests.support.replies import well_formed
from tests.support.scenarios import acting, scenario

SMALLEST_TEXT = """() => Math.min(99, ...[...document.querySelectorAll("main svg text")]
    .filter((text) => text.getBoundingClientRect().width)
    .map((text) => [parseFloat(getComputedStyle(text).fontSize), text.getScreenCTM()])
    .map(([size, { a, b }]) => size * Math.hypot(a, b)))"""
UNREACHED = """() => [...document.querySelectorAll("main *")].filter((each) => each.onclick && each.tabIndex < 0
    && !each.matches("canvas") && !each.querySelector("a") && each.textContent).map((each) => each.outerHTML)"""


def populated(server, serve, folkmoot):
    """A server with something on every screen, and the address of each screen by its name."""
    members = [server.member(name) for name in ("ada", "bo", "cy")]
    app = serve({"team": Team(members), "keeper": Team(members, memory=MemorySettings("notes"))})
    Memory("notes").add_fact("Vault", "is in", "Oslo", cites=[Memory("notes").add("The vault is in Oslo.")])

    def answer(seen):
        number = int((re.search(r"is (\d+) \+ 0", seen.prompt) or [0, 4])[1])
        return number + (number % {"ada": 7, "bo": 5, "cy": 2}[seen.model] == 0)

    server.script = script = well_formed(answer)
    runs = {
        "verdict": app.ask(follows=app.ask()["run_id"]),
        "approval": app.ask(approval=True),
        "turn": app.ask(seat=True, choices=["4", "5"]),
        "panel": app.ask("Should we move?", protocol="hive"),
    }
    body = job_request(app, "batch", "question,answer\n" + "".join(f"What is {n} + 0?,{n}\n" for n in range(55)))
    batch, evaluation = (
        app.finished(app.ok("POST", "jobs", {**body, **more}))["id"]
        for more in ({}, {"job": "eval", "fit": True, "examples": False})
    )
    server.script = lambda seen: Refuse(401) if seen.model == "bo" else script(seen)
    runs["outage"] = app.ask()
    server.script = acting(Do="cut")
    played = {"scenario": Path(scenario(steps=2)).read_text(), "rollouts": 2, "what_if": ["state.price=20"]}
    simulation = app.ok("POST", "simulations", played)["about"]["id"]
    forecast = app.ok("POST", "forecasts", {"question": "Will it open?", "what_if": ["There is a strike."]})
    until(lambda: app.ok("GET", f"simulations/{simulation}")["report"])
    server.script = judge
    folkmoot("behaviours", table(), "--behaviour", "clarification", *server.flags("j"))
    game, watched = (
        app.ok("POST", "games", {"players": [each, "scripted"], "level": 2, "seed": SEED})
        for each in ("person", "scripted")
    )
    study = app.ok("POST", "studies", {"name": "Pilot", "consent": "May we?", "games": 2, "players": ["person"] * 2})
    links = [each["link"] for each in study["links"]]
    for link in links[1:]:
        app.post(f"/api/seats/{link}/consent")
    for link in links[2:]:
        app.post(f"/api/seats/{link}/acts", json={"give_up": True})
    plain = (
        "history",
        "teams",
        "new-team",
        "memory",
        "evaluate",
        "simulations",
        "new-simulation",
        "forecasts",
        "game",
        "label",
    )
    return app, {
        "ask": "",
        **{name: name for name in plain},
        **{name: f"runs/{run['run_id']}" for name, run in runs.items()},
        "table": f"tables/{body['table']}",
        "batch": f"evaluate/{batch}",
        "evaluation": f"evaluate/{evaluation}",
        "review": f"review/{batch}",
        "simulation": f"simulations/{simulation}",
        "rollout": f"rollouts/{simulation}.0",
        "forecast": f"forecasts/{forecast['id']}",
        "replay": f"game/{watched['id']}",
        "seat": f"seat/{game['links'][0]['link']}",
        "consent": f"seat/{links[0]}",
        "waiting room": f"seat/{links[1]}",
        "questionnaire": f"seat/{links[3]}",
        "locked": "history",
    }


def visit(page, app, address):
    page.goto("about:blank")
    page.goto(f"{app.url}/#/{address}")
    expect(page.locator("main h1")).to_be_attached()
    expect(page.locator("main")).not_to_contain_text("That did not load")
    if address == "label":
        page.get_by_label("Your name").fill("Kim")
        page.keyboard.press("Enter")
    page.wait_for_timeout(200)


def test_every_screen_fits_and_has_no_serious_finding(page, server, serve, folkmoot):
    (app, screens), axe, faults = populated(server, serve, folkmoot), Axe(), []
    for name, address in screens.items():
        visit(page, app, address)
        for width, theme in ((390, "dark"), (1280, "light")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=theme)
            found = axe.run(page).response["violations"]
            faults += [
                (name, width, each["id"], each["nodes"][0]["html"][:200])
                for each in found
                if each["impact"] in ("serious", "critical")
            ]
            faults += [(name, width, "overflows")] * (page.evaluate("document.documentElement.scrollWidth") > width)
            faults += [(name, width, "small print in a plot")] * (page.evaluate(SMALLEST_TEXT) < 10)
        faults += [(name, "needs a mouse", each) for each in page.evaluate(UNREACHED)]
    assert faults == []


@pytest.mark.usefixtures("brisk")
def test_a_question_is_asked_and_a_game_is_won_by_keyboard_alone(page, server, serve):
    def choose(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if name in page.evaluate(
                "document.activeElement.matches('a, button') ? document.activeElement.textContent : ''"
            ):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    app = serve(server.team(ada="Answer: 4"))
    page.goto(app.url)
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("What is 2 + 2?\n")
    expect(page.locator(".answer")).to_contain_text("4")
    app.ok("POST", "games", {"players": ["person", "scripted"], "seed": SEED})
    for name, then in (("Game", ".list"), ("Level 1", ".board"), ("Read pedestal", ".talk .paint"), ("Tell", ".won")):
        choose(name)
        expect(page.locator(then).first).to_be_visible()
