"""What the user can say about a report, and the kinds of file that it is saved as."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.base.errors import InputError
from engine.base.files import check_output, write_bytes
from engine.base.language import tr

MAX_LETTERS = 150

# Takes the page, the file and the author.
PdfWriter = Callable[[str, Path, str], None]


@dataclass(frozen=True)
class ReportOptions:
    # Without one, the title names the target.
    title: str = ""
    author: str = ""
    # Columns, or their periods: "region", "opened:quarter". By default, a usual one.
    by: tuple[str, ...] = ()
    # Single rows are shown only on request, since a report goes to people who lack the table.
    with_rows: bool = False

    def __post_init__(self) -> None:
        if max(len(self.title), len(self.author)) > MAX_LETTERS:
            text = tr("A title or an author has at most {count} characters.", count=MAX_LETTERS)
            raise InputError(text)


def check_report_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() not in (".html", ".htm", ".pdf"):
        text = tr("“{name}” is no name for a report; end it in .html or .pdf.", name=path.name)
        raise InputError(text)


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def save_report(html: str, path: Path, author: str, save_pdf: PdfWriter) -> None:
    """Qt lays a PDF out, and the engine may not import it, so the caller brings `save_pdf`."""
    check_report_output(path)
    if is_pdf(path):
        save_pdf(html, path, author)
    else:
        write_bytes(path, html.encode(errors="replace"))
