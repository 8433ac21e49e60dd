"""Choosing among the models."""

from gui.tabs.pages.compare import ComparePage


def test_a_simpler_model_can_be_used_instead(trained, new_rows):
    before = trained.score(new_rows) and trained.wizard.predicting.scored
    page = trained.page(ComparePage)
    assert page.listing.text_at(page.listing.content.rows - 1, 0) == "Always the largest class"
    trained.choose(page.delivered, "Linear model")
    assert trained.wizard.results.headline.text().startswith("Linear model")
    trained.visit("predict")
    trained.wait()
    after = trained.wizard.predicting.scored
    assert (before.model.method, after.model.method) == ("Ensemble", "Linear model")
