"""What `compare` and `correlate` say before an experiment, and around its results."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from engine.cli.console import Answer, Console
from engine.experiments.articles import ARTICLES
from engine.experiments.findings import ending, forecast
from engine.learners.method import Shortfall


def say_forecast(console: Console, expected_seconds: float, limit: float | None) -> None:
    console.say([forecast(expected_seconds, limit)])
    console.start_clock()


def experiment_answer(
    article_id: str,
    results: Answer,
    published_figures: Mapping[str, object],
    expected_seconds: float,
    cut_short: Sequence[Shortfall],
) -> Answer:
    article = ARTICLES[article_id]
    facts = {
        "article": {
            "authors": article.authors,
            "subject": article.subject,
            "measured_on": article.measured_on,
            "figures": published_figures,
        },
        "expected_seconds": expected_seconds,
        "cut_short": [asdict(each) for each in cut_short],
    }
    heading, source = (
        f"{article.title}\n{ending(cut_short)}",
        textwrap.fill(article.measured_on, 100),
    )
    return Answer(results.facts | facts, f"{heading}\n\n{results.text}\n\n{source}")
