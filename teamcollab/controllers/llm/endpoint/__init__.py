"""Getting an answer from any endpoint that speaks OpenAI's chat-completions API."""
