"""What people say to each other. It is apart from the notes so as to load without pydantic."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Said:
    """One remark of the talk."""

    number: int
    """Counts up from 1 in each place."""
    at: float
    """In seconds since 1970."""
    login: str
    """Empty when Parlour itself reports something."""
    name: str
    text: str

    @property
    def age(self) -> float:
        """In seconds."""
        return time.time() - self.at

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.login else self.text
