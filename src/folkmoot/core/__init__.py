"""Members, questions, verdicts, and the run through which every protocol acts."""
