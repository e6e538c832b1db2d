"""The strict base of every model that reads a user's file, and pydantic's errors in plain words."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import has_controls, quoted

MAX_NAME = 24


class Strict(BaseModel):
    """Strict, because lax mode reads `true` as seat 1. Each leniency is written on purpose."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)


def without_controls(text: str) -> str:
    if has_controls(text):
        raise ValueError(f"{quoted(text)} contains a control character")
    return text


def checked_name(text: str) -> str:
    name = unicodedata.normalize("NFC", without_controls(text)).strip()
    if not name:
        raise ValueError("a name cannot be empty")
    if len(name) > MAX_NAME:
        raise ValueError(f"{quoted(name)} is longer than {MAX_NAME} characters")
    return name


Name = Annotated[str, AfterValidator(checked_name)]
SafeText = Annotated[str, AfterValidator(without_controls)]
M = TypeVar("M", bound=BaseModel)


def validated(model: type[M], data: object, keys_are: str = "key") -> M:
    """The data as a model, or a ParlourError that names the first field at fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise ParlourError(_explain(error.errors()[0], model, keys_are)) from None


def _explain(fault: Mapping[str, Any], model: type[BaseModel], keys_are: str) -> str:
    field = ".".join(str(part)[:40] for part in fault["loc"])
    if fault["type"] == "missing":
        return f'"{field}" is missing'
    if fault["type"] == "extra_forbidden":
        for parent in fault["loc"][:-1]:
            inner = model.model_fields[parent].annotation if parent in model.model_fields else None
            if not (isinstance(inner, type) and issubclass(inner, BaseModel)):
                return f'unknown {keys_are} "{field}"'
            model = inner
        return unknown(keys_are, field, model.model_fields)
    if fault["type"] == "value_error":
        reason = str(fault["ctx"]["error"])
    else:
        wanted = (
            "Input should be a group of keys" if fault["type"] == "model_type" else fault["msg"]
        )
        wanted = wanted.removeprefix("Input ").replace("a valid ", "a ")
        wanted = wanted.replace("a integer", "a whole number").replace("a boolean", "true or false")
        reason = f"{wanted}, not {_as_written(fault['input'])}"
    return f"{field}: {reason}" if field else reason


def _as_written(value: object) -> str:
    return json.dumps(value) if value is None or isinstance(value, bool) else quoted(value)
