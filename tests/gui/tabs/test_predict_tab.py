"""The Predict step."""


def test_what_if_follows_the_typing(trained, new_rows):
    tab = trained.score(new_rows)
    tab.grid.selectRow(4)
    case, scored = tab.case, trained.wizard.predicting.scored
    trained.wait(lambda: case.reasons.content.rows)
    own = case.answer.text()
    assert own.startswith("Row 5:")
    assert f"{scored.probabilities[4].max():.1%}" in own
    for value, label in (("-3", "no"), ("3", "yes")):
        case.fields["a"].selectAll()
        trained.qtbot.keyClicks(case.fields["a"], value)
        trained.wait()
        assert case.answer.text().startswith(f"Row 5, as changed: {label}")
    trained.wait(lambda: case.reasons.isEnabled())
    assert [case.reasons.text_at(0, at) for at in range(3)] == ["a", "3", "for"]
    trained.click(case.reset)
    trained.wait()
    assert case.answer.text() == own


def test_an_export_never_replaces_an_input(trained, new_rows, table):
    tab = trained.score(new_rows)
    for path in (new_rows, table):
        before = trained.save_as(path).read_bytes()
        trained.press(tab, "Export…")
        assert "is an input file" in trained.window.error.text
        assert path.read_bytes() == before
