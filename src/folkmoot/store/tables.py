"""The stored format. Any change here needs a migration, which a test enforces."""

from sqlalchemy import Column, Double, ForeignKey, Integer, MetaData, Table, Text, UniqueConstraint

metadata = MetaData()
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

# Steps whose results other runs may have, without paying again.
reusable = Table(
    "reusable",
    metadata,
    Column("key", Text, primary_key=True),
    Column("step", Integer, ForeignKey("steps.number"), nullable=False),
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
    Column("follows", Text),  # the run to which this is a follow-up
    Column("spec", Text),  # a job's, as JSON
    Column("result", Text),  # likewise
    Column("error", Text),
    Column("placed", Double, nullable=False),
    Column("server", Text, index=True),  # the claim of the server that has yet to finish it
)
