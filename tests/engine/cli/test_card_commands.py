"""discern show and discern card."""

from engine.cli.run import run

EDITED = "Scorecard, edited by hand"


def bins_of(card, name):
    return next((each["bins"] for each in card["columns"] if each["name"] == name), None)


def test_a_card_is_printed_edited_kept_and_reset(ask, capsys):
    first = ask(
        "train t.csv --target y --method scorecard --folds 2 --out m.dmodel --project p.discern"
    )
    automatic = first["scorecard"]
    assert ask("show m.dmodel")["scorecard"] == automatic
    assert (automatic["by_hand"], automatic["cost"]) == (False, None)

    edits = "--cuts a=1 --group colour=RED,blue --drop b"
    edited = ask(f"card p.discern {edits} --project p.discern --out e.dmodel")
    card, cost = edited["scorecard"], edited["scorecard"]["cost"]
    assert [each["bin"] for each in bins_of(card, "a")] == ["< 1", "≥ 1", "(missing)"]
    assert {"red", "blue"} in [set(each["categories"]) for each in bins_of(card, "colour")]
    assert bins_of(card, "b") is None
    assert (cost["automatic"], cost["by_hand"]) == (first["lead"]["score"], edited["lead"]["score"])
    assert cost["sentence"].endswith("The loss is more than luck.")
    assert any("flatter" in each for each in edited["cautions"])
    assert ask("show p.discern")["scorecard"] == card
    assert ask("show p.discern --use scorecard")["scorecard"] == automatic
    assert [each["model"] for each in ask("history p.discern")["runs"]] == [EDITED]
    assert ask("replay p.discern --out r.dmodel")["scorecard"] == card
    assert run(["show", "e.dmodel"]) == 0
    assert capsys.readouterr().out.startswith(f"{EDITED}. Start at")

    assert bins_of(ask("card p.discern --automatic b")["scorecard"], "b")
    assert ask("card p.discern --reset")["scorecard"] == automatic
    for change, words in {
        "": "Say what to change",
        "--cuts a=x": "not a list",
        "--cuts a=99": "too few rows",
        "--cuts colour=1": "cannot be binned that way",
        "--cuts height=1": "height",
        "--group colour=pink": "no category “pink”",
        "--cuts a=0 --drop a": "in two ways",
    }.items():
        assert run(["card", "p.discern", *change.split()]) == 2
        assert words in capsys.readouterr().err


def test_a_project_shows_a_contenders_coefficients(ask, capsys):
    ask("train t.csv --target y --method ensemble --seconds 0.3 --out m.dmodel --project p.discern")
    shown = ask("show p.discern")
    assert (shown["delivered"], shown["method"]) == ("Ensemble", "Linear model")
    assert shown["coefficients"]["terms"][0]["name"] == "a"
    for line, words in {
        "show m.dmodel": "no points",
        "card p.discern --drop a": "no scorecard",
    }.items():
        assert run(line.split()) == 2
        assert words in capsys.readouterr().err
