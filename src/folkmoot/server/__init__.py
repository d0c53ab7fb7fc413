"""`serve` and `mcp`: the web app, the REST and OpenAI-compatible APIs, and the tool for assistants."""
