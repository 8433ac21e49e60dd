"""Reading a file beside the main one, so that a fault in it is not taken for the main one's."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.base.errors import InputError
from engine.base.language import tr


def in_file(file: str, remark: str) -> InputError:
    return InputError(tr("In “{file}”: {remark}", file=file, remark=remark))


@contextmanager
def naming(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if file in str(error):
            raise
        raise in_file(file, str(error)) from None
