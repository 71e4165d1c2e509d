"""The union of all kinds of message, made from their declarations."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from teamcollab.cnl.declaration import KINDS, NAMING_KINDS, BaseMessage
from teamcollab.cnl.kinds import Note

ALL_KINDS = (*KINDS.values(), Note._declared, *NAMING_KINDS.values())
"""The plain kinds, the one that only programs say, and those that name kinds of things."""


class _ByKind:
    """Tells pydantic that `kind` is the discriminator, without importing it until it asks."""

    def __get_pydantic_core_schema__(self, union: Any, handler: Any) -> Any:
        from pydantic import Discriminator

        return handler.generate_schema(Annotated[union, Discriminator("kind")])


if TYPE_CHECKING:  # A type checker cannot follow a union that is computed.
    Message: TypeAlias = BaseMessage
else:
    Message = Annotated[reduce(or_, (kind.build for kind in ALL_KINDS)), _ByKind()]
