"""Writing to a standard stream that nobody may be reading."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


@contextmanager
def discarding_if_closed(stream: TextIO) -> Iterator[None]:
    """A closed pipe, as with `| head`, or a terminal that has hung up, is no failure."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EIO):
            raise
        # Python flushes the stream again at exit, which must not fail either.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
