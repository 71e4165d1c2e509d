"""The catalogue of every sentence that a participant reads, and a scenario's changes to it.

Each YAML file here maps keys, which have dots, to sentences with `{gaps}`. `terms.yaml` lists the
single words that can be changed everywhere at once.
"""

from teamcollab.protocol.words.catalogue import (
    LABELS,
    Overrides,
    Words,
    check_overrides,
    usual_sentences,
    usual_terms,
)

__all__ = ["LABELS", "Overrides", "Words", "check_overrides", "usual_sentences", "usual_terms"]
