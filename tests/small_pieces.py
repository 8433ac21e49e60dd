def read_in_small_pieces(monkeypatch):
    """From here on, a delimited file of a few hundred rows comes in several pieces."""
    for name, value in {
        "limits.PIECE_BYTES": 3000,
        "reading.formats.blocks.BLOCK_BYTES": 700,
        "reading.formats.delimited._HEAD_BYTES": 2000,
        "reading.formats.dispatch.ARFF_HEAD_BYTES": 100,
        "reading.layout.HEAD_ROWS": 30,
        "reading.layout.PREAMBLE_ROWS": 30,
    }.items():
        monkeypatch.setattr(f"engine.tables.{name}", value)
