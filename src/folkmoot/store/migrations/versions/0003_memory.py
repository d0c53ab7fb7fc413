"""Memory."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "spaces",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_table(
        "notes",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("space", sa.Text, sa.ForeignKey("spaces.name"), nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("thread", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("vector", sa.LargeBinary),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("private_to", sa.Text),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("run", sa.Text),
        sa.Column("question", sa.Text),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("is_dated", sa.Boolean, nullable=False),
        sa.Column("importance", sa.Double, nullable=False),
        sa.Column("layer", sa.Text, nullable=False),
        sa.Column("touched", sa.Double, nullable=False),
        sa.Column("uses", sa.Integer, nullable=False),
        sa.Column("helped", sa.Integer, nullable=False),
        sa.Column("harmed", sa.Integer, nullable=False),
        sa.Column("retired", sa.Text),
        sa.Column("subject", sa.Text),
        sa.Column("relation", sa.Text),
        sa.Column("object", sa.Text),
        sa.Column("until", sa.Double),
        sa.Column("changed", sa.Integer, nullable=False),
        sa.Index("notes_by_change", "space", "changed"),
        sa.Index("notes_by_id", "space", "id"),
        sa.Index("notes_by_thread", "space", "thread"),
    )
    op.create_table(
        "citations",
        sa.Column("note", sa.Integer, sa.ForeignKey("notes.number"), primary_key=True),
        sa.Column("cites", sa.Integer, sa.ForeignKey("notes.number"), primary_key=True, index=True),
        sa.Column("is_named", sa.Boolean, nullable=False),
    )
    op.create_table(
        "outcomes",
        sa.Column("note", sa.Integer, sa.ForeignKey("notes.number"), primary_key=True),
        sa.Column("run", sa.Text, primary_key=True),
        sa.Column("outcome", sa.Text, primary_key=True),
    )
    op.create_table(
        "bookmarks",
        sa.Column("space", sa.Text, sa.ForeignKey("spaces.name"), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
    )
    _index_in_sqlite() if op.get_bind().dialect.name == "sqlite" else _index_in_postgres()


def _index_in_postgres() -> None:
    """With stems and no stop words, and split at every mark, as in SQLite."""
    op.execute("CREATE TEXT SEARCH DICTIONARY stems (TEMPLATE = snowball, LANGUAGE = english)")
    op.execute("CREATE TEXT SEARCH CONFIGURATION stems (COPY = simple)")
    op.execute("ALTER TEXT SEARCH CONFIGURATION stems ALTER MAPPING FOR asciiword, word WITH stems")
    words = "to_tsvector('stems', regexp_replace(text, '[[\\:punct\\:]]', ' ', 'g'))"
    op.execute(f"CREATE INDEX fulltext ON notes USING gin ({words})")


def _index_in_sqlite() -> None:
    op.execute(
        "CREATE VIRTUAL TABLE fulltext USING fts5"
        "(text, content='notes', content_rowid='number', tokenize='porter unicode61')"
    )
    entered = "INSERT INTO fulltext (rowid, text) VALUES (new.number, new.text);"
    removed = "INSERT INTO fulltext (fulltext, rowid, text) VALUES ('delete', old.number, old.text);"
    op.execute(f"CREATE TRIGGER note_added AFTER INSERT ON notes BEGIN {entered} END")
    op.execute(f"CREATE TRIGGER note_changed AFTER UPDATE OF text ON notes BEGIN {removed} {entered} END")
