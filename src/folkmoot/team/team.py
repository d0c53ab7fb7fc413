"""The team, as a program uses it."""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self, TypeGuard

from pydantic import BaseModel, PydanticUserError, ValidationError

from folkmoot.answers import Kind
from folkmoot.background import wait_for
from folkmoot.errors import InputError
from folkmoot.files import decode, read_bytes
from folkmoot.folders import expanded
from folkmoot.store.outputs import claimed_output
from folkmoot.team.records import load_record
from folkmoot.team.runner import run_question
from folkmoot.team.team_file import read_team_file
from folkmoot.types.config import TeamConfig
from folkmoot.types.digests import digest
from folkmoot.types.events import Event, EventHandler, RunEnded
from folkmoot.types.question import Question, read_document
from folkmoot.types.verdict import Verdict

StrPath = str | os.PathLike[str]
Choices = Sequence[str] | Mapping[str, str]  # a mapping gives each its description
Schema = Mapping[str, object] | type[BaseModel] | StrPath
LARGEST_SCHEMA = 100_000  # bytes


class Team(TeamConfig):
    """Members, a protocol and limits. `Team()` is three different embedded models.

    Args:
        members: From 1 to 100 `Member`s, each with a name of its own.
        protocol: The name of a protocol, or "FILE.py:FUNCTION".
        limits: What one run may use.
        seed: Seeds the shuffles, and embedded models' sampling.
        chair: The name of the member who sums up a council, and presides in other protocols.
        guards: Any of the guards against groupthink: "dissenter", "facts" and "reasons".
        approval: A person must approve each verdict.
        autopilot: A hive's orchestrator picks the questions, in place of a person.
        run_code: Code that members write is run, in a sandbox.
        memory: The name of a memory space, or `MemorySettings`.
        fit: What `fit` learned of the members' answers.
        pool: What `fit` learned of their forecasts.
        examples: The labelled texts from which the member "examples" votes. `fit` sets them.
        ratings: What `fit` learned of their ratings on a scale.
        records: What `fit` learned of their JSON objects, field by field.

    Example:
        >>> team = Team([Member("a", "openai:gpt-5-mini"), Member("b", "anthropic:claude-haiku-4-5")])
        >>> team.ask("What is 17 * 24?").answer
        '408'
    """

    @classmethod
    def load(cls, path: StrPath, *, run_code: bool = False, trust: bool = False) -> Self:
        """The team in a team file.

        Args:
            path: The TOML file.
            run_code: Let it run its members' code in a sandbox, which a file cannot allow by itself.
            trust: Let it start the MCP servers that it names, and run the tools that it approves.
        """
        return cls(**{**vars(read_team_file(Path(path), trust=trust)), "run_code": run_code})

    @classmethod
    def from_run(cls, run_id: str) -> Self:
        """The team of a past run, with the panel that was invented for it, if one was."""
        return cls(**vars(load_record(run_id).seated))

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write the team, with its fit if it has one, as a team file.

        Args:
            path: The file. One that this team was saved to before, and that nobody has edited, is replaced.
            overwrite: Replace any other file too.
        """
        from folkmoot.team.saving import team_file_text  # late, as few need the TOML writer

        text, file = team_file_text(self), expanded(path)
        is_same = os.path.isfile(file) and os.access(file, os.R_OK) and file.read_text("utf-8", "replace") == text
        with claimed_output(file, digest("save", self, 32), overwrite or is_same) as output:
            output.write_text(text)

    def ask(
        self,
        question: str,
        *,
        choices: Choices = (),
        kind: Kind = "auto",
        files: Iterable[StrPath] = (),
        schema: Schema | None = None,
        topic: str | None = None,
        private: Mapping[str, str] | None = None,
        prior: float | None = None,
        run_id: str | None = None,
    ) -> Verdict:
        """Put a question to the team, and wait for its verdict. It also works in a notebook.

        Args:
            question: The question.
            choices: The answers to choose among. A mapping gives each its description.
            kind: The kind of answer: "choice", "number", "math", "text", "probability", "score", "json", "code" or
                "open".
                "auto" goes by the question's words.
            files: Text, PDF, docx, xlsx or image files that every member is shown.
            schema: For a JSON answer: a pydantic model, a JSON Schema, or the path of one. With a model,
                `verdict.value` is an instance of it, and a reply that its validators refuse is asked for again.
            topic: The subject, for a fit that has weights by topic.
            private: Facts that one member alone is told, by its name.
            prior: For a forecast, the probability to start from, such as a market's price. Members are not shown it.
            run_id: An id of your own. Asking again with the same one resumes that run, or returns its verdict.

        Returns:
            The verdict. Members' failures and limits are reported in it, and are not raised.

        Raises:
            InputError: The question or the team cannot be used. Nothing has been spent.

        Example:
            >>> team.ask("The parcel came late and wet.", choices=["positive", "negative"]).answer
            'negative'
        """
        return wait_for(self._run(pose(question, choices, kind, files, schema, topic, private, prior), schema, run_id))

    async def aask(
        self,
        question: str,
        *,
        choices: Choices = (),
        kind: Kind = "auto",
        files: Iterable[StrPath] = (),
        schema: Schema | None = None,
        topic: str | None = None,
        private: Mapping[str, str] | None = None,
        prior: float | None = None,
        run_id: str | None = None,
    ) -> Verdict:
        """`ask`, for async code."""
        return await self._run(pose(question, choices, kind, files, schema, topic, private, prior), schema, run_id)

    async def stream(
        self,
        question: str,
        *,
        choices: Choices = (),
        kind: Kind = "auto",
        files: Iterable[StrPath] = (),
        schema: Schema | None = None,
        topic: str | None = None,
        private: Mapping[str, str] | None = None,
        prior: float | None = None,
        run_id: str | None = None,
    ) -> AsyncGenerator[Event, None]:
        """`ask`, giving each of the run's events as it happens. They are the classes in `folkmoot.events`.

        The last is a `RunEnded`, which has the `verdict`. Closing the stream early ends the run's calls, and leaves
        it to be resumed. To have that happen at once on a `break`, use `contextlib.aclosing`.

        Example:
            >>> async for event in team.stream("What is 17 * 24?"):
            ...     if isinstance(event, Replied):
            ...         print(event.turn.member, event.turn.answer)
            >>> event.verdict.answer
            '408'
        """
        posed, events = (
            pose(question, choices, kind, files, schema, topic, private, prior),
            asyncio.Queue[Event | None](),
        )
        running = asyncio.create_task(self._run(posed, schema, run_id, events.put_nowait))
        running.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while (event := await events.get()) is not None:
                yield event
        finally:
            running.cancel()
            await asyncio.wait([running])
        yield RunEnded(running.result())

    def resume(
        self, run_id: str, *, say: str | None = None, retry: bool = False, schema: type[BaseModel] | None = None
    ) -> Verdict:
        """Go on with one of this team's runs. No finished call is made again.

        Args:
            run_id: The run's id.
            say: The words of the person for whom it is waiting.
            retry: Ask again the members whose models were out of reach, even if it came to a verdict without them.
            schema: The pydantic model that it was asked with, which is code and so was not stored.
        """
        return wait_for(self.aresume(run_id, say=say, retry=retry, schema=schema))

    async def aresume(
        self, run_id: str, *, say: str | None = None, retry: bool = False, schema: type[BaseModel] | None = None
    ) -> Verdict:
        """`resume`, for async code."""
        question = load_record(run_id).question
        if schema is not None:
            question = replace(question, schema=_schema_text(schema), validator=partial(_fault_by, schema))
        return await self._run(question, schema, run_id, say=say, retry=retry)

    async def _run(
        self,
        question: Question,
        schema: Schema | None,
        run_id: str | None,
        emit: EventHandler = lambda _: None,
        say: str | None = None,
        retry: bool = False,
    ) -> Verdict:
        verdict = await run_question(self, question, run_id, emit, say, retry=retry)
        if _is_model(schema) and verdict.answer is not None:
            if fault := _fault_by(schema, verdict.answer):  # it was decided earlier, without these validators
                raise InputError(f'the answer of run "{verdict.run_id}" is no valid {schema.__name__}. {fault}')
            vars(verdict)["value"] = schema.model_validate_json(verdict.answer)
        return verdict


def pose(
    text: str,
    choices: Choices,
    kind: Kind,
    files: Iterable[StrPath],
    schema: Schema | None,
    topic: str | None = None,
    private: Mapping[str, str] | None = None,
    prior: float | None = None,
) -> Question:
    if isinstance(choices, str) or isinstance(files, str | os.PathLike):
        raise InputError('"choices" and "files" are lists, even of one item')
    return Question(
        text,
        tuple(map(str, choices or ())),
        "probability" if kind == "auto" and prior is not None else kind,
        tuple(read_document(Path(file)) for file in files),
        descriptions=tuple(str(about or "") for about in choices.values()) if isinstance(choices, Mapping) else (),
        schema=_schema_text(schema),
        validator=partial(_fault_by, schema) if _is_model(schema) else None,
        topic=topic,
        private={name: str(facts) for name, facts in (private or {}).items()},
        prior=prior,
    )


def _is_model(schema: object) -> TypeGuard[type[BaseModel]]:
    return isinstance(schema, type) and issubclass(schema, BaseModel)


def _fault_by(model: type[BaseModel], answer: str) -> str:
    try:
        model.model_validate_json(answer)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        return f"At {'.'.join(map(str, error['loc'])) or 'the top'}: {error['msg'].rstrip('.')}."
    return ""


def _schema_text(schema: Schema | None) -> str:
    if _is_model(schema):
        try:
            schema = schema.model_json_schema()
        except PydanticUserError as error:
            raise InputError(f"the model given as the schema cannot be written as JSON: {error.message}") from None
    if not isinstance(schema, Mapping | str | os.PathLike | None):
        raise InputError("a schema is a pydantic model's class, a JSON Schema as a dict, or the path of one")
    if schema is None or isinstance(schema, Mapping):
        return "" if schema is None else json.dumps(schema, ensure_ascii=False)
    return (
        " ".join(line.strip() for line in decode(read_bytes(Path(schema), LARGEST_SCHEMA), schema).split("\n")) or "?"
    )
