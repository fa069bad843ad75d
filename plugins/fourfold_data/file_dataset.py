"""The option that names the encoding of a task's files."""

from dataclasses import replace
from typing import Any

from fourfold import InputError, Source
from fourfold_data.dataset import Dataset


class FileDataset(Dataset, base=True):
    """A dataset that reads text files, in any encoding."""

    encoding: str | None = None
    """The encoding of files that are not Unicode, such as cp1251 or gbk. By default it is guessed."""

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"encoding": "cp1252"}

    def validate(self) -> None:
        super().validate()
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            remedy = "Give one such as cp1252, cp1251, gbk or shift_jis."
            raise InputError(f"there is no encoding '{self.encoding}'", remedy, key="encoding") from None

    def encoded(self, source: Source) -> Source:
        """A source, to be read in this task's encoding."""
        return replace(source, encoding=self.encoding or source.encoding)
