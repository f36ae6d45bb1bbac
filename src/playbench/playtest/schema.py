"""The base of every result that is saved as JSON, and the limits on one that is read back."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Strict, ValidationInfo

SAVED = "saved"  # the context in which a file's data is validated
LARGEST = 1e100  # its square is still a number


class Model(BaseModel):
    # Each command uses only some of the models, so none is built before it is needed.
    model_config = ConfigDict(populate_by_name=True, defer_build=True)

    def to_json(self) -> dict[str, Any]:
        """Plain lists and dicts. A field that was left at its default has no key."""
        return self.model_dump(by_alias=True, exclude_unset=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**{name: getattr(self, name) for name in self.model_fields_set} | changes)


def if_saved(allowed: Callable[[Any], object]) -> AfterValidator:
    """A limit on what is read from a file. A game with odd figures still gets its report."""

    def check(value: object, info: ValidationInfo) -> object:
        if info.context == SAVED and not allowed(value):
            raise ValueError("out of range")
        return value

    return AfterValidator(check)


Number = Annotated[float, Strict(), if_saved(lambda value: abs(value) <= LARGEST)]
Figure = Annotated[Number, AfterValidator(lambda value: round(value, 6) + 0.0)]  # never -0.0
Count = Annotated[int, Strict(), if_saved(lambda value: 0 <= value <= LARGEST)]
Positive = Annotated[Count, if_saved(bool)]
