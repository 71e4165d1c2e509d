"""Languages like those of the shipped scenarios."""

from teamcollab.cnl import Language, Vocabulary

_VICTIMS = ("victim", "mild victim", "critical victim")
_OBSTACLES = ("obstacle", "rock", "stones", "tree")
RESCUE = Language(
    Vocabulary(
        rooms=("kitchen", "living room", "ward b", None, "a1"),
        kinds=(*_VICTIMS, *_OBSTACLES),
        verbs=("clear",),
        uses=(*((each, "carry") for each in _VICTIMS), *((each, "clear") for each in _OBSTACLES)),
        colours={"mild victim": "yellow", "critical victim": "red"},
        robots={"A": "Medic", "B": "Rescue Bot"},
        goal="drop zone",
        sensing=False,
    )
)
_BLOCKS = ("block", "red block", "blue block", "green block", "orange block")
BLOCKS = Language(
    Vocabulary(
        rooms=("room a1", "room a2", "room b1", "room b2"),
        kinds=_BLOCKS,
        uses=tuple((each, "carry") for each in _BLOCKS),
        sensing=False,
    )
)
COVER_STORY = Language(
    Vocabulary(terms={"dangerous": "radioactive", "object": "barrel", "objects": "barrels"})
)
