import pytest


@pytest.fixture
def copied_tables():
    """These tests make their databases as a user does, through the migrations."""
