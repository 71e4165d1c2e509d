"""Which objects are dangerous, for the builders that judge by that."""

from teamcollab.cnl import Verdict
from teamcollab.protocol.hazards import SceneObject
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder


class KnowingBuilder(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self.truth = {o.object: o for o in so_far.scene.objects if isinstance(o, SceneObject)}

    def is_right(self, number: int | None, verdict: Verdict | None) -> bool | None:
        if verdict is None or number not in self.truth:
            return None
        return self.truth[number].dangerous == (verdict == "dangerous")
