"""A build tool, which fits the model of `cnl/understanding` to the examples beside it."""
