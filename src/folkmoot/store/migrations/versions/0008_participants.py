"""A study's participants have lasting numbers, and a run's follow-ups can be looked up."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index("ix_orders_follows", "orders", ["follows"])
    op.add_column("seats", sa.Column("participant", sa.Integer))
    # Each keeps the number that its study's results gave it until now.
    op.execute(
        "UPDATE seats SET participant = (SELECT count(*) FROM seats AS earlier "
        "WHERE earlier.study = seats.study AND earlier.number <= seats.number) WHERE study IS NOT NULL"
    )
