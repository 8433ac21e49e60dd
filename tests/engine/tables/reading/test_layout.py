"""Finding the table among titles, comments and totals, for training and for scoring."""

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables import limits
from engine.tables.cells import joined
from engine.tables.notices import Topic
from engine.tables.reading import layout
from engine.tables.reading.formats import blocks, delimited, dispatch
from engine.tables.reading.formats.dispatch import file_sheets, read_sheet
from engine.tables.reading.layout import lay_out, lay_out_pieces

NAMES = ["length", "weight", "region", "outcome"]
HEADER = ",".join(NAMES) + "\n"
ROWS = [
    [f"{20 + n * 7 % 31}.5", f"{n * 5 % 13}.25", ["north", "south", "east"][n % 3], "ny"[n % 2]]
    for n in range(30)
]
LINES = [",".join(row) + "\n" for row in ROWS]
BODY = "".join(LINES)


def laid_out(text, expected=(), keeps_rows=False, **options):
    given = ReadOptions(**options)
    return lay_out(read_sheet(text.encode(), given, Monitor()), given, expected, keeps_rows)


def rows_of(sheet):
    return [list(row) for row in zip(*(c.to_pylist() for c in sheet.columns), strict=True)]


def amid(line):
    return HEADER + "".join(LINES[:9]) + line + "\n" + "".join(LINES[9:])


def preamble(lines, form="Item {},x\n"):
    return "Statement\n" + "".join(form.format(n) for n in range(lines - 1))


NOTES = [
    "# sensor swapped, recalibrated",
    "# a, b, c, d",
    "# a,b,c,d,e,f",
    "#moved to site B,again",
    "// checked, twice",
    "# 20.5,3.25,north,y",
    '# said "stop',
    "Prices exclude tax, fees, tips, tolls, and the like",
    "Prices exclude tax, fees, tips, tolls",
    "Source: the bank, 2021",
    "Total,1,2,3,4,5",
    "Subtotal,5,,",
    "-----",
    HEADER.strip(),
]
SURROUNDED = {
    **{note: amid(note) for note in NOTES},
    **{f"{note} last": HEADER + BODY + note for note in NOTES},
    "comments": "# by a logger, v2, site A, spring, unit 4\n# a, b, c, d\n" + HEADER + BODY,
    "many comments": "# a, b\n" * 300 + HEADER + BODY,
    "long preamble": preamble(70) + HEADER + BODY,
    "padded preamble": preamble(90, "Item {},x,,\n") + HEADER + BODY,
    "wide preamble": preamble(60, "Item {},x,z\n") + HEADER + BODY,
    "prose preamble": "Some words about it\n" * 400 + HEADER + BODY,
    "units": HEADER + "cm,kg,,\n" + BODY,
    "dashes": HEADER + "-,-,,\n" + BODY,
    "qualtrics": HEADER + "How long?,Weight,Where?,Did you?\n"
    + ",".join(['"{""ImportId"":""Q""}"'] * 4) + "\n" + BODY,
}  # fmt: skip


@pytest.mark.parametrize("case", SURROUNDED)
def test_what_surrounds_the_table_is_skipped_and_announced(case):
    sheet = laid_out(SURROUNDED[case])
    assert (sheet.names, rows_of(sheet)) == (NAMES, ROWS)
    assert Topic.SKIPPED_ROWS in {notice.topic for notice in sheet.notices}


def test_a_header_below_a_long_preamble_can_be_given():
    assert rows_of(laid_out(preamble(70) + HEADER + BODY, header_row=71)) == ROWS


@pytest.mark.parametrize("note", NOTES)
def test_scoring_keeps_and_marks_a_note(note):
    for text, place in ((amid(note), 9), (HEADER + BODY + note, 30)):
        sheet = laid_out(text, NAMES, True)
        assert sheet.note_rows == {place}
        assert [row for at, row in enumerate(rows_of(sheet)) if at != place] == ROWS


def test_scoring_keeps_units_and_blank_rows_but_not_empty_lines():
    text = HEADER + "cm,kg,,\n,,,\n\n  \n" + BODY + ",,,\n"
    sheet = laid_out(text, NAMES, True)
    assert rows_of(sheet) == [["cm", "kg", None, None], [None] * 4, *ROWS, [None] * 4]
    assert sheet.note_rows == {0}
    assert not laid_out(text, NAMES, True, keep_notes=True).note_rows
    assert laid_out(HEADER + ",,,\n", NAMES, True).rows == 1


ORDINARY = [
    "income,credit\n50,Good\n80,Poor\n65,Good\n40,Poor\n70,Average\n",
    "income,credit\n50,Good\n80,Poor\n65,Good\n40,Poor\n70,Total\n",
    "credit,income\nGood,50\nPoor,80\nAverage,70\n",
    "income,credit\nunknown,Good\n80,Poor\n65,Good\n40,Poor\n",
    "income,credit\nlots,Good\n80,Poor\n65,Fair\n",
    "income,credit\n(40),\n80,Poor\n65,Fair\n",
    "income,y\n5,a\nunknown,\n6,b\nlots,\n",
    "review,y\nfine food here,yes\nit was not at all what we had hoped for,\ntotal waste,\n",
    "review,y\n" + "good food here,yes\n" * 9 + "#great day out for all of us,\n",
    "colour,x\n#ff0000,1\n#00ff00,2\nred,3\n#0000ff,\n",
    "#,name\n1,a\n2,b\n",
    "cover,x,y\n" + "Total,2,a\nBasic,1,a\nBasic,1,b\nTotal,5,b\nTotal,3,a\n" * 9,
    "city,y\nBern,a\nNew York City,\nRome,b\n",
]


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_rows_are_neither_dropped_nor_marked(text):
    names, *rows = ([cell or None for cell in line.split(",")] for line in text.splitlines())
    for sheet in (laid_out(text), laid_out(text, names, True)):
        assert (sheet.names, rows_of(sheet), sheet.note_rows) == (names, rows, set())


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", " ", "::", "^"])
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("cells", [["1.5", "a"], ["4,2", "7,25"], ["lots", "3"]])
def test_scoring_one_or_two_rows(delimiter, count, cells):
    line = delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in cells)
    sheet = laid_out("\n".join([f"x{delimiter}k", *[line] * count]), ["x", "k", "y"], True)
    assert (sheet.names, rows_of(sheet), sheet.note_rows) == (["x", "k"], [cells] * count, set())


def test_one_column_with_decimal_commas():
    assert rows_of(laid_out("x\n1,5\n2,25\n", ["x", "y"], True)) == [["1,5"], ["2,25"]]


def test_a_row_of_data_that_is_cut_or_too_long_stops_scoring():
    for line, cause in (("1.5,2", "truncated"), ("1,200,2,north,y\n", "5 cells")):
        with pytest.raises(InputError, match=cause):
            laid_out(HEADER + BODY + line, NAMES, True)


HEADERS = {
    "Before,,After,\nPulse,Mass,Pulse,Mass": "Before Pulse|Before Mass|After Pulse|After Mass",
    "Size,Size,Place,Result\nLong,Wide,Place,Result": "Size Long|Size Wide|Place|Result",
    "2023,2023,Place,Result\nAll,Young,Place,Result": "2023 All|2023 Young|Place|Result",
    "Sales,,Place,Result\n2020,2021,,": "Sales 2020|Sales 2021|Place|Result",
    "Report\nSize,,Place,Result\nLong,Wide,,": "Size Long|Size Wide|Place|Result",
    "Id,Rank,,Sex\n,Bus,Car,Response": "Id|Rank Bus|Rank Car|Sex",
    "Id,Age,Home,Sex\n,Response,Response,Response": "Id|Age|Home|Sex",
    "1990,2000,Place,Result": "1990|2000|Place|Result",
    "# x,z,Place,Result": "# x|z|Place|Result",
    ",Measured in May,,\nx,z,Place,Result": "x|z|Place|Result",
}


@pytest.mark.parametrize("header", HEADERS)
def test_headers(header):
    names = HEADERS[header].split("|")
    for sheet in (laid_out(f"{header}\n{BODY}"), laid_out(f"{header}\n{BODY}", names, True)):
        assert (sheet.names, rows_of(sheet)) == (names, ROWS)
    assert rows_of(laid_out(f"{header}\n{LINES[0]}", names, True)) == ROWS[:1]


def test_a_model_that_knows_only_the_lower_names_finds_them():
    text = "Before,,After,\nPulse,Mass,Pulse,Mass\n" + BODY
    sheet = laid_out(text, ["Pulse", "Mass", "Pulse_2", "Mass_2"], True)
    assert (sheet.names, sheet.rows) == (["Pulse", "Mass"] * 2, 30)


def with_subtotals(random, label):
    lines, rows = ["group,item,x,z"], []
    for group in range(40):
        amounts = random.integers(1, 900, (random.integers(1, 40), 2))
        rows += [[f"g{group}", f"i{at}", str(x), str(z)] for at, (x, z) in enumerate(amounts)]
        lines += [",".join(row) for row in rows[-len(amounts) :]]
        lines.append(label.format(f"g{group}") + ",{},{}".format(*amounts.sum(axis=0)))
    return "\n".join([*lines, "Grand Total,,1,1\n"]), rows


@pytest.mark.parametrize("label", ["{},Total", "{} Total,", "Subtotal,", ",Total {}"])
def test_subtotals_whole_and_in_pieces(label, tmp_path, monkeypatch):
    text, rows = with_subtotals(np.random.default_rng(0), label)
    assert rows_of(laid_out(text)) == rows
    text = text.replace("\ng7,", "\n,,,\ng7,")
    whole = laid_out(text, keeps_rows=True)
    assert (whole.rows, len(whole.note_rows)) == (text.count("\n") - 1, 41)

    (tmp_path / "t").write_text(text)
    monkeypatch.setattr(limits, "PIECE_BYTES", 1500)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 500)
    monkeypatch.setattr(delimited, "_HEAD_BYTES", 1000)
    monkeypatch.setattr(dispatch, "ARFF_HEAD_BYTES", 100)
    monkeypatch.setattr(layout, "PREAMBLE_ROWS", 50)

    def sheets():
        return file_sheets(tmp_path / "t", ReadOptions(), Monitor(), (), False)

    pieces = list(lay_out_pieces(sheets(), sheets, ReadOptions(), (), True))
    assert len(pieces) > 3
    assert (rows_of(joined(pieces)), joined(pieces).note_rows) == (rows_of(whole), whole.note_rows)


@pytest.mark.parametrize("delimiter", ["::", "||", "^", "~", "|~|", "¦", ":", "\x1f"])
def test_unusual_delimiters(delimiter):
    sheet = laid_out((HEADER + BODY).replace(",", delimiter).replace(".", ","))
    assert (sheet.names, sheet.rows, sheet.guessed.delimiter) == (NAMES, 30, delimiter)


@pytest.mark.parametrize("cell", ["12:30:05", "a~b", "http://a.org/b", "a::b"])
def test_marks_within_cells_are_not_delimiters(cell):
    assert rows_of(laid_out("k\n" + f"{cell}\n" * 300)) == [[cell]] * 300
    assert rows_of(laid_out("k,x\n" + f"{cell},1\n" * 300 + f"{cell}\n"))[0] == [cell, "1"]


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("column", [0, 2, 3])
@pytest.mark.parametrize(
    "cells",
    [
        {4: '"fine', 20: 'a 12" pipe'},
        {4: '"fine', 20: 'pipe 12"'},
        {4: '"fine', 5: 'good"'},
        {4: '"fine', 9: '"slow'},
        {0: '"fine'},
        {7: '"', 8: '"'},
    ],
)
def test_stray_quotation_marks_swallow_no_rows(delimiter, column, cells):
    rows = [list(row) for row in ROWS]
    for at, cell in cells.items():
        rows[at][column] = cell
    sheet = laid_out("".join(delimiter.join(row) + "\n" for row in [NAMES, *rows]))
    assert rows_of(sheet) == rows
    assert "stray quotation mark" in sheet.notices[0].text


@pytest.mark.parametrize("escape", ['""', '\\"'])
@pytest.mark.parametrize("seed", range(20))
def test_quoted_cells_stay_whole(escape, seed):
    random = np.random.default_rng(seed)
    parts = ["word", "a b", ",", ", ", "\n", '"', "\r\n", *"\\" * (escape == '""')]
    rows = [[str(n), "w" + "".join(random.choice(parts, 7))] for n in range(60)]
    order = slice(None, None, 1 if seed % 2 else -1)
    lines = (",".join([n, '"' + cell.replace('"', escape) + '"'][order]) for n, cell in rows)
    sheet = laid_out("\n".join(["a,b", *lines, ""]))
    assert rows_of(sheet) == [row[order] for row in rows]
