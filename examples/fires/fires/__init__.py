"""An example task for TeamCollab."""
