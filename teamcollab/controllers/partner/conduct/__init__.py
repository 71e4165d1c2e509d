"""What a researcher varies about `partner`, as one layer around its play on any task."""

from teamcollab.controllers.partner.conduct.layer import Conduct
from teamcollab.controllers.partner.conduct.players.delivery import DeliveryPlayer
from teamcollab.controllers.partner.conduct.players.hazards import HazardsPlayer

__all__ = ["Conduct", "DeliveryPlayer", "HazardsPlayer"]
