"""Orange's headers are understood, and rows that only look like them stay data."""

import pytest

from engine.base.settings import Kind, Role


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    "header",
    [
        "y|x|name\nd|c|s\nclass||meta",
        "y|x|name\n0 1|continuous|string\nclass|unit=per\\ cent|meta",
        "y|x|name\nd|c|s\nc|a=1|m",
        "y|x|name\ndiscrete|numeric|text\nclass||ignore",
        "cD#y|C#x|mS#name",
    ],
)
def test_kinds_and_roles(read, header, delimiter):
    rows = "".join(f"{n % 2}|{n}.5|n{n}\n" for n in range(20))
    table = read(f"{header}\n{rows}".replace("|", delimiter))
    assert (table.names, table.rows) == (["y", "x", "name"], 20)
    assert [column.kind for column in table.columns] == [Kind.CATEGORY, Kind.NUMBER, Kind.TEXT]
    assert table.declared_roles == {"y": Role.TARGET, "name": Role.IGNORED}


@pytest.mark.parametrize("flags", ["class\t\n", "\t\n", "\n"])
@pytest.mark.parametrize("types", ["0 1\tlow very\\ high", "discrete\tdiscrete"])
def test_only_discrete_columns(read, types, flags):
    table = read(f"y\tlevel\n{types}\n{flags}" + "0\tlow\n1\tvery high\n" * 5)
    assert table.rows == 10
    assert [column.kind for column in table.columns] == [Kind.CATEGORY] * 2


@pytest.mark.parametrize(
    "text",
    [
        "cap,stalk\n" + "c,s\nw,m\nd,t\n" * 4,
        "cap,stalk\n" + "c,s\nw,\nd,t\n" * 4,
        "name,city\n" + "Ann Lee,New York\nBo Chan,San Jose\nCy Doe,New York\n" * 4,
        "paid,late\n" + "t,t\nf,t\nt,f\n" * 4,
        "C#level,Java\n" + "1,2\n3,4\n5,6\n" * 4,
        "C#4,D#4\n" + "1,2\n3,4\n5,6\n" * 4,
    ],
)
def test_lookalikes_stay_as_they_are(read, text):
    table = read(text)
    assert (",".join(table.names), table.rows) == (text.split("\n")[0], 12)
