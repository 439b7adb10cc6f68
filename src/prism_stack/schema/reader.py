"""The strict reader that turns parsed JSON into typed values, built on cattrs.

A dataclass or a named tuple is read from a JSON object, whose unknown keys are ignored. A list or a
plain tuple is read from a JSON list.
Nothing is coerced: "false" is not a boolean, and `true` is not a number.
"""

from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from typing import Annotated, Any, TypeVar, get_args, get_origin, overload

from cattrs import BaseValidationError, ClassValidationError, Converter, IterableValidationError
from cattrs.cols import (
    homogenous_tuple_structure_factory,
    is_namedtuple,
    list_structure_factory,
    mapping_structure_factory,
    namedtuple_dict_structure_factory,
)
from cattrs.gen import make_dict_structure_fn, make_hetero_tuple_structure_fn

from prism_stack.schema.constraints import Constraint
from prism_stack.schema.quoting import MAX_QUOTED_LENGTH, printable, quoted

_Value = TypeVar("_Value")
_Hook = Callable[[Any, Any], Any]  # cattrs calls a hook with a JSON value and the wanted type.


class SchemaError(ValueError):
    """A value does not fit its schema. The message names the field, the value and what fits."""


@dataclass(frozen=True, slots=True)
class StoredAs:
    """An annotation for a field that has another type in the file than in memory.

    The value is read as `stored_type` and passed to `convert`, which may raise `ValueError`.
    """

    stored_type: Any
    convert: Callable[[Any], Any]


@overload
def read_as(schema: type[_Value], value: object, name: str = "") -> _Value: ...
@overload
def read_as(schema: object, value: object, name: str = "") -> Any: ...
def read_as(schema: Any, value: object, name: str = "") -> Any:
    """Return a parsed JSON value as an instance of `schema`, or raise `SchemaError`.

    The error describes the first fault. Its path to the faulty field starts with `name`.
    """
    try:
        return _converter.structure(value, schema)
    except (BaseValidationError, ValueError) as error:
        raise SchemaError(_describe(error, name)) from None


def check(name: str, value: object, constraint: Constraint) -> None:
    """Raise `SchemaError` unless a constraint allows a value. This is for values made in code."""
    if not constraint.allows(value):
        raise SchemaError(_describe(_MismatchError(value, constraint), name))


class _MismatchError(ValueError):
    """A hook found a value of the wrong kind. A hook does not know which field it is reading."""

    def __init__(self, found: object, expected: object) -> None:
        self.found = found
        self.expected = expected


def _describe(error: Exception, path: str) -> str:
    """Follow cattrs's nested errors down to the first fault, and put that into words."""
    if isinstance(error, ClassValidationError | IterableValidationError):
        field_errors, other_errors = error.group_exceptions()
        if not field_errors:  # The class's own constructor refused the values.
            return _describe(other_errors[0], path)
        field_error, note = field_errors[0]
        key = getattr(note, "name" if isinstance(error, ClassValidationError) else "index")
        if isinstance(key, int):
            return _describe(field_error, f"{path}[{key}]")
        key = printable(key, MAX_QUOTED_LENGTH)
        return _describe(field_error, f"{path}.{key}" if path else key)
    if isinstance(error, _MismatchError):
        return f"{path or 'it'} is {quoted(error.found)} but must be {error.expected}"
    if isinstance(error, KeyError):
        return f"it has no {path}"
    if isinstance(error, ValueError):
        # A converter knows the name of its field, but not the path to it.
        parent, _, name = path.rpartition(".")
        return f"{parent}.{error}" if parent and str(error).startswith(name) else str(error)
    raise error  # Anything else is a bug in the schema, and not a fault of the file.


def _scalar_hook(json_types: tuple[type, ...], expected: str) -> _Hook:
    """Return a hook that passes values of these exact types through unchanged."""

    def hook(value: object, _: object) -> object:
        if type(value) not in json_types:
            raise _MismatchError(value, expected)
        return value

    return hook


def _annotated_hook(schema: Any, converter: Converter) -> _Hook:
    """Return a hook that applies the constraints and the `StoredAs` of an `Annotated` type."""
    base_type, *annotations = get_args(schema)
    constraints = [each for each in annotations if isinstance(each, Constraint)]
    stored_as = next((each for each in annotations if isinstance(each, StoredAs)), None)
    stored_type = stored_as.stored_type if stored_as else base_type
    read_stored = converter.get_structure_hook(stored_type)

    def hook(value: object, _: object) -> object:
        for constraint in constraints:
            if not constraint.allows(value):
                raise _MismatchError(value, constraint)
        stored = read_stored(value, stored_type)
        return stored_as.convert(stored) if stored_as else stored

    return hook


def _container_hook(schema: Any, converter: Converter) -> _Hook:
    """Return cattrs's own hook for a container, behind a check of the container's JSON type.

    Without the check, cattrs would read any iterable as a list, even text.
    """
    origin, item_types = get_origin(schema), get_args(schema)
    json_type: Any = list
    expected, length = "a list", None
    read_items: _Hook
    if origin is list:
        read_items = list_structure_factory(schema, converter)
    elif origin is tuple and Ellipsis in item_types:
        read_items = homogenous_tuple_structure_factory(schema, converter)
    elif origin is tuple:
        expected, length = f"a list of {len(item_types)} values", len(item_types)
        read_items = make_hetero_tuple_structure_fn(schema, converter)
    else:
        json_type, expected = dict, "a JSON object"
        if origin is dict:
            read_items = mapping_structure_factory(schema, converter)
        elif is_namedtuple(schema):
            read_items = namedtuple_dict_structure_factory(schema, converter)
        else:
            read_items = make_dict_structure_fn(schema, converter)

    def hook(value: Any, _: object) -> object:
        if not isinstance(value, json_type) or (length is not None and len(value) != length):
            raise _MismatchError(value, expected)
        return read_items(value, schema)

    return hook


def _is_container(schema: Any) -> bool:
    if origin := get_origin(schema):
        return origin in (list, tuple, dict)
    return is_dataclass(schema) or is_namedtuple(schema)


def _is_annotated(schema: Any) -> bool:
    return get_origin(schema) is Annotated


_converter = Converter()
_converter.register_structure_hook(bool, _scalar_hook((bool,), "true or false"))
_converter.register_structure_hook(int, _scalar_hook((int,), "a whole number"))
_converter.register_structure_hook(float, _scalar_hook((int, float), "a number"))
_converter.register_structure_hook(str, _scalar_hook((str,), "text"))
_converter.register_structure_hook_factory(_is_container, _container_hook)
_converter.register_structure_hook_factory(_is_annotated, _annotated_hook)
