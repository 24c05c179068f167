from fractions import Fraction

import pytest

from pactui.theory.errors import InputError
from pactui.theory.notation.tables import read_points

POINTS = [(Fraction(1, 2), Fraction(1)), (Fraction(-3), Fraction(9, 4))]


def read(tmp_path, content, columns=2):
    path = tmp_path / "points.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_points(path, columns)


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n0.5,1\n-3,2.25\n",
        "0.5,1\n-3,2.25",
        "X, Y\r\n 0.5 , 1 \r\n\r\n,\r\n−3,2.25\r\n",
        "x;y\n0,5;1\n-3;2,25\n",
        "sep=;\nx;y\n0,5;1\n-3;2,25\n",
        "x\ty\n0.5\t1\n-3\t2.25\n",
        "x y\n0.5 1\n-3   2.25\n",
        'x,y\n"0,5","1"\n"-3","2,25"\n',
        "Homework 3, question 2\n\nx,y,\n0.5,1,\n-3,2.25,\n",
        "Points,2027\n,,\nx,y\n0.5,1\n-3,2.25\n",
        ",x,y\n,5e-1,1\n,-3,9/4\n",
        "name,x,y,note\nP1,0.5,1,checked\nP2,−3,2.25,\n",
        ",x,y\n0,0.5,1\n1,-3,2.25\n",
        "\ufeffx,y\n0.5,1\n-3,2.25\n",
        "x\ty\n0.5\t1\n-3\t2.25\n".encode("utf-16"),
        "größe;höhe\n0,5;1\n-3;2,25\n".encode("cp1252"),
    ],
)
def test_a_table_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content) == POINTS


def test_one_column_with_decimal_commas(tmp_path):
    assert read(tmp_path, "x\n0,5\n2,25\n3\n", 1) == [(0.5,), (2.25,), (3,)]


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("x,y\n1,2\n3,\n", 2, "line 3, column 2: the cell is empty"),
        ("x,y\n1,oops\n3,4\n", 2, "line 2, column 2: 'oops' is not a number"),
        ("x,y\nNA,NA\n3,4\n", 2, "line 2, column 1: 'NA' is not a number"),
        ("x,y\n1,2\n3,inf\n", 2, "line 3, column 2"),
        ("1,oops\n3,4\n", 2, "line 1, column 2"),
        ("x;y\n1,000;2\n", 2, "ambiguous"),
        ("x,y\n1,5\n2,5\n", 1, "has 2 columns"),
        ("x,y,label\n1,2,1\n", 2, "has 3 columns"),
        ("x\n1\n2\n", 2, "has 1 column"),
        ("x\ninf\n2\n", 1, "line 2, column 1"),
        ("x\n#DIV/0!\n2\n", 1, "line 2, column 1"),
        ("x,y\n", 2, "no rows of numbers"),
        ("", 2, "no rows of numbers"),
        (b"PK\x03\x04" + bytes(range(256)) * 4, 2, "CSV"),
        ("1,2\n" * 2_000_000, 2, "larger than the limit"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_table_names_its_fault(tmp_path, content, columns, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, columns)
