"""What a dry run is asked to do."""

from dataclasses import dataclass

from teamcollab.protocol import InputError

MAX_PARTICIPANTS = 20_000
"""As many as a live study takes."""
_SEED_CHARACTERS = 200


@dataclass(frozen=True)
class Terms:
    participants: int
    seed: str = "1"
    stand_ins: tuple[str, ...] = ("slow",)
    """Each participant is played by one of these, named as on the command line."""
    dropout: float = 0
    """The chance that a participant leaves for good."""
    pay: float | None = None
    fee_percent: float = 0
    call_models: bool = False
    jobs: int | None = None

    def __post_init__(self) -> None:
        if not (self.seed.isprintable() and 0 < len(self.seed) <= _SEED_CHARACTERS):
            raise InputError(
                f"--seed: give a number, or text of 1 to {_SEED_CHARACTERS} characters"
            )
        limits = {
            "--participants": (self.participants, 1, MAX_PARTICIPANTS, "a number"),
            "--dropout": (self.dropout, 0, 1, "a share, such as 0.1,"),
            "--pay": (self.pay or 0, 0, 10_000, "an amount"),
            "--fee": (self.fee_percent, 0, 1000, "a percentage"),
        }
        for option, (value, low, high, what) in limits.items():
            if not low <= value <= high:
                raise InputError(f"{option}: give {what} from {low} to {high:,} (got {value})")
