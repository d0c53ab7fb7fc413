"""Runs, their steps, the texts that steps share, reservations of budget, and right answers."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("parent", sa.Text, sa.ForeignKey("runs.id"), index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("team", sa.Text),
        sa.Column("spec", sa.Text, nullable=False),
        sa.Column("started", sa.Double, nullable=False, index=True),
        sa.Column("owner", sa.Text),
        sa.Column("status", sa.Text),
        sa.Column("result", sa.Text),
        sa.Column("max_calls", sa.Integer),
        sa.Column("max_cost", sa.Double),
        sa.Column("calls", sa.Integer, nullable=False),
        sa.Column("cost", sa.Double, nullable=False),
    )
    op.create_table(
        "steps",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), nullable=False),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("finished", sa.Double, nullable=False),
        sa.UniqueConstraint("run", "path", name="one_step_per_path"),
    )
    op.create_table("texts", sa.Column("hash", sa.Text, primary_key=True), sa.Column("text", sa.Text, nullable=False))
    op.create_table(
        "reservations",
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("path", sa.Text, primary_key=True),
        sa.Column("cost", sa.Double, nullable=False),
    )
    op.create_table(
        "reusable",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("step", sa.Integer, sa.ForeignKey("steps.number"), nullable=False),
    )
    op.create_table(
        "truths",
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("given", sa.Double, nullable=False),
    )
