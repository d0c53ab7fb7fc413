"""The scenarios that ship, and their rules."""
