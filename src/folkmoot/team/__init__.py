"""Teams, their files, and asking them."""
