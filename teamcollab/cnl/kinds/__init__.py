"""The kinds of message, one module a group. The pattern notation is described in `grammar`."""

# ruff: noqa: F403
# Stars, so that declaring a kind is enough to export it.
from teamcollab.cnl.kinds.carrying import *
from teamcollab.cnl.kinds.choices import *
from teamcollab.cnl.kinds.doubts import *
from teamcollab.cnl.kinds.grounds import *
from teamcollab.cnl.kinds.manners import *
from teamcollab.cnl.kinds.mistakes import *
from teamcollab.cnl.kinds.notes import *
from teamcollab.cnl.kinds.orders import *
from teamcollab.cnl.kinds.places import *
from teamcollab.cnl.kinds.planning import *
from teamcollab.cnl.kinds.questions import *
from teamcollab.cnl.kinds.reports import *
from teamcollab.cnl.kinds.sharing import *
from teamcollab.cnl.kinds.squads import *
from teamcollab.cnl.kinds.things import *
from teamcollab.cnl.kinds.trust import *
from teamcollab.cnl.kinds.unknowns import *
from teamcollab.cnl.kinds.work import *
