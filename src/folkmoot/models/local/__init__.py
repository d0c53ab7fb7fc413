"""Embedded models: fetched, converted and served inside this process."""
