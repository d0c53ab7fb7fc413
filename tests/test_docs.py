"""Every example in the README and the docs, run with smaller counts. Any model it names is the loopback server."""

import ast
import asyncio
import doctest
import itertools
import json
import os
import re
import shlex
import shutil
import sys
import tomllib
import urllib.request
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pandas
import pytest

import folkmoot as package
from docs import generate_reference
from folkmoot.distillation import distill
from folkmoot.simulation.scenario_file import SHIPPED
from folkmoot.team.speakers import SpeakerPool
from tests.support.game_player import player
from tests.support.replies import well_formed, words
from tests.support.scenarios import acting
from tests.types.test_documents import write_pdf

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
NAMED_FILE = re.compile(r"# ([\w-]+\.(?:py|toml))\n")  # a block that the reader is to save
SERVED = "http://127.0.0.1:8642"
BRIEFLY = {"serve": ("--port", 0), "play": ("--seeds", 1)}
FEWER = {"--invent": 5, "--rollouts": 2, "--steps": 2}  # where an example has the flag


def model(seen):
    if "Your moves" in seen.prompt:
        return player(seen)
    if actions := re.search(r"Your actions:\n- ([^:<\n]*)(?:<(\w+))?", seen.prompt):
        return acting(Do=" ".join(filter(None, actions.groups())), Plan="To act.", Say="none")(seen)
    if "Forecast the outcome" in seen.prompt:
        return "Answer: 40%"
    if "fits the schema" in seen.prompt:
        return '{"total": 4}'
    if "Choose between the two responses" in seen.prompt:
        return f"Answer: Response {'A' if re.search(r'Response A:.{5}As ', seen.prompt, re.S) else 'B'}"
    answer = "A" if "letter of your choice" in seen.prompt else "4"
    return well_formed(lambda _: answer, Name=lambda seen: words(seen.prompt, 1), Shown="no", Answer="no")(seen)


def lay_out(server):
    """The files that the examples take the reader to have."""
    team = package.Team([server.member(name, input_price=0, output_price=0) for name in "abcde"])
    for name in ("team", "candidates", "analysts", "panel", "teachers", "economists", "traders"):
        team.save(f"{name}.toml")
    sums = "question,answer\n" + "".join(f"What is {n} + 4 - {n}?,4\n" for n in range(13))
    turns = [{"text": "Which one?", "labels": ["Clarification"]}, {"text": "That one.", "labels": []}]
    files = {
        **dict.fromkeys(["labelled.csv", "other.csv", "invoices.csv", "test.csv"], sums),
        **dict.fromkeys(["minutes.csv", "chats.csv"], "speaker,text\nBen,Priya approves travel.\n"),
        "pairs.csv": "question,old,new,winner\n" + "".join(f"Why {n}?,Because.,As {n}.,B\n" for n in range(13)),
        "essays.csv": "text,rating\n" + "".join(f"Essay {n},{3 + n % 3}/5\n" for n in range(13)),
        "totals.csv": "question,total\n" + "".join(f"Invoice {n},4\n" for n in range(13)),
        "paragraphs.csv": "id,question\n" + "".join(f"p{n},Is paragraph {n} of use?\n" for n in range(3)),
        "unlabelled.csv": "question\n" + "".join(f"What is {n} + 4 - {n}?\n" for n in range(50)),
        "questions.csv": "question\nHow many legs has a cat?\n",
        "tickets.csv": "subject,body,question\nRefund,I was charged twice.,How often?\nCrash,It closes.,When?\n",
        "resolved.csv": "question,outcome\n" + "".join(f"Will {n}?,{n % 2}\n" for n in range(12)),
        "prices.csv": "date,close\n2031-01-02,100\n2031-01-03,101\n",
        "labelled.jsonl": "\n".join(json.dumps({**turn, "split": "test"}) for turn in turns),
        "invoice.schema.json": '{"type": "object", "properties": {"total": {"type": "number"}}}',
        "scenario.toml": (SHIPPED / "crisis.toml").read_text(),
        "letters.html": "<p>The engine weaves patterns.</p>",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    Path("invoices").mkdir()
    Path("invoices/scan.png").write_bytes(b"\x89PNG\r\n\x1a\nscan")
    Path("scans.csv").write_text("scan\ninvoices/scan.png\n")
    shutil.copy(ROOT / "tests/support/stock_server.py", ".")
    for name in ("lease", "handbook", "notes"):
        write_pdf(Path(f"{name}.pdf"), "Notice is one month.")
    return team


class Reader:
    """Follows one page, from the top."""

    def __init__(self, server, folkmoot, request):
        self._folkmoot, self._fixture, team = folkmoot, request.getfixturevalue, lay_out(server)
        self._ids, self._team, self._url = {"RUN": team.ask("What is 2 + 2?").run_id}, team, None
        self._names = {"__name__": "example", "input": lambda _: "no"}

    def text(self, text):
        """Output, or a signature."""

    def csv(self, text):
        Path("tickets.csv").write_text(text)

    def _served(self, text):
        if SERVED in text:
            self._url = self._url or self._fixture("serve")({"analysts": self._team}).url
        return text.replace(SERVED, self._url or "")

    def sh(self, text):
        programs = {"folkmoot": self._run, "pip": self._pip, "export": self._export, "curl": self._curl}
        for line in text.replace("\\\n", " ").splitlines():
            program, *arguments = shlex.split(line.replace("python3 start.py", "folkmoot"), comments=True)
            programs[program](arguments)

    def _prepare(self, arguments):
        """Do what the page takes the reader to have done."""
        if "--run-code" in arguments:
            self._fixture("sandbox")
        if arguments[0] == "init":
            Path(arguments[1]).unlink()
        for flag, name in itertools.pairwise(arguments):
            if (flag, name) in (("--out", "team.toml"), ("--save-team", "panel.toml")):
                Path(name).unlink()
        if "charles-darwin.toml" in arguments:
            self._folkmoot("persona", "Charles Darwin", "letters.html")
        if arguments[0] == "review" and not Path(arguments[1]).exists():
            package.batch("paragraphs.csv", self._team, out=arguments[1], choices=["relevant", "not relevant"])
        if "answers.fitted.toml" in arguments:  # which takes 30 labels
            self._team.save("answers.fitted.toml")
        if "--say" in arguments:
            self._ids["RUN"] = replace(self._team, approval=True).ask("What is 2 + 2?").run_id
        if arguments[0] == "behaviours":
            self._ids["JOB"] = json.loads(self._folkmoot("play", "-m", "openai:m", "--seeds", 1, "--json").out)[
                "run_id"
            ]

    def _run(self, arguments):
        if arguments[0] == "worker":
            self._fixture("spawn")(*arguments)
        elif arguments != ["test"]:  # which this is
            self._prepare(arguments)
            briefly = [*BRIEFLY.get(arguments[0], ())]
            briefly += [part for flag in FEWER if flag in arguments for part in (flag, FEWER[flag])]
            with pytest.MonkeyPatch.context() as patch:  # `serve` starts, and then ends
                patch.setattr("uvicorn.Server.main_loop", lambda _: asyncio.sleep(0))
                typed = "1\nq\n" if arguments[0] == "review" else "end\n"
                outcome = self._folkmoot(*(self._ids.get(each, each) for each in arguments), *briefly, stdin=typed)
            assert outcome.status == 0 or "No student did better" in outcome.out, (arguments, outcome)

    def _pip(self, arguments):
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        extra = re.fullmatch(r"\.(?:\[(\w+)])?", arguments[1])[1]
        assert extra in (None, *extras)
        if extra == "cluster" and not find_spec("dbos"):
            pytest.skip('workers need the extra "cluster", which is not installed')

    def _export(self, arguments):
        self._fixture("postgres")
        assert arguments[0].partition("=")[0] in os.environ

    def _curl(self, arguments):
        url = self._served(next(each for each in arguments if each.startswith(SERVED))).replace("RUN", self._ids["RUN"])
        body = arguments[-1].encode() if "--json" in arguments else None
        with urllib.request.urlopen(
            urllib.request.Request(url, body, {"content-type": "application/json"})
        ) as response:
            assert b"run_id" in response.read()

    def python(self, text):
        if named := NAMED_FILE.match(text):
            Path(named[1]).write_text(text)
        elif waited := eval(
            compile(self._served(text), "example", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True),
            self._names,
        ):
            asyncio.run(waited)

    def pycon(self, text):
        """A docstring's example. It has a team, a frame and the public names at hand, and a folder to itself."""
        modules = (package.events, package.protocols, package)
        self._names = {name: getattr(module, name) for module in modules for name in module.__all__}
        frame = pandas.DataFrame({"question": ["What is 2 + 2?"], "body": ["You have won."]})
        self._names |= {"folkmoot": package, "team": self._team, "frame": frame}
        for folder in ("data", "student"):
            shutil.rmtree(folder, ignore_errors=True)
        if 'distill("data"' in text:
            package.selfplay("questions.csv", self._team, out="data")
        source = "".join(each.source for each in doctest.DocTestParser().get_examples(text))
        self.python(source.replace("rollouts=20", "rollouts=2"))
        for name in re.findall(r"async def (\w+)\(run", source):
            Path(f"{name}.py").write_text(f"from folkmoot.protocols import *\n{source}")
            assert replace(self._team, protocol=f"{name}.py:{name}").ask("What is 2 + 2?").answer == "4"

    def toml(self, text):
        if named := NAMED_FILE.match(text):
            Path(named[1]).write_text(text)
            tomllib.loads(text)
        else:
            Path("team.toml").write_text(text)
            assert package.Team.load("team.toml").members

    def json(self, text):
        [arguments] = (each["args"] for each in json.loads(text)["mcpServers"].values())
        assert self._folkmoot(*arguments, "--help").status == 0


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if FENCE.search(page.read_text())], ids=name_of)
def test_the_examples_work(page, server, folkmoot, request, monkeypatch):
    async def opened(speaker_pool, spec, _):
        return await speaker_pool._clients.client(
            replace(spec, model="compat:m", base_url=server.url, input_price=0, output_price=0, web_search=False)
        )

    async def trained(base, stages, recipe, work, report):  # tests/distillation trains for real
        return base, []

    Path("base").mkdir()
    monkeypatch.setenv("STOCK_KEY", "a-key-for-the-stock")
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    monkeypatch.setattr(SpeakerPool, "_open", opened)
    monkeypatch.setattr("folkmoot.behaviour.judging.may_vote_at_once", lambda _: False)  # it has no probabilities
    monkeypatch.setattr(distill, "train", trained)
    monkeypatch.setattr(distill, "check_extra", lambda _: None)
    monkeypatch.setattr(distill, "weights_of", lambda *_: Path("base").absolute())
    server.script = model
    reader = Reader(server, folkmoot, request)
    for language, text in FENCE.findall(page.read_text()):
        getattr(reader, language)(text)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_file_that_a_page_gives_is_used_by_one_of_its_commands(page):
    blocks = FENCE.findall(page.read_text())
    commands = "".join(text for language, text in blocks if language == "sh")
    given = {named[1] for _, text in blocks if (named := NAMED_FILE.match(text))}
    assert [name for name in given - {"pyproject.toml"} if name not in commands] == []


def links_in(page):
    """Each relative link's file and anchor."""
    for target, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text())):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors_in(page):
    titles = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "examples/README.md"], ids=name_of)
def test_every_link_leads_somewhere(page):
    for file, anchor in links_in(page):
        assert file.exists()
        assert not anchor or anchor in anchors_in(file), file


def test_the_index_lists_every_page():
    index = ROOT / "docs/index.md"
    assert set(PAGES[1:]) - {file for file, _ in links_in(index)} == {index}


def test_every_page_that_the_source_names_exists():
    named = {name for file in ROOT.glob("src/**/*.py") for name in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_reference_is_as_the_code_makes_it():
    written = {file.name: file.read_text() for file in generate_reference.FOLDER.iterdir()}
    assert written == generate_reference.pages(), 'Run "python docs/generate_reference.py".'
