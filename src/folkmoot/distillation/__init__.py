"""Turning a team's work into training data, and that into a small model."""
