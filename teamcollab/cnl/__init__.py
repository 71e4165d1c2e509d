"""The controlled language: typed messages and their English.

>>> parse("I need 2 more robots to help carry object 7")
NeedHelp(object=7, count=2)
>>> render(Collect(7, ("C", "D"), to="B"))
'B, collect object 7 with C and D'
"""

from teamcollab.cnl.codec import Codec as Codec
from teamcollab.cnl.codec import CodecError as CodecError
from teamcollab.cnl.composer import Option as Option
from teamcollab.cnl.composer import Slot as Slot
from teamcollab.cnl.composer import Template as Template
from teamcollab.cnl.declaration import kind_of as kind_of
from teamcollab.cnl.kinds import *  # noqa: F403
from teamcollab.cnl.language import PLAIN as PLAIN
from teamcollab.cnl.language import Language as Language
from teamcollab.cnl.message import Message as Message
from teamcollab.cnl.situation import Situation as Situation
from teamcollab.cnl.situation import Understanding as Understanding
from teamcollab.cnl.slots import Activity as Activity
from teamcollab.cnl.slots import ExplainReason as ExplainReason
from teamcollab.cnl.slots import RefusalReason as RefusalReason
from teamcollab.cnl.slots import Verdict as Verdict
from teamcollab.cnl.vocabulary import Vocabulary as Vocabulary

render = PLAIN.render
parse = PLAIN.parse
encode = PLAIN.encode
decode = PLAIN.decode
understand = PLAIN.understand
suggest = PLAIN.suggest
complete = PLAIN.complete
catalogue = PLAIN.catalogue
replies = PLAIN.replies
