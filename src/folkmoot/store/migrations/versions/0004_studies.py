"""People's seats in games, and labels of turns."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("consent", sa.Text, nullable=False),
        sa.Column("made", sa.Double, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("token", sa.Text, nullable=False, unique=True),
        sa.Column("episode", sa.Text, sa.ForeignKey("runs.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("study", sa.Text, sa.ForeignKey("studies.id"), index=True),
        sa.Column("consented", sa.Double),
        sa.Column("answers", sa.Text),
    )
    op.create_table(
        "turns",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("transcript", sa.Text, nullable=False),
        sa.Column("speaker", sa.Text, nullable=False),
        sa.Column("context", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("is_offered", sa.Boolean, nullable=False),
    )
    op.create_table(
        "labels",
        sa.Column("turn", sa.Text, sa.ForeignKey("turns.id"), primary_key=True),
        sa.Column("behaviour", sa.Text, primary_key=True),
        sa.Column("labeller", sa.Text, primary_key=True),
        sa.Column("by_person", sa.Boolean, primary_key=True),
        sa.Column("is_shown", sa.Boolean, nullable=False),
        sa.Column("quote", sa.Text),
    )
