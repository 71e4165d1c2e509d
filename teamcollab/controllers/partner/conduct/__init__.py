"""What a researcher varies about `partner`, as one layer around its play on any task."""

from teamcollab.controllers.base import Controller
from teamcollab.controllers.partner.conduct.checks import check_conduct
from teamcollab.controllers.partner.conduct.explaining.delivery import DeliveryGrounds
from teamcollab.controllers.partner.conduct.explaining.hazards import HazardsGrounds
from teamcollab.controllers.partner.conduct.layer import Conduct
from teamcollab.controllers.partner.conduct.players.delivery import DeliveryPlayer
from teamcollab.controllers.partner.conduct.players.hazards import HazardsPlayer
from teamcollab.controllers.partner.conduct.scripted.casting import cast
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.skills import Member

__all__ = ["Conduct", "cast", "check_conduct", "on_delivery", "on_hazards"]


def on_hazards(member: Member) -> Conduct:
    return Conduct(member, HazardsPlayer(member), HazardsGrounds(member))


def on_delivery(controller: Controller, mind: Mind) -> Conduct:
    return Conduct(controller, DeliveryPlayer(mind), DeliveryGrounds(mind))
