"""The paper's mission stated a second time, for many worlds at once, to train in.

The world in `teamcollab.world` is the reference. `tests/learning/batch` holds this one to it.
"""
