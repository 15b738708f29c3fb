"""What every part of the state is made with."""

from dataclasses import dataclass
from typing import Annotated, Any, TypedDict, cast, get_type_hints

from msgspec import Meta

Count = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """Points at a creature that may since have gone, and keeps the name that it had."""

    id: int = 0
    name: str


def some_fields_of(name: str, *classes: type, **more: object) -> Any:
    """The type of a dict that holds any of these classes' fields, so that it can be read back from JSON."""
    field_types: dict[str, object] = {}
    for each in classes:
        field_types |= get_type_hints(each, include_extras=True)
    return cast(Any, TypedDict)(name, field_types | more, total=False)
