"""Typed records, read from parsed JSON or TOML by msgspec. A refusal is worded for people."""

import dataclasses
import json
import re
from collections.abc import Callable
from typing import Any, TypeVar, dataclass_transform

import msgspec
from msgspec import inspect

from pharao_core.errors import suggestion

T = TypeVar("T")

# As in: Expected `int`, got `str` - at `$.web.port`
_PLACE = re.compile(r" - at (?:`key` in )?`\$(.*)`$")
_WORDS: dict[type, str] = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.ListType: 'a list, as in ["a", "b"]',
    inspect.VarTupleType: 'a list, as in ["a", "b"]',
    inspect.DictType: "a table of keys and values",
    inspect.StructType: "a table of keys and values",
    inspect.DataclassType: "a table of keys and values",
}


@dataclass_transform(frozen_default=True)
class Record(msgspec.Struct, frozen=True):
    """A value that never changes. It is quicker to define and smaller than a dataclass."""


def replace(record: T, /, **changes: Any) -> T:
    """A copy of a record or a dataclass, with other values in some fields."""
    is_struct = isinstance(record, msgspec.Struct)
    copy: Callable[..., T] = msgspec.structs.replace if is_struct else dataclasses.replace
    return copy(record, **changes)


def as_json(value: object) -> Any:
    """With dicts in place of records, and text in place of paths and enums."""
    return msgspec.to_builtins(value, enc_hook=_plain)


def _plain(other: object) -> object:
    return int(other) if isinstance(other, int) else str(other)


class BadRecord(ValueError):
    """`key` is dotted, as in web.port."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)
        self.key, self.problem = key, problem


def read_record(
    data: object, kind: type[T], read_other: Callable[[type, Any], object] | None = None
) -> T:
    """Raises BadRecord. `read_other` makes the types that msgspec does not know, such as a path."""
    try:
        return msgspec.convert(data, kind, dec_hook=read_other)
    except msgspec.ValidationError as error:
        place = _PLACE.search(str(error))
        key = re.sub(r"\[.*", "", place[1]).lstrip(".") if place else ""
        problem = re.sub(
            "Object missing required field (.*)",
            r"the key \1 is missing",
            _PLACE.sub("", str(error)),
        )
        if problem.startswith(("Expected", "Invalid enum", "Number out", "Integer value")):
            for name in filter(None, key.split(".")):
                data = data.get(name) if isinstance(data, dict) else data
            shown = json.dumps(data, ensure_ascii=False, default=str)
            problem = f"must be {what_it_takes(kind, key)}, not {shown:.60}"
        raise BadRecord(key, problem.replace("`", "")) from None


def refuse_unknown(data: object, kind: Any, within: str = "") -> None:
    """Raises BadRecord for a key that this record, or one inside it, has no field for."""
    if isinstance(data, dict) and hasattr(kind, "__match_args__"):
        for key, value in data.items():
            place = f"{within}.{key:.40}".lstrip(".")
            if key not in kind.__match_args__:
                raise BadRecord(place, f"unknown key; {suggestion(key, kind.__match_args__)}")
            refuse_unknown(value, kind.__annotations__[key], place)


def what_it_takes(kind: type, key: str) -> str:
    """In words, for the field with that dotted key. Empty if there is no such field."""
    info: inspect.Type | None = inspect.type_info(kind)
    for name in filter(None, key.split(".")):
        inner = getattr(info, "fields", ())
        info = next((field.type for field in inner if field.encode_name == name), None)
    return _in_words(info) if info else ""


def _in_words(info: inspect.Type) -> str:
    match info:
        case inspect.Metadata(type=inner, extra_json_schema={"description": hint}):
            return f"{_in_words(inner)} ({hint})"
        case inspect.UnionType(types=(first, *_)):
            return _in_words(first)
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(json.dumps, values))
        case inspect.IntType() | inspect.FloatType() if info.le is not None:
            return f"{_WORDS[type(info)]} from {info.ge:.0f} to {info.le:.0f}"
        case inspect.EnumType(cls=choices):
            return "one of " + ", ".join(f'"{choice.value}"' for choice in choices)
        case inspect.CustomType(cls=other) if hasattr(other, "written_as"):
            return str(other.written_as)
    return _WORDS.get(type(info), 'text in "quotes"')
