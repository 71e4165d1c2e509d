"""`partner` on the hazards task."""

from teamcollab.controllers.partner.hazards.controller import HazardsPartner

__all__ = ["HazardsPartner"]
