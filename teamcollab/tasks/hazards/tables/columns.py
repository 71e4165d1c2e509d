"""The columns that several of this task's tables share."""

from typing import Annotated

from pydantic import Field

ObjectId = Annotated[int, Field(description="The object; with session_id, joins objects.csv.")]
Dangerous = Annotated[bool, Field(description="The truth: whether the object is dangerous.")]
