"""What `partner` does as a teammate beyond its own work, and the stand-ins for people do not."""

from teamcollab.controllers.partner.teamwork.teamwork import Teamwork

__all__ = ["Teamwork"]
