"""The forgiving parser, which reads sentences as people type them."""
