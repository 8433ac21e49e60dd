from PySide6.QtWidgets import QLabel

from tests.dated_tables import dated


def says_why(tab):
    labels = tab.findChildren(QLabel)
    return any(each.isVisible() and "scored forward in time" in each.text() for each in labels)


def test_a_changing_table_is_scored_forward_and_both_tabs_say_why(user, tmp_path):
    dated("rotation", 600)[0].to_csv(tmp_path / "dated.csv", index=False)
    user.open(tmp_path / "dated.csv")
    user.train()
    assert user.result.scheme == "time"
    assert says_why(user.visit("results"))
    assert says_why(user.visit("data"))
