"""Conversations in Chromium, with models that fail and people who reload."""

import re

import pytest
from playwright.sync_api import expect

from folkmoot import Team
from tests.model_server import STALL, Refuse
from tests.server.test_web_app import press, say
from tests.serving import until
from tests.support.replies import well_formed


def test_a_panel_shows_an_outage_and_goes_on_when_the_server_is_back(page, server, serve):
    server.script = script = well_formed()
    app = serve(Team([server.member("a")], protocol="hive"))
    page.goto(f"{app.url}/#/runs/{app.start('Should we move?')}")
    expect(page.locator(".suggestions")).to_be_visible()
    for number, mend in (
        (2, lambda: press(page, "Ask them again")),
        (3, lambda: say(page, "Ask the panel", "And now?")),
    ):
        server.script = lambda _: Refuse(503, headers={"retry-after": "0"})
        say(page, "Ask the panel", f"What of option {number}?")
        expect(page.locator(".outages")).to_contain_text(re.compile("could not be reached.*503"))
        expect(page.locator(".exchange")).to_contain_text("failed")
        server.script = script
        mend()
        expect(page.locator(".outages")).to_have_count(0)
        expect(page.locator(".suggestions")).to_be_visible()
        expect(page.locator(".round").last.locator(".turn .prose")).to_have_count(3)
    press(page, "End with a brief")
    expect(page.get_by_role("heading", name="Still open")).to_be_visible()
    expect(page.locator(".round").last.locator(".turn")).to_have_count(5)


def test_a_verdict_that_lacks_a_member_can_be_mended(page, server, serve):
    app = serve(server.team(ada="Answer: 4", bo=[Refuse(401), "Answer: 4"]))
    page.goto(f"{app.url}/#/runs/{app.start()}")
    expect(page.locator(".outages")).to_contain_text("bo could not be reached")
    press(page, "Ask them again")
    expect(page.locator(".figures")).to_contain_text("100%")
    assert (len(server.asked("ada")), page.locator(".outages").count()) == (1, 0)


def test_the_dissenter_sees_its_own_reply_and_history_joins_the_thread(page, server, serve):
    app = serve(server.team(ada="Pairs.\nAnswer: 4", bo="Pairs.\nAnswer: 4", cy="Carry one.\nAnswer: 5"))
    app.ask("What is 1 + 3?")
    page.goto(f"{app.url}/#/runs/{app.start()}")
    for count, member in enumerate(("cy", "ada"), 1):
        expect(page.locator(".verdict")).to_have_count(count)
        page.get_by_label("To", exact=True).select_option(member)
        say(page, "Ask a follow-up", "Why did you say that?")
    expect(page.locator(".verdict")).to_have_count(3)
    own = [re.search('yourself said then:\n"""\n(.*)', server.asked(each)[-1].prompt)[1] for each in ("cy", "ada")]
    assert own == ["Carry one.", "Pairs."]
    page.get_by_role("link", name="History").click()
    expect(page.locator(".list li")).to_have_text([re.compile(r"2 \+ 2.*2 follow-ups"), re.compile(r"1 \+ 3")])
    page.get_by_role("searchbox").fill("2 + 2?")
    expect(page.locator(".list li")).to_have_text([re.compile("2 follow-ups")])


@pytest.mark.parametrize("protocol", ["brainstorm", "hive"])
def test_a_late_remark_adds_to_the_findings_and_a_follow_up_is_told_them_all(server, serve, hold, protocol):
    server.script = script = well_formed()
    app = serve(Team([server.member(name) for name in "abc"], protocol=protocol, autopilot=True))
    plain, calls = app.ask("How could we grow?")["verdict"], len(server.seen)
    server.script = lambda seen: hold.saying(script(seen)) if len(server.seen) >= 2 * calls else script(seen)
    run = app.start("How could we grow?")
    until(lambda: len(server.seen) == 2 * calls)
    app.ok("POST", f"runs/{run}/remarks", {"text": "We have no money."})
    hold.set()
    assert app.end(run)["verdict"]["answer"].startswith(f"{plain['answer']}\n\nAfter your remark: ")
    app.ask("What is 2 + 2?", follows=run, protocol="vote")
    said = [data["text"] for _, name, data in app.events(run) if name == "turn"]
    findings = [idea["text"] for idea in plain["ideas"]] or said
    assert [each for each in findings if each not in server.seen[-1].prompt] == []


def test_a_typed_reason_goes_with_a_rejection_and_reaches_the_follow_up(page, server, serve):
    app = serve(server.team({"approval": True}, ada="**Pairs** add.\nAnswer: a*b*c"))
    page.goto(f"{app.url}/#/runs/{app.start(kind='text')}")
    expect(page.locator(".request strong")).to_have_text("Pairs")
    expect(page.locator(".request pre")).to_have_text("a*b*c")
    say(page, "Your reason", "too dear")
    expect(page.locator(".request")).to_contain_text("neither a plain")
    expect(page.get_by_role("textbox")).to_have_value("too dear")
    press(page, "Reject")
    expect(page.locator(".verdict")).to_contain_text("rejected the team's answer (too dear)")
    expect(page.get_by_role("textbox")).to_have_value("")
    say(page, "Ask a follow-up", "Then what?")
    until(lambda: "too dear" in server.seen[-1].prompt)


def test_a_reload_keeps_a_drafts_files_and_choices(page, server, serve):
    page.goto(serve(server.team(ada="Answer: B")).url)
    page.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Pears."})
    press(page, "Options")
    page.get_by_label("Choices").fill("apples\npears")
    page.get_by_label("Take a seat").check()
    page.get_by_role("textbox", name="Ask your question").fill("Which is **ripe**?")
    expect(page.get_by_role("button", name="Remove a.txt")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Choices")).to_have_value("apples\npears")
    press(page, "Ask")
    expect(page.locator(".request strong")).to_have_text("ripe")
    assert "Pears." in server.seen[0].prompt
    page.get_by_role("link", name="Ask", exact=True).click()
    expect(page.get_by_role("textbox", name="Ask your question")).to_have_value("")
    assert (page.get_by_label("Choices").is_hidden(), page.get_by_text("a.txt").count()) == (True, 0)


def test_a_stopped_run_is_called_so_and_an_earlier_one_is_followed_once_resumed(page, server, serve, folkmoot):
    app = serve(server.team(ada="Answer: 4", bo=[STALL, "Answer: 4"]))
    first = app.start()
    until(lambda: len(server.seen) == 2 and app.ok("GET", f"runs/{first}/calls"))
    app.ok("POST", f"runs/{first}/stop")
    assert "stopped" in folkmoot("runs").out
    page.goto(f"{app.url}/#/runs/{app.ask('What is 1 + 3?', follows=first)['run_id']}")
    expect(page.locator(".run .badge")).to_have_text(["stopped", "decided"])
    press(page, "Go on")
    expect(page.locator(".run .badge")).to_have_text(["decided", "decided"])
    expect(page.get_by_text("Starting…")).to_have_count(0)


def test_a_team_in_a_seat_says_that_it_is_a_copy_and_a_reload_keeps_the_editor(page, server, serve):
    page.goto(f"{serve(server.team(ada='Answer: 4')).url}/#/new-team")
    page.get_by_label("Team name").fill("outer")
    page.get_by_role("button", name="Remove").last.click()
    page.get_by_label("Model").first.select_option(label="A copy of the team team")
    page.reload()
    expect(page.locator(".member")).to_have_count(2)
    expect(page.locator(".member").first.get_by_text("This is a copy")).to_be_visible()
    press(page, "Save team")
    expect(page.get_by_label("outer")).to_contain_text("a copy of a team")
