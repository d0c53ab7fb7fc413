import json
import re

import pytest

from folkmoot import Limits, Member, Team
from tests.model_server import Refuse
from tests.support.replies import well_formed

GOAL = "Should we open a second shop?"
NAMES = {"Champion": "Ann", "Sceptic": "Ben", "Analyst": "Cat", "Stakeholder": "Dov", "Outsider": "Eve"}


@pytest.fixture
def chat(server, folkmoot):
    def start(typed, *flags, **lines):
        server.script = well_formed(**{f"{seat}_name": name for seat, name in NAMES.items()} | lines)
        return folkmoot("chat", GOAL, *server.flags("model"), "--run-id", "shop", *flags, stdin=typed)

    return start


def put(server):
    """The question of each turn after the first round."""
    turns = (seen.prompt for seen in server.seen if "Answer the question now" in seen.prompt)
    return [re.search(r'The question now:\n"""\n(.*)', prompt)[1] for prompt in turns]


def test_a_person_picks_types_addresses_and_ends(chat, server):
    result = chat("2\nWhat about rent?\n@ben Why so gloomy?\nend\n", "--json", Question_2="How would we staff it?")
    assert put(server) == ["How would we staff it?"] * 3 + ["What about rent?"] * 3 + ["Why so gloomy?"]
    [addressed] = [s for s in server.seen if "Why so gloomy?" in s.prompt and "Answer the question now" in s.prompt]
    assert "what could go wrong" in addressed.texts[0]
    verdict = json.loads(result.out)
    assert (result.status, verdict["stopped_by"], verdict["answer"]) == (
        0,
        "person",
        verdict["brief"]["recommendation"],
    )
    assert [stance["member"] for stance in verdict["brief"]["stances"]] == list(NAMES.values())
    assert all(stance["would_change_if"] for stance in verdict["brief"]["stances"])
    assert (result.err.count("Round 1:"), result.err.count("Round 2:"), result.err.count("(Summary)")) == (1, 1, 4)
    assert all(GOAL in seen.prompt for seen in server.seen)


def test_a_slip_is_asked_about_and_costs_no_call(chat, server):
    result = chat("7\n@Bem Why?\n@Ben\n\nend\n")
    assert (result.status, put(server)) == (0, [])
    assert all(text in result.err for text in ("no question 7", 'called "Bem"', "after @Ben"))


def test_with_nobody_there_it_waits_and_goes_on_with_say(chat, folkmoot, server):
    assert (chat("").status, len(server.seen)) == (3, 7)
    assert "resume shop --say" in folkmoot("resume", "shop", "--say", "1").out
    assert folkmoot("resume", "shop", "--say", "end").status == 0
    assert len(server.seen) == 20


def test_the_orchestrator_picks_who_speaks_and_a_person_reads_names_for_its_letters(chat, server):
    def sceptic_first(seen):
        return (
            re.findall(r"^([A-E]): .*could go wrong", seen.prompt, re.M) or re.findall(r"^([A-E]): ", seen.prompt, re.M)
        )[0]

    result = chat("1\nend\n", Next=sceptic_first, Disagreements="Panelists A, B and C against panelist D.")
    assert result.err.partition("Round 2:")[2].splitlines()[2].startswith("Ben")
    assert re.search(r"Open: +\w{3}, \w{3} and \w{3} against \w{3}\.", result.out)


def test_autopilot_goes_up_to_the_limit_and_never_asks_the_same_twice(chat, server):
    assert chat("", "--autopilot", "--rounds", "4", Question_1="What would it cost?").status == 0
    assert (put(server)[0], len(put(server)), len(set(put(server)))) == ("What would it cost?", 9, 3)


def test_repetition_is_noticed_and_ends_an_autopilot(server, folkmoot):
    script = well_formed()
    server.script = lambda seen: "We should open it at once." if "three sentences" in seen.prompt else script(seen)
    verdict = Team([server.member("model")], protocol="hive", autopilot=True, limits=Limits(rounds=9)).ask(GOAL)
    assert (len(put(server)), "Repeating what was said" in folkmoot("show", verdict.run_id).out) == (3, True)
    assert len([seen for seen in server.seen if "repeating itself" in seen.prompt]) == 1


def test_an_invented_panel_is_saved_and_sits_again_as_it_is(chat, server, folkmoot):
    chat("end\n", "--save-team", "panel.toml", Analyst_name="Ann")
    panel = Team.load("panel.toml")
    assert [member.name for member in panel.members] == ["Champion", "Ben", "Analyst", "Dov", "Eve"]
    assert len({member.persona for member in panel.members}) == 5
    server.seen.clear()
    assert folkmoot("chat", "--team", "panel.toml", stdin=f"{GOAL}\nend\n").status == 0
    assert {seen.texts[0] for seen in server.seen} == {member.persona for member in panel.members}
    assert len(server.seen) == 12


def test_the_names_that_a_person_reads_in_the_brief_reach_no_member(server):
    server.script = well_formed(lambda _: "A", Recommendation="Open it, as Panelist A argues.")
    members = [server.member(name, persona="A baker.") for name in ("zelda", "zubin")]
    panel = Team(members, protocol="hive", autopilot=True, limits=Limits(rounds=1))
    assert "as z" in panel.ask(GOAL, choices=["yes", "no"]).brief.recommendation
    Team([Member("panel", team=panel), server.member("ada")]).ask(GOAL)
    assert not [seen for seen in server.seen if "zelda" in seen.prompt or "zubin" in seen.prompt]


def test_models_beyond_the_five_personas_keep_their_seats_and_the_team_its_settings(server):
    server.script = well_formed()
    team = Team([server.member(f"m{n}") for n in range(7)], protocol="hive", autopilot=True, approval=True)
    saved = Team.from_run(team.ask(GOAL).run_id)
    assert (len({seen.model for seen in server.seen}), len(saved.members), saved.approval) == (7, 7, True)


def test_at_a_terminal_a_round_that_an_outage_spoilt_is_asked_again(server, folkmoot):
    script = well_formed()
    server.script = lambda seen: Refuse(401) if len(server.seen) == 10 else script(seen)
    outcome = folkmoot("chat", "Should we move?", *server.flags("m"), "--json", stdin="1\n/retry\n/retry\nend\n")
    assert (outcome.err.count("/retry asks again"), outcome.err.count("Nobody is out of reach")) == (1, 1)
    assert (json.loads(outcome.out)["failures"], outcome.status) == ([], 0)
