"""Teams at the service of many askers at once, in a process that outlives each question."""
