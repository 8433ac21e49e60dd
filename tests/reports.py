"""Runs to report on, and a reader of reports."""

import base64
from functools import cache
from html.parser import HTMLParser

from helpers import mixed_frame, problem_of
from number_results import priced_run

from engine import study
from engine.base.settings import Campaign, HoldoutSpec, Policy, TrainSettings
from engine.report.page import PAGE_BREAK
from engine.report.run import Run

MARKUP = '<script>x</script>"&'


def loan_frame(rows=500, seed=0):
    frame = mixed_frame(rows, seed).rename(columns={"a": MARKUP})
    return frame.replace({"yes": "<b>yes", "red": "</text>"}).assign(key=range(rows))


@cache
def loan_run():
    """With a final test, costs, a review band and a campaign."""
    problem = problem_of(loan_frame(), positive="<b>yes", holdout=HoldoutSpec(0.3))
    policy = Policy(0.4, miss_cost=5, decided=0.8, campaign=Campaign(10, 40))
    return Run(problem, study.train(problem, TrainSettings(seconds=0.5, seed=41), policy=policy))


def price_run():
    return Run(*priced_run())


class Page(HTMLParser):
    """`texts` are those of the body, in order, and `rows` the cells of each line of a table."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.texts, self.rows = set(), [], [], []
        self._in_row = False
        self.feed(html)

    @classmethod
    def first(cls, html):
        return cls(html.partition(PAGE_BREAK)[0])

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]
        if tag == "tr":
            self.rows.append([])
            self._in_row = True

    def handle_endtag(self, tag):
        self._in_row &= tag != "tr"

    def handle_data(self, data):
        if "body" in self.tags and data.strip():
            self.texts.append(data.strip())
            if self._in_row:
                self.rows[-1].append(data.strip())

    @property
    def text(self):
        return "\n".join(self.texts)

    @property
    def charts(self):
        prefix = "data:image/svg+xml;base64,"
        return [base64.b64decode(each.removeprefix(prefix)).decode() for each in self.addresses]
