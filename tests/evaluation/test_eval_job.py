import json
import re
from pathlib import Path
from statistics import fmean

import pytest

from folkmoot import FolkmootError, Limits, Member, Team, evaluate, fit
from tests.model_server import Refuse, Say
from tests.support.model_pools import bare, pool, serving

TRIO = {"a": 0.75, "b": 0.7, "c": 0.7}


def by_name(evaluation):
    return {score.name: score for score in evaluation.scores}


def share_right(rows, model):
    return sum(row["replies"][model] == row["answer"] for row in rows) / len(rows)


@pytest.mark.parametrize(
    ("count", "skills", "advice"),
    [
        (600, TRIO, r"Use the team: it beats its best member, [abc], by"),
        (600, {"a": 0.95, "b": 0.3, "c": 0.3}, "Use one model: a beats the team"),
        (600, {"a": 0.8, "b": "a", "c": "a"}, "Use one model: the team gains less than a point"),
        (20, TRIO, r"No measurable difference .*: about [\d,]+ more questions would tell"),
    ],
)
def test_the_advice_matches_the_scores(count, skills, advice):
    evaluation = evaluate(pool(count, **skills), fit=skills is TRIO)
    assert re.match(advice, evaluation.advice.replace("the fitted team", "the team"))


def test_cross_validation_finds_no_skill_among_many_models_that_have_none():
    trials = [evaluate(pool(60, seed, **{f"m{n}": 0.2 for n in range(40)}), fit=True) for seed in range(10)]
    luckiest = fmean(max(score.accuracy for score in trial.scores if score.role == "member") for trial in trials)
    assert fmean(by_name(trial)["the fitted team"].accuracy for trial in trials) < 0.25 < 0.3 < luckiest


def test_a_team_is_never_scored_on_what_it_was_fitted_to():
    seen, new = pool(100, **TRIO), pool(50, 1, **TRIO)
    team = fit(seen).team
    shouted = [{**row, "question": row["question"].upper()} for row in seen[:30]]
    partly, wholly = evaluate(shouted + new, team, template="Q: {question}"), evaluate(seen, team)
    assert (partly.questions, "fitted on 30 of these" in partly.warnings[0]) == (50, True)
    assert "cross-validated instead" in wholly.warnings[0]
    assert by_name(wholly)["the team"].accuracy == by_name(evaluate(seen, fit=True))["the fitted team"].accuracy


def test_protocols_share_blind_answers_and_debate_is_accounted_for(server):
    rows = pool(30, **TRIO, big=0.9)
    # In a debate, everyone comes round to c.
    server.script = lambda s: serving(
        rows if len(s.roles) == 2 else [{**r, "replies": dict.fromkeys("abc", r["replies"]["c"])} for r in rows]
    )(s)
    team = Team([server.member(name, input_price=1, output_price=5) for name in "abc"])
    evaluation = evaluate(bare(rows), team, protocols=["vote", "debate"], against=[server.member("big")])
    scores, torn = (
        by_name(evaluation),
        [r["replies"] | {"truth": r["answer"]} for r in rows if len({r["replies"][m] for m in "abc"}) > 1],
    )
    assert [scores[name].accuracy for name in ("a", "b", "debate", "big")] == [
        share_right(rows, m) for m in ("a", "b", "c", "big")
    ]
    assert (scores["vote"].calls, scores["vote"].cost) == (3, pytest.approx(0.0006))
    assert scores["debate"].calls == pytest.approx(3 + 3 * len(torn) / 30)
    debates = scores["debate"].debates
    assert debates.questions == len(torn)
    assert debates.votes_right_to_wrong == sum(said[m] == said["truth"] != said["c"] for said in torn for m in "ab") > 0
    assert debates.votes_wrong_to_right == sum(said[m] != said["truth"] == said["c"] for said in torn for m in "ab") > 0
    best = max("abc", key=lambda model: share_right(rows, model))
    assert [sum(len(s.roles) == 2 for s in server.asked(m)) for m in "abc" if m != best] == [30, 30]
    for each in (each for each in evaluation.comparisons if each.role == "samples"):
        assert scores[each.rival].cost == pytest.approx(scores[each.team].cost, rel=0.03)
    assert sum(each.role == "samples" for each in evaluation.comparisons) == 2
    assert evaluation.spent.calls == len(server.seen)
    again = evaluate(bare(rows), team, protocols=["vote", "debate"], against=[server.member("big")])
    assert (again.spent.calls, again.spent.earlier_calls) == (evaluation.spent.calls, len(server.seen))
    assert again.scores == evaluation.scores


def test_copies_of_a_model_and_repeats_draw_samples_of_their_own(server):
    server.script = lambda _: "Answer: A"
    twins = Team([Member(name, "compat:m", base_url=server.url) for name in "abc"])
    evaluation = evaluate(bare(pool(10)), twins, repeats=2)
    assert (len(server.seen), len(evaluation.rows), by_name(evaluation)["a x 3"].calls) == (60, 20, 3)


def test_a_fitted_team_scores_the_same_live_as_played_back(server):
    rows, skills = pool(60, 1, **TRIO), pool(300, **TRIO)
    server.script = serving(rows)
    live = fit(skills, Team([server.member(name) for name in "abc"]), target_accuracy=0.9).team
    ours, theirs = (by_name(evaluate(rows, team))["the team"] for team in (live, fit(skills, target_accuracy=0.9).team))
    assert (ours.accuracy, ours.calls, ours.calibration, ours.at_target) == (
        theirs.accuracy,
        theirs.calls,
        theirs.calibration,
        theirs.at_target,
    )
    assert (ours.calibration.of, ours.at_target[0] < 1) == ("confidence", True)


def test_answers_are_marked_by_meaning(server):
    rows = [
        {"question": "Simplify the first.", "answer": r"\frac{1}{\sqrt{2}}"},
        {"question": "And this?", "answer": "0.5"},
    ]
    server.script = lambda seen: r"Answer: \frac{\sqrt{2}}{2}" if "first" in seen.prompt else "Answer: 1/2"
    assert by_name(evaluate(rows, Team([server.member("a")])))["a"].accuracy == 1


def test_a_limit_scores_only_the_questions_that_everyone_finished(server):
    server.script = lambda seen: Say("Answer: A")
    evaluation = evaluate(bare(pool(20)), Team([server.member(name) for name in "ab"]), max_calls=11, concurrency=1)
    assert (len(server.seen), evaluation.questions) == (11, 5)
    assert "only 5 of 20" in evaluation.warnings[0]


def test_a_team_that_never_replies_is_an_error_and_no_score(server):
    with pytest.raises(FolkmootError, match=r"5 of 5 questions.*401"):
        evaluate(bare(pool(5)), server.team(a=Refuse(401)))


def test_the_command_takes_a_protocol_from_a_file_and_writes_an_inert_report(server, folkmoot):
    rows = [{**row, "choices": ["<script>x</script>", *row["choices"][1:]]} for row in pool(12, **TRIO)]
    Path("in.json").write_text(json.dumps(bare(rows)))
    Path("mine.py").write_text(
        "from folkmoot.protocols import blind\n"
        "async def first(run, question):\n"
        "    return run.decide(question, await run.poll(question, blind(question, only=['<b>'])))\n"
    )
    server.script = serving(rows)
    Team([Member("<b>", "compat:a", base_url=server.url), server.member("b")]).save("team.toml")
    command = ("eval", "in.json", "--team", "team.toml", "--protocol", "vote", "--protocol", "mine.py:first")
    found = json.loads(folkmoot(*command, "--json", "--report", "r.html", "--out", "rows.jsonl").out)
    scores = {score["name"]: score for score in found["scores"]}
    assert scores["mine.py:first"]["accuracy"] == scores["<b>"]["accuracy"] == share_right(rows, "a")
    assert sum(sum(given.values()) for given in scores["vote"]["confusion"].values()) == 12
    assert folkmoot(*command).out.splitlines()[-1] == found["advice"]
    page = Path("r.html").read_text("utf-8")
    assert (page.count("<svg"), page.count('class="for-phones"')) == (8, 4)
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<b>|src=|href=|https?:", page)
    assert sum(
        json.loads(line)["<b>: right"] for line in Path("rows.jsonl").read_text().splitlines()
    ) == 12 * share_right(rows, "a")


def test_a_team_file_cannot_run_code(folkmoot):
    Path("mine.py").write_text("open('ran', 'w')")
    Path("team.toml").write_text('protocol = "mine.py:f"\n[[members]]\nmodel = "ollama:m"\n')
    assert (folkmoot("ask", "What is 2 + 2?", "--team", "team.toml").status, Path("ran").exists()) == (2, False)


def test_a_teams_own_limits_hold_though_its_blind_answers_are_reused(server):
    team = server.team({"limits": Limits(max_calls=3)}, a="Answer: A", b="Answer: B", c="Answer: C")
    evaluation = evaluate(bare(pool(6)), team)
    assert (evaluation.questions, by_name(evaluation)["the team"].calls) == (6, 3)


def test_reused_replies_are_priced_afresh(server):
    server.script = lambda _: "Answer: A"
    prices = [{}, {"input_price": 1, "output_price": 0}, {"input_price": 50, "output_price": 0}]
    costs = [by_name(evaluate(bare(pool(3)), Team([server.member("a", **price)])))["a"].cost for price in prices]
    assert (costs, len(server.seen)) == ([None, pytest.approx(0.0001), pytest.approx(0.005)], 3)


def test_repeated_rows_are_no_further_evidence():
    assert evaluate(pool(15, **TRIO) * 8).questions == 15


def test_recorded_samples_make_the_baseline_at_equal_cost():
    row = {"answer": "4", "replies": {"a": ["5", "4", "4"], "b": ["6"], "c": ["7"]}}
    evaluation = evaluate([{**row, "question": f"{n}?"} for n in range(20)])
    assert (by_name(evaluation)["a x 3"].accuracy, evaluation.advice) == (
        1,
        "Use one model: a x 3 beats the team by 100.0 points.",
    )
