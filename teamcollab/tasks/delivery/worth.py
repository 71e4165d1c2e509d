"""What a thing can come to, by the jobs that turn one kind into another."""

from collections.abc import Mapping

from teamcollab.protocol import InputError, Kind


def outcomes(kinds: Mapping[str, Kind], first: str) -> list[str]:
    """The kind itself, and every kind that work can make of it."""
    names = [first]
    for name in names:
        made = dict.fromkeys(job.becomes for job in kinds[name].actions.values())
        names += [each for each in made if each and each not in names]
    return names


def best_points(kinds: Mapping[str, Kind]) -> dict[str, float]:
    """The most that a thing of each kind can still earn. Leaving it alone earns nothing."""
    best = {name: max(kind.points, 0) if kind.carry else 0 for name, kind in kinds.items()}
    for _ in range(len(kinds) + 1):
        raised = None
        for name, kind in kinds.items():
            for verb, job in kind.actions.items():
                if (total := job.points + best.get(job.becomes or "", 0)) > best[name] + 1e-9:
                    best[name], raised = total, f"kinds.{name}.actions.{verb}"
        if raised is None:
            return best
    raise InputError(f"{raised}: its points could be earned again and again; change 'becomes'")
