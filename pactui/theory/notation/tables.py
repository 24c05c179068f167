"""Tables of numbers, as spreadsheets and people save them."""

import csv
import io
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

from charset_normalizer import from_bytes

from pactui.theory.errors import InputError, quoted
from pactui.theory.notation.coordinates import Point, read_coordinate

MOST_BYTES = 5_000_000
SEPARATORS = "\t;|, "
Row = tuple[int, list[str]]  # line number and cells


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("#")]


def _number(cell: str) -> Fraction | None:
    try:
        return read_coordinate(cell.replace(",", "."))
    except InputError:
        return None


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _is_data(cells: list[str]) -> bool:
    return all(_number(cell) is not None for cell in _filled(cells))


def _separator(text: str, columns: int) -> str:
    """The one that gives most rows of numbers; the width asked for settles a tie."""

    def score(separator: str) -> tuple[int, int]:
        rows = [cells for _, cells in _rows(text[:20_000], separator)]
        data = [cells for cells in rows if _is_data(cells)]
        width = Counter(len(_filled(cells)) for cells in data).most_common(1)
        # "1,5" under the header "x,y" is two numbers; under "x" it is one and a half.
        agrees = [cells for cells in rows if width and len(_filled(cells)) == width[0][0]]
        split_header = separator not in ", " or not any("," in c for r in agrees[:1] for c in r)
        merged = len(data) < len(rows) and any("," in c for c in rows[0]) and separator != ","
        return len(agrees) * split_header - merged, bool(width) and width[0][0] == columns

    return max(SEPARATORS, key=score)


def read_points(path: Path, columns: int) -> list[Point]:
    """One point for each row. Titles, a header, empty rows and empty columns are passed over."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{path} is larger than the limit of {MOST_BYTES // 10**6} MB.")
    decoded = from_bytes(data).best()
    if decoded is None:
        raise InputError(f"{path} is not text. Save it as CSV.")
    text = str(decoded)
    try:
        rows = _rows(text, _separator(text, columns))
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV table: {error}.") from None
    return _points(path, _body(path, rows), columns)


def _body(path: Path, rows: list[Row]) -> list[Row]:
    """The rows from the first that holds a number. Those above are titles and the header."""
    for start, (_, cells) in enumerate(rows):
        if any(_number(cell) is not None for cell in cells):
            return rows[start:]
    raise InputError(f"{path} has no rows of numbers. It needs a header, then one point to a row.")


def _points(path: Path, rows: list[Row], columns: int) -> list[Point]:
    used = sorted({i for _, cells in rows for i, cell in enumerate(cells) if cell})
    points = []
    for line, cells in rows:
        point = []
        for i in used:
            cell = cells[i] if i < len(cells) else ""
            where = f"{path}, line {line}, column {i + 1}"
            if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", cell):
                raise InputError(f"{where}: the comma in {cell} is ambiguous. Write 1000 or 1.000.")
            value = _number(cell)
            if value is None:
                fault = f"{quoted(cell)} is not a number" if cell else "the cell is empty"
                raise InputError(f"{where}: {fault}. Every row needs just a point's coordinates.")
            point.append(value)
        points.append(tuple(point))
    if len(used) != columns:
        raise InputError(
            f"{path} has {len(used)} column{'s' * (len(used) > 1)}, but this class needs "
            f"{columns}: one for each coordinate."
        )
    return points
