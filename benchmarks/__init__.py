"""The speed and size figures. Run each from the checkout, as python -m benchmarks.NAME."""
