"""The web app, in Chromium."""

import csv
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from folkmoot import Member, Memory, Team, fit
from folkmoot.server.access import Access
from tests.hostile import hostile
from tests.model_server import STALL
from tests.serving import until
from tests.support.memory_teams import team_of
from tests.support.replies import well_formed
from tests.support.tickets import tickets


def say(page, label, words):
    page.get_by_role("textbox", name=label).fill(words)
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return Path(download.value.path())


def test_asking_reloading_mid_run_tracing_and_following_up(page, server, serve, hold):
    reasons = "Two pairs make $2^2$ in all.\nAnswer: 4"
    app = serve(server.team(ada=[hold.saying(reasons), "Answer: 4"], bo=["Answer: 5", "Answer: 4"], cy="Answer: 4"))
    page.goto(app.url)
    page.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Pears."})
    expect(page.get_by_role("button", name="Remove a.txt")).to_be_visible()
    say(page, "Ask your question", "What is 2 + 2?")
    for _ in range(2):
        expect(page.locator(".speaking")).to_have_text([re.compile("ada.*Two pairs make")])  # once the others end
        page.reload()
    hold.set()
    expect(page.locator(".answer")).to_have_text(re.compile("^4"))
    expect(page.get_by_role("img", name="bo: 5, then 4")).to_be_visible()
    expect(page.locator(".turn")).to_have_count(6)
    expect(page.locator(".turn math")).to_be_visible()
    page.locator(".answer").get_by_role("link", name="Source: bo, round 2").click()
    expect(page.locator("[data-anchor=turn-2-bo]")).to_be_focused()
    press(page, "What bo was sent in round 2")
    expect(page.get_by_role("dialog")).to_contain_text(server.asked("bo")[1].texts[-1])
    page.keyboard.press("Escape")
    say(page, "Ask a follow-up", "What is that times 1?")
    expect(page.locator(".verdict")).to_have_count(2)
    assert (len(server.seen), "Pears." in server.seen[-1].prompt, "2 + 2" in server.seen[-1].prompt) == (9, True, True)


def test_interjecting_and_stopping(page, server, serve, hold):
    app = serve(server.team(ada=[hold.saying("Answer: 4"), STALL, "Eleven, then."], bo="Answer: 4"))
    page.goto(app.url)
    say(page, "Ask your question", "What is 2 + 2?")
    expect(page.locator(".turn")).to_have_count(2)
    page.get_by_label("To", exact=True).select_option("ada")
    say(page, "Put in a word", "And in base three?")
    expect(page.locator(".remark")).to_have_text("To ada: And in base three?")
    hold.set()
    until(lambda: len(server.asked("ada")) == 2)
    press(page, "Stop")
    expect(page.locator(".notes")).to_contain_text("A person stopped the run")
    press(page, "Go on")
    expect(page.locator(".turn").last).to_contain_text("Eleven, then.")
    expect(page.locator(".verdict")).not_to_contain_text("stopped")


def test_a_remark_typed_as_the_run_ends_is_not_silently_sent_as_a_follow_up(page, server, serve, hold):
    app = serve(server.team(ada=hold.saying("Answer: 4")))
    page.goto(f"{app.url}/#/runs/{app.start()}")
    page.get_by_role("textbox", name="Put in a word").fill("What is 3 + 1?")
    hold.set()
    page.get_by_role("textbox", name="Ask a follow-up").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    assert len(app.ok("GET", "runs")) == 1
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_count(2)


def test_steering_a_panel(page, server, serve):
    server.script = well_formed()
    page.goto(serve(Team([server.member("a")])).url)
    page.get_by_role("button", name="Steer a panel").click()
    page.keyboard.press("Enter")
    suggested = page.locator(".suggestions button").nth(1)
    topic = suggested.inner_text()
    suggested.click()
    expect(page.get_by_role("heading", name=f"Round 2: {topic}")).to_be_visible()
    expect(page.get_by_role("button", name="End with a brief")).to_be_visible()
    page.get_by_label("To", exact=True).select_option(index=2)
    say(page, "Ask the panel", "What would it cost?")
    expect(page.locator(".round", has_text="Round 3: What would it cost?").locator(".turn")).to_have_count(1)
    page.get_by_label("To", exact=True).select_option(index=0)
    say(page, "Ask the panel", "@Nobody why?")
    expect(page.locator(".awaited .notice")).to_contain_text("Nobody here is called")
    press(page, "End with a brief")
    expect(page.get_by_role("heading", name="Still open")).to_be_visible()


def test_taking_a_seat_and_approving(page, server, serve):
    page.goto(serve(server.team(ada="Secret reasons.\nAnswer: B")).url)
    press(page, "Options")
    page.get_by_label("Choices").fill("yes\nno")
    page.get_by_label("Take a seat").check()
    page.get_by_label("Ask my approval").check()
    say(page, "Ask your question", "Is 221 prime?")
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Secret")
    press(page, "no")
    press(page, "Approve")
    expect(page.locator(".verdict")).to_contain_text("A person approved")
    expect(page.locator(".figures")).to_contain_text("100%")


def test_the_page_outlasts_a_restart_of_the_server(page, server, serve):
    team = server.team(ada=[STALL, "Answer: 4"])
    app = serve(team)
    page.goto(f"{app.url}/#/runs/{app.start()}")
    expect(page.locator(".speaking")).to_be_visible()
    until(lambda: server.seen)
    page.get_by_role("textbox").fill("Half a thought")
    app.shut()
    expect(page.locator(".activity")).to_contain_text("connection is lost")
    serve(team, port=app.port)
    expect(page.locator(".answer")).to_contain_text("4")
    expect(page.locator(".turn")).to_have_count(1)
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("Half a thought")


def test_history_marking_and_teams(page, server, serve):
    app = serve(server.team(ada="Answer: 4"))
    page.goto(f"{app.url}/#/history")
    expect(page.locator(".empty")).to_contain_text("No runs yet")
    run, _ = app.ask("What is 2 + 3?")["run_id"], app.ask("What is 9 - 5?")
    page.get_by_role("searchbox").fill("2 + 3")
    expect(page.locator(".list li")).to_have_count(1)
    page.locator(".list a").click()
    press(page, "Mark the right answer")
    say(page, "Right answer", "5")
    expect(page.get_by_role("button", name="Right answer: 5")).to_be_visible()
    assert run in downloaded(page, "Export Markdown").read_text()
    page.get_by_role("link", name="Teams").click()
    page.get_by_role("link", name="New team").click()
    page.get_by_label("Persona").first.fill("A pirate.")
    page.get_by_label("Name", exact=True).nth(1).fill("member 1")
    say(page, "Team name", "My crew")
    expect(page.get_by_role("alert")).to_contain_text('Two members are named "member 1"')
    page.get_by_role("button", name="Remove").nth(1).click()
    press(page, "Save team")
    page.get_by_label("my-crew").get_by_role("button", name="Ask").click()
    say(page, "Ask your question", "What is 2 + 2?")
    expect(page.locator(".figures")).to_contain_text("2 calls")
    assert sum("A pirate." in seen.prompt for seen in server.seen) == 1


def test_evaluating(page, server, serve, hold):
    server.script = lambda seen: hold.saying("Answer: 4") if "is 9 " in seen.prompt else "Answer: 4"
    page.goto(f"{serve(Team([server.member('a'), server.member('b')])).url}/#/evaluate")
    table = "Prompt,Answer\n" + "".join(f"What is {n} + {4 - n}?,4\n" for n in range(10))
    page.get_by_label("Table").set_input_files({"name": "a.pdf", "mimeType": "text/csv", "buffer": b"x"})
    expect(page.get_by_role("alert")).to_contain_text("a table's name ends in")
    page.get_by_label("Table").set_input_files({"name": "sums.csv", "mimeType": "text/csv", "buffer": table.encode()})
    press(page, "Estimate the cost")
    expect(page.locator("form")).to_contain_text("10 questions: 20 to 40 calls")
    press(page, "Start")
    expect(page.locator("main")).to_contain_text("9 of 10")
    page.reload()
    hold.set()
    expect(page.get_by_role("row", name=re.compile("^team 100.0%"))).to_be_visible()
    expect(page.get_by_role("img", name="Right against")).not_to_have_count(0)
    assert len(downloaded(page, "Download results.csv").read_text().splitlines()) == 11


def start_job(page, app, table, task, job):
    page.goto(f"{app.url}/#/evaluate")
    page.get_by_label("Table").set_input_files({"name": "rows.csv", "mimeType": "text/csv", "buffer": table.encode()})
    page.get_by_label("Task").select_option(label=task)
    page.get_by_role("radio", name=re.compile(f"^{job}")).check()


def test_comparing_two_columns(page, server, serve):
    table = "old,new\n" + "".join(f"poor {n},good {n}\n" for n in range(3))
    start_job(page, serve(server.team(first="Answer: Response A")), table, "Compare pairs", "Batch")
    press(page, "Start")
    expect(page.locator("form").get_by_role("alert")).to_have_text("Choose the two columns to compare.")
    page.get_by_label("One candidate").select_option("old")
    page.get_by_label("The other").select_option("new")
    page.get_by_label("Allow a tie").check()
    press(page, "Start")
    expect(page.get_by_role("row", name="first 3 0.0% 100.0% 0.0%")).to_be_visible()
    assert "poor 0,good 0,tie," in downloaded(page, "Download answers.csv").read_text()


def test_rating_on_a_scale_of_numbers_or_of_choices(page, server, serve):
    app = serve(server.team(a=["Answer: -1", "Answer: low"], b=["Answer: 2", "Answer: high"]))
    start_job(page, app, "question\nHow kind?\n", "Rate on a scale", "Batch")
    page.get_by_label("Lowest rating").fill("-2")
    page.get_by_label("Highest rating").fill("2")
    press(page, "Start")
    assert "How kind?,0.5," in downloaded(page, "Download answers.csv").read_text()
    start_job(page, app, "question\nHow risky?\n", "Rate on a scale", "Batch")
    page.get_by_label("Choices").fill("low\nmid\nhigh")
    press(page, "Start")
    assert "How risky?,mid," in downloaded(page, "Download answers.csv").read_text()


def test_evaluating_records(page, server, serve):
    table = "question,total,city\n" + "".join(f"Bill {n},{4 + n % 2},Oslo\n" for n in range(10))
    start_job(page, serve(server.team(a='{"total": 4, "city": "Oslo"}')), table, "Extract fields", "Evaluate")
    page.get_by_label("JSON Schema").fill('{"properties": {"total": {"type": "number"}, "city": {"type": "string"}}}')
    press(page, "Start")
    expect(page.get_by_role("row", name=re.compile("^total 10 50.0%"))).to_be_visible()


def test_a_table_is_read_with_the_template_of_the_fitted_team(page, serve):
    rows = [{"subject": "Help", "body": row["question"], "answer": row["answer"]} for row in tickets(0, 41)]
    fitted = fit(rows[1:], Team([Member("examples", "examples")]), template="{subject}\n\nThey say: {body}").team
    page.goto(f"{serve(fitted).url}/#/evaluate")
    table = f'Subject,body\nHelp,"{rows[0]["body"]}"\n'
    page.get_by_label("Table").set_input_files({"name": "new.csv", "mimeType": "text/csv", "buffer": table.encode()})
    expect(page.get_by_label("Template")).to_have_value("{subject}\n\nThey say: {body}")
    press(page, "Start")
    [row] = csv.DictReader(downloaded(page, "Download answers.csv").read_text("utf-8-sig").splitlines())
    assert (row["folkmoot_answer"], float(row["folkmoot_confidence"]) > 0.5) == (rows[0]["answer"], True)


def test_model_output_is_inert_in_the_page_and_in_its_export(page, server, serve, tmp_path):
    app, asked = serve(server.team(ada=f"{hostile(server.root)}\nAnswer: <img src=x>")), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(app.url)
    page.get_by_role("textbox").fill(hostile(server.root))
    press(page, "Ask")
    shutil.copy(downloaded(page, "Export page"), tmp_path / "run.html")
    for address in (page.url, (tmp_path / "run.html").as_uri()):
        page.goto(address)
        expect(page.locator(".turn").first).to_contain_text("<script>fetch(")
        assert page.locator("main :is(img, iframe, script, style, link, [href^=javascript])").count() == 0
    assert not [url for url in asked if url.startswith(server.root)]


def test_the_token_the_theme_and_a_phones_width(page, server, serve):
    app = serve(server.team(ada=f"{'x' * 300}\n```\n{'y' * 300}\n```\nAnswer: 4"), access=Access(token="t" * 16))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(app.url)
    say(page, "Token", "wrong")
    expect(page.get_by_role("alert")).to_have_text("That is not the token.")
    say(page, "Token", "t" * 16)
    say(page, "Ask your question", "What is 2 + 2?")
    expect(page.locator(".verdict")).to_be_visible()
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    press(page, "Switch between light and dark")
    for address in (page.url, *(f"{app.url}/#/{name}" for name in ("", "history", "teams", "new-team", "evaluate"))):
        page.goto("about:blank")
        page.goto(address)
        expect(page.locator("main h1")).to_be_attached()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_browsing_and_editing_a_memory(page, server, serve):
    memory, nasty = Memory("s"), "<img src=x onerror=document.title=1>"
    note = memory.add(f"The vault has four keys. {nasty}", id="keys")
    memory.add_fact(nasty, "guards", "the vault", cites=[note])
    memory.add_fact("Vault", "is in", "Oslo")
    memory.add_fact("Oslo", "is near", "vault")
    app = serve(team_of(server))
    page.goto(app.url)
    say(page, "Ask your question", "How many keys has the vault?")
    page.get_by_text(re.compile("ada is given")).click()
    expect(page.locator(".turn .aside").first).to_contain_text("keys: The vault has four keys.")
    page.get_by_role("link", name="Memory").click()
    press(page, "Graph")
    expect(page.locator(".node")).to_have_count(3)
    expect(page.locator(".edge")).to_have_count(3)
    press(page, "Notes")
    expect(page.locator(".remembered li")).to_contain_text([nasty])
    assert page.locator("main img").count() == 0
    press(page, "Forget keys")
    expect(page.get_by_role("dialog")).to_contain_text("journals of past runs still hold")
    press(page, "Forget")
    expect(page.locator(".empty")).to_be_visible()
    press(page, "Add a note")
    page.get_by_role("textbox", name="Note").fill("Typed here.")
    page.get_by_role("combobox", name="Private to").select_option("ada")
    press(page, "Add")
    expect(page.locator(".remembered li")).to_contain_text(["privateTyped here."])
    press(page, "Graph")
    expect(page.locator(".edge")).to_have_count(2)
