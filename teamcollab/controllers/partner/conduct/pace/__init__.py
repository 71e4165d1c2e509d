"""Walking, reacting and typing as a person does."""
