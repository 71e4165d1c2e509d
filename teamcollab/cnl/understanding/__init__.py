"""Reads words as people really type them. `utterances.py` is the way in.

What the grammar cannot read as it stands is tidied and parted into clauses. Each clause goes to
the grammar again, and failing that to a small linear model, whose guesses `guards.py` limits.
"""
