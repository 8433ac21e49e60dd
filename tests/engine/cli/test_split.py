from related_rows import subjects


def test_commands_say_how_rows_are_split_and_the_score_is_not_flattered(ask):
    subjects(0, 60, 5, code="text")[0].to_csv("r.csv", index=False)
    found = {"rows": 300, "sets": 60, "columns": ["代码"], "near_copies": False}
    trained = ask("train r.csv --target y --seconds 1 --out m.dmodel")
    flattered = ask("train r.csv --target y --seconds 1 --out m.dmodel --independent-rows")
    assert trained["accuracy"] < flattered["accuracy_interval"][0] - 0.05
    assert (
        trained["split"]
        == ask("inspect r.csv --target y")["split"]
        == {
            "scheme": "grouped",
            "groups": 60,
            "group_columns": ["代码"],
            "time_column": None,
            "relatives": {"kept_together": True, **found},
        }
    )
    undone = ask("inspect r.csv --target y --independent-rows")["split"]
    assert (undone["scheme"], undone["relatives"]["kept_together"]) == ("stratified", False)
    assert ask("inspect t.csv --target y")["split"]["relatives"] is None
