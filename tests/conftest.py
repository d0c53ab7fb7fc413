import gc
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass

import pytest
from hypothesis import settings

from folkmoot.models.chat import Completion, Usage, vote_text
from folkmoot.models.local import catalogue
from folkmoot.models.spec import FREE
from folkmoot.runtime import call
from folkmoot.store.database import Sqlite
from folkmoot.team.speakers import SpeakerPool
from tests.model_server import ModelServer

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # with every SDK imported, a full collection takes a second

PROVIDER_SETTING = re.compile(
    r"FOLKMOOT_|OPENAI_|ANTHROPIC_|GOOGLE_|GEMINI_|OPENROUTER_|OLLAMA_|VLLM_|AZURE_|AWS_|OTEL_|LANG(CHAIN|SMITH)_"
)


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """Folders of the test's own, and none of the developer's keys or servers."""
    for name in filter(PROVIDER_SETTING.match, list(os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("FOLKMOOT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FOLKMOOT_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("no_proxy", ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")])))
    monkeypatch.setattr("folkmoot.models.discovery.LOCAL", ())  # whatever listens at those ports is not the test's
    monkeypatch.setattr(call, "FIRST_WAIT", 0.01)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def blank_database(tmp_path_factory):
    file = tmp_path_factory.mktemp("blank") / "folkmoot.db"
    Sqlite(file).scrub()  # which empties the log into the file
    return file.read_bytes()


@pytest.fixture(autouse=True)
def copied_tables(blank_database, monkeypatch):
    """Migrating takes longer than most tests, so a new database is a copy of one that was migrated."""
    open_file = Sqlite.__init__

    def open_copy(database, file):
        with suppress(OSError):  # it is there already, or opening it will say what is wrong
            file.parent.mkdir(mode=0o700, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=file.parent, buffering=0) as copy:
                copy.write(blank_database)
                os.link(copy.name, file)
        open_file(database, file)

    monkeypatch.setattr(Sqlite, "__init__", open_copy)


@pytest.fixture(scope="session")
def postgres_server():
    from tests.postgres import PostgresServer, programs

    if not programs():
        pytest.skip("PostgreSQL is not installed")
    with PostgresServer() as running:
        yield running


@pytest.fixture
def postgres(postgres_server, home, monkeypatch):
    monkeypatch.setenv("FOLKMOOT_DATABASE_URL", postgres_server.new_database())
    return postgres_server


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, home):
    if request.param == "postgres":
        request.getfixturevalue("postgres")
    return request.param


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def serve(server):
    """Starts Folkmoot's server, with a team called "team" or a dict of them."""
    from tests.serving import Served

    started = []

    def start(teams, **settings):
        started.append(Served(teams if isinstance(teams, dict) else {"team": teams}, **settings))
        return started[-1]

    yield start
    for each in started:
        each.shut()


@pytest.fixture
def machine(monkeypatch, tmp_path):
    def machine(memory=64, disk=64):
        monkeypatch.setattr(catalogue, "total_memory", lambda: memory * catalogue.GB)
        monkeypatch.setattr(catalogue, "free_disk", lambda: disk * catalogue.GB)

    monkeypatch.setenv("FOLKMOOT_CACHE", str(tmp_path / "cache"))
    machine()
    return machine


@pytest.fixture
def says(machine, monkeypatch):
    """By model: its probabilities, or its written answer; or a function of the request that gives one."""
    says = {}

    class StandIn:
        context, price, drops_overflow = None, FREE, False

        def __init__(self, name):
            self.endpoint = name

        async def complete(self, request, _):
            own = says[self.endpoint]
            own = own(request) if callable(own) else own
            if request.orders:
                return Completion(vote_text(own), Usage(1, 1, 1), distribution=own)
            return Completion(f"So.\nAnswer: {own if isinstance(own, str) else next(iter(own))}", Usage(1, 1, 1))

    async def opened(_, spec, at_once):
        return StandIn(spec.name)

    monkeypatch.setattr(SpeakerPool, "_open", opened)
    return says


@pytest.fixture
def hold():
    from tests.serving import Hold

    yield (held := Hold())
    held.set()


@pytest.fixture
def sandbox():
    if not shutil.which("bwrap"):
        pytest.skip("running code needs bubblewrap, which is not installed")


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def folkmoot():
    """The command, run in this process."""
    from typer.testing import CliRunner

    from folkmoot.cli import app

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def spawn():
    """The command, started as a process of its own."""
    started = []

    def start(*arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started.append(subprocess.Popen([sys.executable, "-m", "folkmoot", *map(str, arguments)], **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
