"""Actors with their own interests play a situation out, many times."""
