"""`partner` on the hazards task."""

from teamcollab.controllers.bayes import Bayes
from teamcollab.controllers.partner import options


class HazardsPartner(Bayes):
    """Shares the work with whoever takes a share, and learns whose readings to believe."""

    class Options(options.Options):
        pass
