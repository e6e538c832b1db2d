"""The picture that each child has chosen for their own, kept by name in an account's folder."""

from pathlib import Path

from pydantic import Field

from parlour.core.errors import ParlourError
from parlour.core.text import person
from parlour.core.validation import SafeText, Strict
from parlour.store.files import cause, read_text, write_whole

FILE_NAME = "player-pictures.json"
_MOST_CHILDREN = 100


class _PicturesFile(Strict):
    version: int = 1
    pictures: dict[SafeText, SafeText] = Field(default_factory=dict)


def chosen_pictures(folder: Path) -> dict[str, str]:
    """By `person(name)`. If the file does not read, nobody has chosen, and each is asked again."""
    try:
        return dict(_PicturesFile.model_validate_json(read_text(folder / FILE_NAME)).pictures)
    except (ParlourError, ValueError):
        return {}


def choose_picture(folder: Path, name: str, picture: str) -> None:
    """Raises a ParlourError if the choice cannot be saved."""
    pictures = chosen_pictures(folder)
    pictures.pop(person(name), None)
    pictures[person(name)] = picture
    latest = dict(list(pictures.items())[-_MOST_CHILDREN:])
    content = _PicturesFile(pictures=latest).model_dump_json().encode()
    try:
        write_whole(folder / FILE_NAME, content, replace=True, mode=0o600)
    except OSError as error:
        raise ParlourError(f"{name}'s picture could not be saved: {cause(error)}") from None
