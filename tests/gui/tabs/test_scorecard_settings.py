"""A scorecard's scale is set on Train."""


def test_the_scale_typed_on_train_is_the_cards(user, table):
    user.open(table)
    tab = user.visit("train")
    user.choose(tab.method, "scorecard")
    assert "is unlikely" in tab.scorecard.about.text()
    tab.scorecard.numbers["base_score"].setValue(750)
    tab.scorecard.numbers["card_columns"].setValue(1)
    user.train()
    card = user.result.model.predictor
    assert card.base_score == 750 and len(card.characteristics) == 1
