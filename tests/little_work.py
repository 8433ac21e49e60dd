"""The published methods' fixed work, made small enough for a test."""


def shorten_published_work(monkeypatch):
    monkeypatch.setattr("engine.ensemble.published.TUNING_TRIES", 1)
    monkeypatch.setattr("engine.ensemble.published._NETWORK_ROUNDS", (5, 5))
    monkeypatch.setattr("engine.ensemble.published._BOOSTING_LENGTH", 1.5)
    monkeypatch.setattr("engine.correction.parts._PUBLISHED_ITERATIONS", 8)
    monkeypatch.setattr("engine.correction.parts._PUBLISHED_TREES", 10)
