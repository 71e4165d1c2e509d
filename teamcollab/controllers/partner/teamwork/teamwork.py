"""Puts the robot's choice of work, and its vote, to the team before they take effect."""

from collections.abc import Sequence

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Choice
from teamcollab.controllers.partner.choosing.chooser import Chooser
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.options import Initiative
from teamcollab.controllers.partner.talking.questions import Questions
from teamcollab.controllers.partner.teamwork.check_ins import CheckIns
from teamcollab.controllers.partner.teamwork.ending import Ending
from teamcollab.controllers.partner.teamwork.initiative import MANNERS
from teamcollab.controllers.partner.teamwork.promises import Promises
from teamcollab.controllers.partner.teamwork.sharing import Sharing


class Teamwork:
    def __init__(self, mind: Mind, questions: Questions, initiative: Initiative) -> None:
        self._mind = mind
        self._sharing = Sharing(mind)
        self._promises = Promises(mind)
        self._check_ins = CheckIns(mind, questions, self._sharing)
        self.manner = MANNERS[initiative](mind, questions)
        self.ending = Ending(mind, questions)

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        self._sharing.hear(speaker, messages)
        self._check_ins.hear(messages)
        self.manner.hear(speaker, messages)
        self.ending.hear(speaker, messages)

    def watch(self) -> None:
        """Every turn, whatever the robot is doing."""
        mind = self._mind
        mind.has_news |= mind.intentions.watch(mind.here)
        self._promises.watch()
        self.manner.speak_up()

    def choose(self, chooser: Chooser) -> Choice:
        self._sharing.bring_up_to_date()
        choice = self.manner.approve(chooser.choose()) or chooser.choose()
        if chooser.plan and not self._mind.me.carrying:
            self._check_ins.review(chooser.plan.withheld, choice)
        return choice
