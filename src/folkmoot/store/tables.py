"""The stored format. Any change here needs a migration, which a test enforces."""

import sqlalchemy
from sqlalchemy import (
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    TypeDecorator,
    UniqueConstraint,
)

metadata = MetaData()
MOST = 2**31 - 1  # in an integer


class Text(TypeDecorator[str]):
    """PostgreSQL's text cannot hold a null character, so there it is escaped with one that no text is meant to have."""

    impl, cache_ok = sqlalchemy.Text, True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or dialect.name == "sqlite":
            return value
        return value.replace("\uffff", "\uffff1").replace("\0", "\uffff0")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or dialect.name == "sqlite":
            return value
        return value.replace("\uffff0", "\0").replace("\uffff1", "\uffff")


SPONSOR = "sponsor"  # the kind of run that holds the caps of a command that serves

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("parent", Text, ForeignKey("runs.id"), index=True),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    # With these two, both JSON, it can be run again. The team is a hash in `texts`, as many runs share one.
    Column("team", Text),
    Column("spec", Text, nullable=False),
    Column("started", Double, nullable=False, index=True),
    Column("owner", Text),  # the claim of the process that is running it
    Column("status", Text),  # the verdict's, once there is one
    Column("result", Text),  # JSON
    Column("max_calls", Integer),
    Column("max_cost", Double),
    # Spent or reserved, by this run and all below it.
    Column("calls", Integer, nullable=False),
    Column("cost", Double, nullable=False),
)

steps = Table(
    "steps",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("run", Text, ForeignKey("runs.id"), nullable=False),
    Column("path", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("request", Text, nullable=False),  # JSON: pairs of a label and a hash in `texts`
    Column("result", Text, nullable=False),  # JSON
    Column("finished", Double, nullable=False),
    UniqueConstraint("run", "path", name="one_step_per_path"),
)

# Steps whose results other runs may have, without paying again. A series of steps is a range of keys.
reusable = Table(
    "reusable",
    metadata,
    Column("key", Text, primary_key=True),
    Column("step", Integer, ForeignKey("steps.number"), nullable=False, index=True),
)

truths = Table(
    "truths",
    metadata,
    Column("run", Text, ForeignKey("runs.id"), primary_key=True),
    Column("answer", Text, nullable=False),
    Column("given", Double, nullable=False),
)

texts = Table("texts", metadata, Column("hash", Text, primary_key=True), Column("text", Text, nullable=False))

reservations = Table(
    "reservations",
    metadata,
    Column("run", Text, ForeignKey("runs.id"), primary_key=True),
    Column("path", Text, primary_key=True),
    Column("cost", Double, nullable=False),
)

# What was asked of `folkmoot serve`: a question, under its run's id, or a job.
orders = Table(
    "orders",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("team", Text, nullable=False),  # its name there
    Column("follows", Text, index=True),  # the run to which this is a follow-up
    Column("spec", Text),  # a job's, as JSON
    Column("result", Text),  # likewise
    Column("error", Text),
    Column("placed", Double, nullable=False),
    Column("server", Text, index=True),  # the claim of the server that has yet to finish it
)

spaces = Table(
    "spaces",
    metadata,
    Column("name", Text, primary_key=True),
    Column("version", Integer, nullable=False),
)

# Everything that a memory holds: facts, insights and cases are notes too. `store/fulltext.py` indexes their text.
notes = Table(
    "notes",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("space", Text, ForeignKey("spaces.name"), nullable=False),
    Column("id", Text, nullable=False),
    Column("thread", Text, nullable=False),  # the file or run within which its id is unique and it has neighbours
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("vector", LargeBinary),  # little-endian float32; null once the note is forgotten
    Column("author", Text, nullable=False),
    Column("private_to", Text),
    Column("source", Text, nullable=False),
    Column("run", Text),
    Column("question", Text),  # the mark of the one from which it was learned
    Column("time", Double, nullable=False),
    Column("is_dated", Boolean, nullable=False),  # or else `time` is merely when it was stored
    Column("importance", Double, nullable=False),
    Column("layer", Text, nullable=False),
    Column("touched", Double, nullable=False),  # from when it fades
    Column("uses", Integer, nullable=False),
    Column("helped", Integer, nullable=False),
    Column("harmed", Integer, nullable=False),
    Column("retired", Text),  # why
    Column("subject", Text),
    Column("relation", Text),
    Column("object", Text),
    Column("until", Double),
    Column("changed", Integer, nullable=False),  # the space's version when it last did
    Index("notes_by_change", "space", "changed"),
    Index("notes_by_id", "space", "id"),
    Index("notes_by_thread", "space", "thread"),
)

citations = Table(
    "citations",
    metadata,
    Column("note", Integer, ForeignKey("notes.number"), primary_key=True),
    Column("cites", Integer, ForeignKey("notes.number"), primary_key=True, index=True),
    Column("is_named", Boolean, nullable=False),  # or else its author merely had that note in view
)

# What came of giving a note in a run: "used", "helped" or "harmed".
outcomes = Table(
    "outcomes",
    metadata,
    Column("note", Integer, ForeignKey("notes.number"), primary_key=True),
    Column("run", Text, primary_key=True),
    Column("outcome", Text, primary_key=True),
)

# How far members have got with reading documents and reflecting on notes.
bookmarks = Table(
    "bookmarks",
    metadata,
    Column("space", Text, ForeignKey("spaces.name"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("place", Integer, nullable=False),
)

studies = Table(
    "studies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("consent", Text, nullable=False),
    Column("made", Double, nullable=False),
)

# A person's place in a game. The token is the secret in their link.
seats = Table(
    "seats",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("episode", Text, ForeignKey("runs.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("study", Text, ForeignKey("studies.id"), index=True),
    Column("consented", Double),
    Column("answers", Text),  # JSON
    Column("participant", Integer),  # in the study, from 1
)

# Those that a judge has read, as it read them.
turns = Table(
    "turns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("transcript", Text, nullable=False),
    Column("speaker", Text, nullable=False),
    Column("context", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("is_offered", Boolean, nullable=False),  # for people to label
)

labels = Table(
    "labels",
    metadata,
    Column("turn", Text, ForeignKey("turns.id"), primary_key=True),
    Column("behaviour", Text, primary_key=True),
    Column("labeller", Text, primary_key=True),
    Column("by_person", Boolean, primary_key=True),
    Column("is_shown", Boolean, nullable=False),
    Column("quote", Text),  # a judge's evidence; with no `is_shown`, one that was not in the turn
    Column("probability", Double),  # an embedded judge's, that the turn shows it
)

# Claims, and requests that count against a provider's rates. Only a database that machines share uses these two.
leases = Table(
    "leases",
    metadata,
    Column("token", Text, primary_key=True),
    Column("backend", Integer, nullable=False),  # the server's process for its holder's connection
    Column("seen", Double, nullable=False),
)

passes = Table(
    "passes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("endpoint", Text, nullable=False, index=True),
    Column("sent", Double, nullable=False),
    Column("tokens", Integer, nullable=False),
    Column("owner", Text),  # until the reply has come
)
