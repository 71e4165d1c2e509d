"""The terms and sentences that a scenario may change, as lines that its `words` would take."""

import json
from collections.abc import Iterator, Mapping

from teamcollab.protocol.words.catalogue import Words, usual_sentences, usual_terms


def word_lines(overrides: Mapping[str, str], wanted: str) -> Iterator[str]:
    """Those with `wanted` in their key or their text, in any letter case."""
    words = Words(overrides)
    keys = sorted({*usual_sentences(), *(key for key in overrides if "." in key)})
    groups = {
        "Terms. One that you change is changed in every sentence.": {
            term: words.terms.apply(term) for term in usual_terms()
        },
        "Sentences. A {gap} is filled in as it is shown.": {
            key: words.template(key) for key in keys
        },
    }
    for heading, texts in groups.items():
        if found := [
            key for key, text in texts.items() if wanted.lower() in f"{key} {text}".lower()
        ]:
            yield f"# {heading}"
            yield from (f"{key}: {json.dumps(texts[key], ensure_ascii=False)}" for key in found)
