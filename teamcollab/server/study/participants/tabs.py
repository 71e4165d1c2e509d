"""The open tabs of every study, and which of them gives way when there are too many."""

from collections import OrderedDict
from functools import partial

from prometheus_client import Counter, Gauge

from teamcollab.server.metrics import REGISTRY
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.state.people import Tab

_STATES = ("unconsented", "under_way", "ended")
_OPEN = Gauge("teamcollab_study_tabs", "Open tabs of studies", ["state"], registry=REGISTRY)
GAVE_WAY = Counter("teamcollab_study_tabs_gave_way", "Tabs closed to make room", registry=REGISTRY)
TURNED_AWAY = Counter(
    "teamcollab_study_turned_away", "Connections refused", ["reason"], registry=REGISTRY
)


def state_of(tab: Tab) -> str:
    return "unconsented" if tab.person is None else "ended" if tab.person.outcome else "under_way"


class OpenTabs(OrderedDict[str, tuple[StudyRun, Tab]]):
    """By connection, the one that has been quiet for longest first."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most
        for state in _STATES:
            _OPEN.labels(state).set_function(partial(self._count, state))

    @property
    def is_full(self) -> bool:
        return len(self) >= self._most

    def least_needed(self) -> Tab | None:
        """Those who are under way never give way."""
        return next((tab for _, tab in self.values() if state_of(tab) != "under_way"), None)

    def _count(self, state: str) -> int:
        return sum(state_of(tab) == state for _, tab in self.values())
