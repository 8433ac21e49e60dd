"""Encodings are found, and every guess is announced."""

import numpy as np
import pytest

from engine.tables.notices import Topic
from engine.tables.reading.formats.encodings import ENCODINGS
from engine.tables.reading.formats.text import Text
from engine.tables.reading.pieces import read_pieces
from engine.tables.table import Source

WORDS = {
    "cp1252": ["Müller", "São Paulo"],
    "cp1250": ["mężczyzna", "Łódź", "średnie"],
    "cp1251": ["мужской", "женский"],
    "koi8-r": ["мужской", "женский"],
    "cp1253": ["άνδρας", "γυναίκα"],
    "cp1254": ["kadın", "hayır", "öğrenci"],
    "cp932": ["はい", "いいえ"],
    "cp949": ["서울", "부산"],
    "gb18030": ["合格", "不合格"],
    "big5": ["台北", "高雄"],
}


def mostly_numbers(words, rows=60):
    return "age,weight,answer\n" + "".join(
        f"{20 + n % 50},{n * 1.25},{words[n % len(words)]}\n" for n in range(rows)
    )


@pytest.mark.parametrize("encoding", WORDS)
def test_a_guess_is_right_and_announced(read, encoding):
    data = mostly_numbers(WORDS[encoding]).encode(encoding)
    table = read(data)
    assert table.column("answer").labels.to_pylist() == WORDS[encoding]
    assert table.options.encoding in ENCODINGS
    (notice,) = table.notices
    assert notice.topic is Topic.ENCODING
    assert WORDS[encoding][0] in notice.text
    assert "--encoding" in notice.text
    assert not read(data, encoding=encoding).notices


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_not_announced(read, encoding):
    table = read(mostly_numbers(["é", "是"]).encode(encoding))
    assert (table.column("answer").labels.to_pylist(), table.notices) == (["é", "是"], ())


@pytest.mark.parametrize("seed", range(20))
def test_valid_utf8_is_read_as_utf8(seed):
    random = np.random.default_rng(seed)
    lures = ['<meta charset="koi8-r">', "+AGE-", "~{0!~}", "\x1b$B", "\x01", "BM", "Ã©", "是", "😀"]
    data = ",".join(random.choice(lures, random.integers(1, 30))).encode()
    size = int(random.integers(1, 9))
    text = Text([data[at : at + size] for at in range(0, len(data), size)], None)
    assert (b"".join(text), text.encoding.name, text.encoding.notices) == (data, "utf-8", ())


def test_pieces_have_the_notice_of_the_whole(read, monkeypatch, tmp_path):
    text = mostly_numbers(["none"], 3000) + "30,1.5,мужской\n31,2.5,женский\n"
    whole = read(text.encode("cp1251"))
    monkeypatch.setattr("engine.tables.limits.PIECE_BYTES", 9000)
    monkeypatch.setattr("engine.tables.reading.formats.blocks.BLOCK_BYTES", 7)
    monkeypatch.setattr("engine.tables.reading.formats.delimited._HEAD_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.dispatch.ARFF_HEAD_BYTES", 100)
    pieces = list(read_pieces(Source.file(tmp_path / "table.csv")))
    assert len(pieces) > 1
    assert Topic.ENCODING in [notice.topic for notice in whole.notices]
    assert tuple(notice for piece in pieces for notice in piece.notices) == whole.notices
