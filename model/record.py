"""The base of everything saved or loaded, and the bounded field types."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from model import limits

Name = Annotated[str, Field(max_length=limits.NAME)]
Line = Annotated[str, Field(max_length=limits.LINE)]
Text = Annotated[str, Field(max_length=limits.TEXT)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Level = Annotated[int, Field(ge=1, le=limits.LEVEL)]
Score = Annotated[int, Field(ge=0, le=limits.SCORE)]
Weight = Annotated[float, Field(ge=0, le=limits.WEIGHT, allow_inf_nan=False)]


class Record(BaseModel):
    # Schemas are built on first use, so that starting pays only for what it opens.
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def changed(self, **fields: object) -> Self:
        """A copy with these fields replaced. Unlike `model_copy`, it is validated."""
        return self.model_validate({**self.__dict__, **fields})
