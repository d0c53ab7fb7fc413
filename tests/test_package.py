"""The package, installed away from the checkout. Its dependencies are borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def call(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel(source):
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        call("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [wheel, git_url])
def test_it_runs_when_installed(packaged, source, server, tmp_path):
    site = tmp_path / "site"
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
    call(sys.executable, "-m", "pip", "install", *offline, "--target", site, packaged(source))
    environment = {**os.environ, "PYTHONPATH": str(site)}
    assert str(site) in call(sys.executable, "-c", "import folkmoot; print(folkmoot.__path__)", env=environment)
    call(site / "bin/folkmoot", "init", "--embedded", env=environment)
    asked = call(site / "bin/folkmoot", "ask", "What is 2 + 2?", *server.flags("a"), "--json", env=environment)
    assert json.loads(asked)["answer"] == "4"
    shown = "import folkmoot; print(folkmoot.Verdict(run_id='r', status='split', explanation='')._repr_html_())"
    assert "No answer leads" in call(sys.executable, "-c", shown, env=environment)
    assert (site / "folkmoot/py.typed").exists()
