"""Labelling turns for the behaviours of a collaborator, and checking whoever labels them."""
