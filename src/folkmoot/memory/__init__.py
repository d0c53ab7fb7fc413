"""Notes, and how they are found again. Nothing here makes a chat call."""
