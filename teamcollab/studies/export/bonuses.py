"""What each participant has earned, and the lists that Prolific takes."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal

from teamcollab.protocol import Measures
from teamcollab.recording.tables.bundle import Bundle
from teamcollab.studies.definition import Bonus
from teamcollab.studies.ids import filled_in, tidy

Link = Mapping[str, str]

BONUS_LIST = "prolific_bonuses.txt"
# An id comes from a link that anyone can edit. Any other could add a line, or spoil the list.
_PROLIFIC_ID = re.compile(r"[0-9a-f]{24}")
_MOST_LINES = 200


def round_pay(rule: Bonus, figures: Measures) -> float:
    """What one round earns. A penalty takes nothing from any other round."""
    by_unit = sum(rate * figures.get(name, 0) for name, rate in rule.per.items())
    return max(rule.per_round * figures["quality"] + by_unit, 0)


def earned(rule: Bonus, rounds: Iterable[float], lobby_wait_s: float) -> float:
    amount = sum(rounds) + rule.per_lobby_minute * lobby_wait_s / 60
    amount = amount if rule.max is None else min(amount, rule.max)
    return float(Decimal(f"{amount:.6f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def write_bonus_list(
    bundle: Bundle, amounts: Mapping[str, float], links: Mapping[str, Link] | None = None
) -> None:
    """Lines of `id,amount`, with no heading, quotes or byte-order mark.

    Prolific takes a list for one of its studies at a time. `links` say which each id came from.
    """
    studies: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    others = 0
    for name, amount in amounts.items():
        if amount > 0 and _PROLIFIC_ID.fullmatch(id := tidy(name).lower()):
            studies[_study_id((links or {}).get(name, {}))][id] += amount
        elif amount > 0:
            others += 1
    lists: dict[str, list[str]] = defaultdict(list)
    for study, owed in studies.items():
        for index, (id, amount) in enumerate(owed.items()):
            part = index // _MOST_LINES + 1
            lists[f"prolific_bonuses_{study}_{part}.txt"].append(f"{id},{amount:.2f}\n")
    if len(lists) > 1:
        bundle.warnings.append(
            f"The bonuses are in {len(lists)} lists, prolific_bonuses_STUDY_ID_PART.txt, as "
            f"Prolific takes up to {_MOST_LINES} people of one study at a time. Pay from each."
        )
    else:
        lists = {BONUS_LIST: next(iter(lists.values()), [])}
    for file, lines in lists.items():
        (bundle.folder / file).write_bytes("".join(lines).encode())
    if others:
        bundle.warnings.append(
            f"Bonuses left out of Prolific's lists, as the ids are not Prolific's: {others}. "
            "participants.csv has them."
        )


def _study_id(link: Link) -> str:
    """As part of a file's name."""
    given = filled_in(link, ["STUDY_ID"]).get("STUDY_ID", "unknown").lower()
    is_plain = re.fullmatch(r"[a-z0-9_-]{1,40}", given)
    return given if is_plain else f"other-{hashlib.sha256(given.encode()).hexdigest()[:8]}"
