"""One small table, written in every format that Discern reads."""

import gzip
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pyreadstat

import resources
from engine.tables.samples import fictional_loans

# The same rows as the files in resources/selftest, whose formats nothing here can write.
ROWS, COLUMNS = 40, ["amount", "home", "outcome"]


def write_each_format(folder: Path) -> list[Path]:
    frame = fictional_loans(ROWS)[COLUMNS].fillna({"home": "rents"})
    text, body = frame.to_csv(index=False), frame.to_csv(index=False, header=False)
    kinds = "numeric", "{rents,mortgage,owns}", "{repaid,defaulted}"
    attributes = "".join(
        f"@attribute {name} {kind}\n" for name, kind in zip(COLUMNS, kinds, strict=True)
    )
    declared = "\t".join(COLUMNS) + "\nc\td\td\n\t\tclass\n"
    contents = {
        "plain.csv": text.encode(),
        "western.csv": text.replace("rents", "mietet möbliert").replace(",", ";").encode("cp1252"),
        "表.csv": text.replace("rents", "租房").replace("mortgage", "按揭贷款").encode("gb18030"),
        "wide.tsv": text.replace(",", "\t").encode("utf-16"),
        "packed.csv.gz": gzip.compress(text.encode()),
        "weka.arff": f"@relation loans\n{attributes}@data\n{body}".encode(),
        "orange.tab": (declared + body.replace(",", "\t")).encode(),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    with zipfile.ZipFile(folder / "packed.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("loans.csv", text)
    frame.to_parquet(folder / "columns.parquet")
    frame.to_excel(folder / "book.xlsx", index=False, engine="xlsxwriter")
    pyreadstat.write_sav(frame, str(folder / "spss.sav"))
    frame.to_stata(folder / "stata.dta", write_index=False)
    pyreadstat.write_xport(frame, str(folder / "transport.xpt"))
    frame.to_json(folder / "lines.jsonl", orient="records", lines=True)
    with closing(sqlite3.connect(folder / "base.sqlite")) as database:
        frame.to_sql("loans", database, index=False)
    return sorted([*folder.iterdir(), *(resources.FOLDER / "selftest").iterdir()])
