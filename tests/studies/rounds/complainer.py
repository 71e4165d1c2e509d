from teamcollab.controllers import Controller
from teamcollab.protocol import Heard


class Complainer(Controller):
    """Quotes whatever it hears in a warning."""

    def act(self, observation):
        for event in observation.events:
            if isinstance(event, Heard):
                self.warn(f"I cannot parse {event.text}")
        return []
