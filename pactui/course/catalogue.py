"""The course: a folder of lesson files, in the order of their names. Each is read on first use."""

from collections.abc import Iterator
from pathlib import Path

from pactui.course.lesson import Lesson, read_lesson
from pactui.theory.errors import InputError, look_up


def built_in_folder() -> Path:
    package = Path(__file__).parents[1]
    packaged = package / "_lessons"
    return packaged if packaged.is_dir() else package.parent / "lessons"


class Course:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or built_in_folder()
        self.paths = {
            path.stem.partition("-")[2]: path for path in sorted(folder.glob("[0-9]*-*.md"))
        }
        if not self.paths:
            raise InputError(f"{folder} holds no lessons. Their files are named like 01-guavas.md.")
        self.ids = list(self.paths)
        self._read: dict[Path, Lesson] = {}

    def __getitem__(self, name: str) -> Lesson:
        path = look_up("lesson", name, self.paths)
        if path not in self._read:
            lesson = read_lesson(path)
            if self.paths.get(lesson.id) != path:
                raise InputError(f"{path}:1: the id {lesson.id} must match the file's name.")
            self._read[path] = lesson
        return self._read[path]

    def __iter__(self) -> Iterator[Lesson]:
        return (self[name] for name in self.ids)
