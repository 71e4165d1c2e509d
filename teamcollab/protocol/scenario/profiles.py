"""How one robot differs from the rest."""

from pydantic import Field

from teamcollab.protocol.scenario.values import Name, Names, Number, Radius, Whole
from teamcollab.protocol.user_input.settings import Settings


class Profile(Settings):
    """Everyone knows every robot's profile. A null takes the scenario's setting."""

    name: str | None = Field(default=None, min_length=1, max_length=24, pattern=r"^\w[\w .'-]*$")
    """What it is called, beside its letter."""
    speed: Number | None = Field(default=None, gt=0, le=4)
    """Top speed in metres a second."""
    strength: Whole = Field(default=1, ge=0, le=100)
    """What it adds to a lift or a job."""
    sight: Radius | None = None
    """How far it sees, in metres."""
    radio: Number | None = Field(default=None, ge=0, le=1000)
    """How far it is heard, in metres; 0 if it cannot speak."""
    abilities: Names = ()
    """Words of your choosing, which kinds and doors ask for."""
    starts_in: Name | None = None
    """The zone or room where it starts; null for the goal."""
