"""Every sentence of a verdict is parsed, and its figures and claims are worked out again."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
from helpers import noise_frame, problem_of
from sklearn import metrics as reference

from engine import study
from engine.base.arrays import softmax
from engine.base.settings import MethodName, Metric, Policy, TrainSettings
from engine.evaluation.comparison import compare_all
from engine.evaluation.lead import lead_metric
from engine.evaluation.scores import ScoredTargets, assess
from engine.summaries import models, verdict
from engine.summaries.advice import advice
from engine.training import delivery

CAPTIONS = {
    "Log loss": Metric.LOG_LOSS,
    "Accuracy": Metric.ACCURACY,
    "Balanced accuracy": Metric.BALANCED_ACCURACY,
    "F1": Metric.F1,
    "AUC": Metric.AUC,
}
IN_SENTENCE = {name if name.isupper() else name.lower(): name for name in CAPTIONS}
NAMES = "Ensemble", "Linear model", "Network", "Rules"
PLACES = {
    "#": r"(\d[\d,]*(?:\.\d+)?%?)",
    "MODEL": f"({'|'.join(NAMES)})",
    "METRIC": f"({'|'.join(CAPTIONS)})",
    "metric": f"({'|'.join(IN_SENTENCE)})",
    "CLASS": r"“(\d)”",
}
CHECKS = {}


@cache
def template(n_classes):
    problem = problem_of(noise_frame(3000, 2, classes=n_classes))
    return problem, study.train(problem, TrainSettings(MethodName.RULES, seconds=0.1))


def random_result(seed):
    random = np.random.default_rng(seed)
    n_classes, n_rows = random.choice([2, 2, 2, 3]), random.choice([60, 400, 3000])
    strength, imbalance = random.choice([0, 0.3, 0.8, 3]), random.choice([0, 2.5, -2.5])
    priors = imbalance * (np.arange(n_classes) == 0)
    signal = random.normal(0, strength, (n_rows, n_classes))
    truth = (priors + signal + random.gumbel(size=signal.shape)).argmax(axis=1)
    truth[:n_classes] = range(n_classes)
    predictions = {
        name: softmax(priors + signal + random.normal(0, noise, signal.shape))
        for name in NAMES[: random.integers(1, 5)]
        for noise in [random.choice([0.02, 0.15, 0.5, 1.5])]
    }
    positive = int(random.integers(2)) if n_classes == 2 else None
    targets = ScoredTargets(truth, np.arange(n_rows) % 5, None, positive)
    aim = [None, None, *Metric][random.integers(7)]
    metric, (problem, result) = lead_metric(aim, truth), template(n_classes)
    comparisons = compare_all(predictions, targets, metric, may_reorder=random.random() < 0.5)
    first = comparisons[metric][0].name
    result = replace(
        result,
        model=replace(result.model, labelling=replace(result.model.labelling, positive=positive)),
        scores=assess(predictions[first], targets, metric),
        scored_rows=np.arange(n_rows),
        targets=targets,
        candidates=tuple(
            replace(result.candidates[0], name=name, oof_predictions=predictions[name])
            for name in dict.fromkeys([first, *predictions])
        ),
        comparisons=comparisons,
    )
    policies = [Policy(), Policy(), Policy(decided=0.7)]
    if positive is not None:
        policies += [Policy(random.choice([0.2, 0.9])), Policy(miss_cost=6, cheapest=True)]
    name = random.choice([first, first, *predictions])
    return delivery.choose(problem, result, name, policies[random.integers(len(policies))])


def agrees(text, value):
    """Whether `text` is `value`, rounded."""
    digits = text.rstrip("%").replace(",", "")
    scaled = 100 * value if text.endswith("%") else value
    return abs(float(digits) - scaled) <= 0.5001 * 10 ** -len(digits.partition(".")[2])


def number(text):
    return float(text.rstrip("%").replace(",", "")) / (100 if text.endswith("%") else 1)


class Facts:
    """The figures from scikit-learn, and the comparison as its reader sees it."""

    def __init__(self, result):
        self.result, self.model, self.policy = result, result.model.method, result.model.policy
        self.truth, self.positive = result.targets.truth, result.targets.positive
        self.chances, self.predicted = result.oof_predictions, result.scores.predicted
        self.shares = np.bincount(self.truth) / len(self.truth)
        table = models.comparison_table(result)
        self.rows = {row[0]: dict(zip(table.headings, row, strict=True)) for row in table.texts}
        self.first, *self.others, _ = self.rows
        self.caption = table.headings[1]
        self.metric = CAPTIONS[self.caption]
        self.sign = -1 if self.metric is Metric.LOG_LOSS else 1

    def score(self, metric, chances, predicted):
        truth, positive = self.truth, self.positive
        match metric:
            case Metric.LOG_LOSS:
                return reference.log_loss(truth, chances)
            case Metric.ACCURACY:
                return reference.accuracy_score(truth, predicted)
            case Metric.BALANCED_ACCURACY:
                return reference.balanced_accuracy_score(truth, predicted)
            case Metric.F1 if positive is None:
                return reference.f1_score(truth, predicted, average="macro")
            case Metric.F1:
                return reference.f1_score(truth, predicted, pos_label=positive)
        return reference.roc_auc_score(
            truth, chances if positive is None else chances[:, 1], multi_class="ovr"
        )

    @cache  # noqa: B019
    def of(self, name, metric=None):
        metric = metric or self.metric
        chances = next(c.oof_predictions for c in self.result.candidates if c.name == name)
        return self.score(metric, chances, assess(chances, self.result.targets, metric).predicted)

    def constant(self, label, metric=None):
        chances = np.tile(self.shares, (len(self.truth), 1))
        return self.score(metric or self.metric, chances, np.full(len(self.truth), label))

    @cache  # noqa: B019
    def guess(self, metric=None):
        if (metric or self.metric) is Metric.F1:
            return 1 / len(self.shares) if self.positive is None else self.constant(self.positive)
        return self.constant(self.shares.argmax(), metric)

    def is_clear(self, name, metric=None):
        """The engine's claim, held between what a plain reading of the figures allows."""
        metric = metric or self.metric
        row, sign = self.result.compared(name, metric), -1 if metric is Metric.LOG_LOSS else 1
        gain = sign * (self.of(name, metric) - self.guess(metric))
        assert gain > 0 or not row.beats_guessing
        has_rows = self.shares.min() * len(self.truth) >= 20
        assert row.beats_guessing or not (has_rows and gain > 1.5 * np.ptp(row.interval))
        return row.beats_guessing

    def has_signal(self, name):
        ranks = Metric.AUC in self.result.comparisons and self.is_clear(name, Metric.AUC)
        return ranks or self.is_clear(name, Metric.LOG_LOSS)

    def in_top(self, label):
        """The rows of a class among the tenth with the highest chances of it."""
        order = np.argsort(-self.chances[:, int(label)])
        return (self.truth[order[: len(order) // 10]] == int(label)).sum()

    def recalls(self):
        return reference.recall_score(self.truth, self.predicted, average=None)

    def precisions(self):
        return reference.precision_score(self.truth, self.predicted, average=None, zero_division=0)

    def boasts(self, model, *metrics):
        """A headline that praises must be about a good delivered model, in the lead measure."""
        return model == self.model and self.metric in metrics and self.is_clear(model)

    def recommends(self, model):
        is_unbeaten = all("Better" not in row["Verdict"] for row in self.rows.values())
        is_marked = self.rows[model]["Verdict"] == "Recommended"
        return model == self.first and is_marked and is_unbeaten and self.is_clear(model)

    def quotes(self, other, caption, theirs, own):
        shown = self.rows[other][caption], self.rows[self.first][caption]
        return caption == self.caption and (theirs, own) == shown

    def is_tied(self, name):
        return self.rows[name]["Verdict"] in ("Practically tied", "Real gap, but tiny")


def tied_model(f):
    found = re.search(f"{PLACES['MODEL']} is (simpler and )?practically tied", advice(f.result))
    return found and found[1]


def claim(wording):
    pattern = re.escape(wording).replace(r"\#", "#")
    for place, expression in PLACES.items():
        pattern = pattern.replace(place, expression)
    return lambda check: CHECKS.setdefault(re.compile(pattern.replace("…", ".*?")), check)


@claim("Nothing beats guessing on this table")
def _(f):
    return not any(map(f.is_clear, [f.first, *f.others])) and not f.has_signal(f.first)


@claim("MODEL nearly always says CLASS")
def _(f, model, label):
    return model == f.model and np.mean(f.predicted == int(label)) >= 0.9


@claim("By metric, MODEL is not clearly better than guessing, but its probabilities are. To….")
def _(f, caption, model):
    return caption == f.caption and not f.is_clear(model) and f.has_signal(model)


@claim("By metric, MODEL is not clearly better than guessing")
def _(f, caption, model):
    return (caption, model) == (f.caption, f.model) and not f.is_clear(model)


@claim("MODEL: the top-ranked tenth holds # of all CLASS rows")
def _(f, model, share, label):
    held = f.in_top(label) / (f.truth == int(label)).sum()
    return f.boasts(model, Metric.AUC) and agrees(share, held) and f.shares[int(label)] < 1 / 3


@claim("MODEL: CLASS rows rank above CLASS rows # of the time")
def _(f, model, label, other, share):
    above, below = (f.chances[f.truth == int(each), int(label)] for each in (label, other))
    return f.boasts(model, Metric.AUC) and agrees(share, (above[:, None] > below).mean())


@claim("MODEL: a class's rows rank above other rows # of the time")
def _(f, model, share):
    return f.boasts(model, Metric.AUC) and agrees(share, f.of(model))


@claim("MODEL: # accurate on rows it has not seen")
def _(f, model, share):
    return f.boasts(model, Metric.ACCURACY) and agrees(share, np.mean(f.predicted == f.truth))


@claim("MODEL finds # of each class's rows, on average")
def _(f, model, share):
    return f.boasts(model, Metric.BALANCED_ACCURACY) and agrees(share, f.recalls().mean())


@claim("MODEL removes # of the uncertainty about “y”")
def _(f, model, share):
    explained = reference.d2_log_loss_score(f.truth, f.chances)
    return f.boasts(model, Metric.LOG_LOSS) and agrees(share, explained)


@claim("MODEL finds # of CLASS, and # of its picks are right")
def _(f, model, recall, label, precision):
    is_right = agrees(recall, f.recalls()[int(label)])
    is_right &= agrees(precision, f.precisions()[int(label)])
    return is_right and f.boasts(model, f.metric if f.policy.sets_threshold else Metric.F1)


@claim("MODEL finds # of an average class, and # of its picks are right")
def _(f, model, recall, precision):
    is_right = agrees(recall, f.recalls().mean()) and agrees(precision, f.precisions().mean())
    return is_right and f.boasts(model, Metric.F1)


@claim("CLASS makes up # of that tenth, against # of all rows.")
def _(f, label, inside, overall):
    share = f.in_top(label) / (len(f.truth) // 10)
    return agrees(inside, share) and agrees(overall, f.shares[int(label)])


@claim("METRIC is # (95% interval # to #).")
def _(f, caption, score, low, high):
    row = f.rows[f.model]
    return (
        (score, f"{low}–{high}") == (row[caption], row["95% interval"])
        and agrees(score, f.score(f.metric, f.chances, f.predicted))
        and number(low) <= number(score) <= number(high)
    )


@claim("Always naming the largest class gives #.")
def _(f, score):
    return f.metric is Metric.ACCURACY and agrees(score, f.shares.max())


@claim("Calling every row CLASS gives #.")
def _(f, label, score):
    return agrees(score, f.constant(int(label)))


@claim("Guessing gives #.")
def _(f, score):
    return agrees(score, f.guess())


@claim("That is within the interval, but on the same rows the lead is real.")
def _(f):
    low, high = f.result.leaderboard_row.interval
    return low <= f.guess() <= high and f.is_clear(f.model)


@claim("On these rows, a lead of this size can still be luck.")
def _(f):
    return f.sign * (f.of(f.model) - f.guess()) > 0 and not f.is_clear(f.model)


@claim("Scored on # rows in # folds.")
def _(f, rows, folds):
    return (number(rows), number(folds)) == (len(f.truth), len(set(f.result.targets.folds)))


@claim("It uses # of the # input columns.")
def _(f, used, offered):
    return number(used) == len(f.result.model.columns_used) < number(offered) == 2


@claim("MODEL did better than MODEL on these rows (metric # against #). Consider using it….")
def _(f, other, model, *scores):
    is_marked = f.rows[other]["Verdict"] == "Better on these rows"
    is_modest = f.rows[model]["Verdict"] != "Recommended"
    return model == f.first and is_marked and is_modest and f.quotes(other, *scores)


@claim("Use MODEL. MODEL is simpler and practically tied (metric # against #), so prefer….")
def _(f, model, other, *scores):
    is_simpler = NAMES.index(other) in {0: (1, 2, 3), 1: (3,), 2: (1, 3)}[NAMES.index(model)]
    return f.recommends(model) and is_simpler and f.is_tied(other) and f.quotes(other, *scores)


@claim("Use MODEL. MODEL is practically tied (metric # against #).")
def _(f, model, other, *scores):
    return f.recommends(model) and f.is_tied(other) and f.quotes(other, *scores)


@claim("The gap is real, but tiny.")
def _(f):
    return f.rows[tied_model(f)]["Verdict"] == "Real gap, but tiny"


@claim("Use MODEL. These rows cannot tell MODEL from it (metric # against #).")
def _(f, model, other, *scores):
    return f.recommends(model) and number(f.rows[other]["p"]) >= 0.05 and f.quotes(other, *scores)


@claim("Use MODEL: it is clearly better than guessing.")
def _(f, model):
    return f.recommends(model) and f.rows["Always the largest class"]["Verdict"] == "Worse"


@claim("Use MODEL: it is clearly better than every other model here.")
def _(f, model):
    return f.recommends(model) and all(f.rows[name]["Verdict"] == "Worse" for name in f.others)


@claim("Do not rely on MODEL: it is not clearly better than guessing. MODEL is, but one….")
def _(f, model, other):
    return model == f.first and not f.is_clear(model) and f.is_clear(other)


@claim("Do not rely on any of these models: by metric, none is clearly better than guessing. ….")
def _(f, caption):
    return caption == f.caption and not any(map(f.is_clear, [f.first, *f.others]))


@claim("MODEL was chosen instead.")
def _(f, model):
    return model == f.model != f.first


@claim("When it has to name a class, it finds under a tenth of the rows of “…”.")
def _(f):
    named = re.findall(PLACES["CLASS"], verdict.cautions(f.result)[0])
    return list(map(int, named)) == np.flatnonzero(f.recalls() < 0.1).tolist()


@claim("Work down its ranking, or set what each mistake costs under Decision (--costs).")
def _(f):
    return f.has_signal(f.model) and f.positive is not None and not f.policy.sets_threshold


@claim("To favour rare classes, train for balanced accuracy or F1.")
def _(f):
    return f.metric not in (Metric.BALANCED_ACCURACY, Metric.F1)


@claim("A miss costs #, and a false alarm #.")
def _(f, miss, alarm):
    return (number(miss), number(alarm)) == (f.policy.miss_cost, f.policy.alarm_cost)


@claim(
    "A row is called CLASS above a probability of #. That finds # of them, with # missed and # "
    "false alarms, at a cost of # per 1,000 rows. Without a model, the least cost is #."
)
def _(f, label, threshold, found, *figures):
    is_member, is_called = f.truth == int(label), f.predicted == int(label)
    (_, alarms), (misses, _) = reference.confusion_matrix(is_member, is_called)
    prices = np.array([f.policy.miss_cost, f.policy.alarm_cost]) * 1000 / len(f.truth)
    blind = min(prices * [is_member.sum(), (~is_member).sum()])
    on_new_rows = f.result.model.decision_rule.predict(f.chances) == int(label)
    return (
        np.array_equal(on_new_rows, f.chances[:, int(label)] > number(threshold))
        and agrees(found, f.recalls()[int(label)])
        and all(map(agrees, figures, (misses, alarms, prices @ [misses, alarms], blind)))
    )


@claim("Decide # of rows automatically at # accuracy (# to #), and send the rest to a person.")
def _(f, share, accuracy, low, high):
    is_decided = ~f.result.model.decision_rule.is_unsure(f.chances)
    right = np.mean((f.predicted == f.truth)[is_decided])
    is_near = abs(number(share) - is_decided.mean()) + abs(number(accuracy) - right) < 0.007
    return is_near and number(low) <= number(accuracy) <= number(high)


@claim("# of the rows of CLASS would be missed without review.")
def _(f, share, label):
    is_lost = ~f.result.model.decision_rule.is_unsure(f.chances) & (f.predicted != f.truth)
    return abs(number(share) - is_lost[f.truth == int(label)].mean()) < 0.007


def check_table(f):
    if (tied := tied_model(f)) and number(f.rows[tied]["p"].lstrip("<")) < 0.05:
        assert "The gap is real" in advice(f.result)
    assert "AUC" in f.rows[f.first] or f.positive is None
    if "Accuracy" in f.rows[f.model]:
        assert agrees(f.rows[f.model]["Accuracy"], np.mean(f.predicted == f.truth))
    for name in (f.first, *f.others):
        row, lead = f.rows[name], f.sign * (f.of(name) - f.of(f.first))
        assert agrees(row[f.caption], f.of(name))
        assert "AUC" not in row or agrees(row["AUC"], f.of(name, Metric.AUC))
        p = number(row["p"].lstrip("<") or "1")
        assert {
            "Recommended": name == f.first,
            "Default": name == f.first,
            "May be guessing": not f.is_clear(name),
            "Practically tied": p >= 0.05 and abs(lead) <= 0.03 * max(1 / 3, f.of(f.first)),
            "Real gap, but tiny": p <= 0.05 and abs(lead) <= 0.015 * max(1 / 3, f.of(f.first)),
            "Too close to call": p >= 0.05,
            "Worse": p <= 0.05 and lead < 0,
            "Better on these rows": p <= 0.05 and lead > 0,
        }[row["Verdict"]], row


def check_sentences(facts):
    """Returns the patterns that were met. A sentence that fits none fails."""
    met = set()
    for _, text in verdict.paragraphs(facts.result):
        while text:
            found = next(filter(None, (pattern.match(text) for pattern in CHECKS)), None)
            assert found, f"No check for: {text}"
            places = [IN_SENTENCE.get(place, place) for place in found.groups()]
            assert CHECKS[found.re](facts, *places), found[0]
            met.add(found.re)
            text = text[found.end() :].lstrip()
    return met


def test_every_sentence_agrees_with_the_figures():
    met = set()
    for seed in range(120):
        facts = Facts(random_result(seed))
        check_table(facts)
        met |= check_sentences(facts)
    assert len(met) >= len(CHECKS) - 4
