"""A teammate for any scenario that declares kinds of things."""

from teamcollab.controllers.partner.controller import Partner

__all__ = ["Partner"]
