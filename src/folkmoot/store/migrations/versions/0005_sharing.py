"""What machines that share a database need, and an index for deleting runs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "leases",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("backend", sa.Integer, nullable=False),
        sa.Column("seen", sa.Double, nullable=False),
    )
    op.create_table(
        "passes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("endpoint", sa.Text, nullable=False, index=True),
        sa.Column("sent", sa.Double, nullable=False),
        sa.Column("tokens", sa.Integer, nullable=False),
        sa.Column("owner", sa.Text),
    )
    op.create_index("ix_reusable_step", "reusable", ["step"])
