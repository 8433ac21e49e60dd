"""SPSS, Stata and SAS files: their codes, what the codes mean, and their encodings."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.cells import Cells, Codebook, Sheet, as_text, factorise, is_text
from engine.tables.limits import check_shape
from engine.tables.reading.formats.epochs import spss_times, stata_times
from engine.tables.reading.formats.text import Encoding, find_encoding, invalid_text

# Record 7, subtype 3, which ends with the code page. Old releases put 2 or 3, whatever it was.
_SPSS_MACHINE = re.compile(rb"\x07\0\0\0\x03\0\0\0\x04\0\0\0\x08\0\0\0.{28}(.{4})", re.DOTALL)
_STATA_UNICODE = re.compile(rb"<stata_dta><header><release>1(?!17)")


def read_spss(data: bytes, encoding: str | None) -> Sheet:
    import pyreadstat

    machine = _SPSS_MACHINE.search(data)
    is_declared = machine is not None and int.from_bytes(machine[1], "little") > 4

    def read(**options: Any) -> Any:
        return pyreadstat.read_sav(io.BytesIO(data), user_missing=True, **options)

    return statistical_sheet("SPSS", read, spss_times, encoding, is_declared)


def read_stata(data: bytes, encoding: str | None) -> Sheet:
    import pyreadstat

    def read(**options: Any) -> Any:
        return pyreadstat.read_dta(io.BytesIO(data), **options)

    return statistical_sheet("Stata", read, stata_times, encoding, bool(_STATA_UNICODE.match(data)))


def statistical_sheet(
    program: str,
    read: Callable[..., Any],
    times: Callable[[Array, str], Cells | None],
    encoding: str | None,
    is_declared: bool,
) -> Sheet:
    # Latin-1 hands over the bytes unchanged, to be decoded as those of a text file are.
    is_raw = bool(encoding) or not is_declared
    frame, about = _parsed(program, read, "ISO-8859-1" if is_raw else None)
    sheet = Sheet([], [name or "" for name in about.column_names], has_types=True)
    for at, name in enumerate(about.column_names):
        series = frame.iloc[:, at]
        missing = [(span["lo"], span["hi"]) for span in about.missing_ranges.get(name, ())]
        storage = about.readstat_variable_types[name]
        if storage == "string":
            cells = pa.array(series, pa.string(), from_pandas=True)
        else:
            values = series.to_numpy(np.float64, na_value=np.nan)
            moments = times(_without(values, missing), about.original_variable_types[name] or "")
            if moments is not None:
                sheet.columns.append(moments)
                continue
            cells = _numbers(values, storage)
        sheet.columns.append(cells)
        codebook = _codebook(cells, about.variable_value_labels.get(name, {}), missing)
        if codebook != Codebook():
            sheet.codebooks[at] = codebook
    if is_raw:
        return _decoded(sheet, encoding)
    return Encoding((about.file_encoding or "utf-8").lower()).noted_on(sheet)


def _parsed(program: str, read: Callable[..., Any], encoding: str | None) -> Any:
    import pyreadstat

    try:
        _, about = read(encoding=encoding, metadataonly=True)
        check_shape(about.number_rows or 0, about.number_columns or 0)
        return read(encoding=encoding, disable_datetime_conversion=True)
    # The TypeError is pyreadstat's, for columns whose names are lost.
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, TypeError) as error:
        if encoding is None and (isinstance(error, UnicodeError) or "encoding" in str(error)):
            raise invalid_text(program) from None
        raise damaged(program) from None


def damaged(program: str) -> InputError:
    return InputError(
        tr("The {program} file is damaged, truncated or password-protected.", program=program)
    )


def _without(values: Array, missing: Sequence[tuple[float, float]]) -> Array:
    for least, most in missing:
        values = np.where((values >= least) & (values <= most), np.nan, values)
    return values


def _numbers(values: Array, storage: str) -> Cells:
    cells = pa.array(values, from_pandas=True)
    known = values[~np.isnan(values)]
    if (np.abs(known) <= 2**53).all() and (known == np.rint(known)).all():
        return cells.cast(pa.int64())
    return cells.cast(pa.float32()) if storage == "float" else cells


def _codebook(
    cells: Cells, labels: Mapping[Any, str], missing: Sequence[tuple[Any, Any]]
) -> Codebook:
    def spelled(code: Any) -> str:
        if is_text(cells):
            return str(code)
        if pa.types.is_integer(cells.type) and float(code).is_integer():
            return str(int(code))
        kind = cells.type if pa.types.is_floating(cells.type) else pa.float64()
        return str(as_text(pa.array([float(code)], kind))[0])

    # Stata's .a to .z come as letters, and their cells as nulls.
    codes = [code for code in labels if isinstance(code, str) == is_text(cells)]
    # An open end is infinite, which JSON cannot hold.
    ends = [end for least, most in missing if least != most for end in (least, most)]
    return Codebook(
        {spelled(code): labels[code] for code in codes if labels[code].strip()},
        tuple(spelled(least) for least, most in missing if least == most),
        tuple(max(-sys.float_info.max, min(sys.float_info.max, end)) for end in ends[:2]),
    )


def _decoded(sheet: Sheet, encoding: str | None) -> Sheet:
    """A sheet whose text was read as Latin-1, in its true encoding."""
    coded = {
        at: factorise(cells)
        for at, cells in enumerate(sheet.columns)
        if is_text(cells) and not pc.all(pc.string_is_ascii(cells), min_count=0).as_py()
    }
    texts = [*(sheet.names or ())]
    for book in sheet.codebooks.values():
        texts += [*book.labels, *book.labels.values(), *book.gaps]
    for _, distinct in coded.values():
        texts += distinct.to_pylist()
    found = find_encoding(["\n".join(texts).encode("latin-1")], encoding)

    def decoded(raw: str) -> str:
        try:
            # Not final, since these programs cut text to a number of bytes, even in mid-character.
            return codecs.getincrementaldecoder(found.name)().decode(raw.encode("latin-1"))
        except UnicodeError:
            raise invalid_text(found.name) from None

    columns = list(sheet.columns)
    for at, (codes, distinct) in coded.items():
        spellings = pa.array(map(decoded, distinct.to_pylist()), pa.string())
        columns[at] = spellings.take(pa.array(codes, mask=codes < 0))
    codebooks = {
        at: replace(
            book,
            labels={decoded(code): decoded(label) for code, label in book.labels.items()},
            gaps=tuple(map(decoded, book.gaps)),
        )
        for at, book in sheet.codebooks.items()
    }
    names = [decoded(name) for name in sheet.names or ()]
    return found.noted_on(replace(sheet, columns=columns, names=names, codebooks=codebooks))
