"""The article's study: how each measure correlates with four classifiers' accuracy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor, Observed, Phase
from engine.base.settings import TABLE_SUFFIXES
from engine.difficulty.measures import NEIGHBOURS, measure
from engine.difficulty.space import Space
from engine.difficulty.wording import GLOSSES
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.folds import assign_folds, plan_folds
from engine.evaluation.tasks import Classification
from engine.learners.base import FoldData
from engine.learners.data import TrainingData
from engine.learners.network import NetworkLearner
from engine.parallel.threads import in_parallel

CLASSIFIERS = (tr("Nearest neighbours"), tr("Network"), tr("Support vectors"), tr("Decision tree"))
MAX_ROWS = 2000
DRAWS = 10
_NETWORK = {
    "width": 48,
    "depth": 2,
    "batch": 128,
    "rate": 0.02,
    "decay": 0.05,
    "dropout": 0,
    "gain": 2,
}

Maker = Callable[[], TrainingData]


@dataclass(frozen=True)
class CorrelationStudy:
    tables: tuple[Observed, ...]
    # Tables that could not be studied, each with the reason.
    skipped: tuple[str, ...] = ()

    def with_accuracy(self) -> dict[str, list[float | None]]:
        """Per measure, Pearson's r with each classifier's accuracy and, last, with their mean."""
        accuracies = np.array([table.accuracies for table in self.tables])
        against = [*accuracies.T, accuracies.mean(axis=1)]
        return {name: [_pearson(self.values(name), each) for each in against] for name in GLOSSES}

    def between_measures(self) -> dict[str, list[float | None]]:
        values = {name: self.values(name) for name in GLOSSES}
        return {
            name: [_pearson(values[name], other) for other in values.values()] for name in values
        }

    def values(self, name: str) -> Array:
        return np.array([table.measures[name] for table in self.tables])

    def listings(self) -> list[tuple[list[str], list[list[str]]]]:
        """The headings and rows of both correlation tables."""

        def spelled(values: list[float | None]) -> list[str]:
            return [tr("constant") if value is None else f"{value:.2f}" for value in values]

        first = [
            [GLOSSES[name].title, *spelled(values), GLOSSES[name].published_r]
            for name, values in self.with_accuracy().items()
        ]
        second = [
            [f"{number} {GLOSSES[name].title}", *spelled(values)]
            for number, (name, values) in enumerate(self.between_measures().items(), 1)
        ]
        numbers = [str(number) for number in range(1, len(GLOSSES) + 1)]
        return [
            ([tr("Measure"), *CLASSIFIERS, tr("Mean"), tr("Published")], first),
            ([tr("Measure"), *numbers], second),
        ]


def _pearson(left: Array, right: Array) -> float | None:
    if min(np.ptp(left), np.ptp(right)) < 1e-12:
        return None
    return float(np.corrcoef(left, right)[0, 1])


def generated_tables(draws: int = DRAWS) -> Iterator[tuple[str, Maker]]:
    """29 settings, each stepped by 0.2, of 500 rows and two columns.

    The article gives the step and the total, but not its ranges.
    """
    steps = np.arange(1, 11) / 5
    classification = partial(datasets.make_classification, n_features=2, n_redundant=0)
    centres = [(0, 0), (3, 0), (1.5, 2.6)]
    families = (
        ("moons", datasets.make_moons, "noise", steps[:7] - 0.2),
        ("circles", partial(datasets.make_circles, factor=0.4), "noise", steps[:5] - 0.2),
        ("blobs", partial(datasets.make_blobs, centers=centres), "cluster_std", steps),
        ("classification", classification, "class_sep", steps[:7]),
    )
    for family, generator, parameter, values in families:
        for value in values.round(1):
            for draw in range(draws):
                seed = draw + 100 * int(value * 10)
                make = partial(generator, 500, random_state=seed, **{parameter: value})
                name = tr(
                    "{family}, {parameter} {value}, draw {draw}",
                    family=family,
                    parameter=parameter,
                    value=value,
                    draw=draw + 1,
                )
                yield name, partial(_course_from, make)


def _course_from(make: Callable[[], tuple[Array, Array]]) -> TrainingData:
    return TrainingData.of(*make())


def table_paths(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(tr("“{folder}” is not a folder.", folder=folder))
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in TABLE_SUFFIXES)


def run_survey(
    makers: Sequence[tuple[str, Maker]],
    monitor: Monitor,
    noise: bool = False,
    published: bool = False,
    cores: int | None = None,
) -> CorrelationStudy:
    """A stopped survey keeps the tables that it has finished."""
    finished: list[str] = []

    def study(named: tuple[str, Maker]) -> Observed | str | None:
        name, make = named
        if monitor.stopped:
            return None
        try:
            data = make()
        except InputError as error:
            return f"{name}: {error}"
        if data.is_number:
            name, data = tr("{name}, in ranges", name=name), data.in_ranges()
        observed = _observe(name, with_noise_rows(data) if noise else data, published)
        finished.append(name)
        monitor.report(observed)
        studied = tr("Studied {done} of {count} tables", done=len(finished), count=len(makers))
        monitor.report(Phase(studied, len(finished) / len(makers)))
        return observed

    results = in_parallel(study, makers, cores)
    tables = tuple(result for result in results if isinstance(result, Observed))
    skipped = tuple(result for result in results if isinstance(result, str))
    if len(tables) < 3:
        monitor.check()
        if skipped:
            raise InputError(
                tr(
                    "A correlation needs three tables, and {count} could be used ({cause}).",
                    count=len(tables),
                    cause=skipped[0].rstrip(".。"),
                )
            )
        raise InputError(
            tr("A correlation needs three tables, and {count} could be used.", count=len(tables))
        )
    return CorrelationStudy(tables, skipped)


def with_noise_rows(data: TrainingData) -> TrainingData:
    """A third as many rows again, each value drawn at random from its column's range."""
    random, features = np.random.default_rng(0), data.features
    count, low, high = (
        len(data.labels) // 3,
        *(np.nan_to_num(edge.reduce(features.matrix)) for edge in (np.fmin, np.fmax)),
    )
    noise = random.uniform(low, high + (features.levels > 0), (count, len(low)))
    noise = np.where(features.levels > 0, np.floor(noise), noise)
    matrix = np.vstack([features.matrix, noise], dtype=np.float32)
    labels = np.append(data.labels, random.integers(data.n_classes, size=count))
    groups = data.plan.groups
    if groups is not None:
        groups = np.append(groups, groups.max() + 1 + np.arange(count))
    return TrainingData(
        replace(features, matrix=matrix), labels, data.task, plan_folds(labels, 0, groups)
    )


def _observe(name: str, data: TrainingData, published: bool) -> Observed:
    rows = np.random.default_rng(0).permutation(len(data.labels))[:MAX_ROWS]
    space = Space.of(data, rows, data.every_feature)
    measures = {
        key: each.value for key, each in measure(space, Monitor(), published).measures.items()
    }
    points, labels = space.points, space.labels
    folds, correct = assign_folds(labels, 5, 0, space.group_ids), np.zeros(len(CLASSIFIERS))
    for train, test in CrossFit(folds).splits:
        for index, named in enumerate(
            _classify(points[train], labels[train], points[test], space.n_classes)
        ):
            correct[index] += np.count_nonzero(named == labels[test])
    return Observed(name, measures, tuple((correct / len(labels)).tolist()))


def _classify(points: Array, labels: Array, unseen: Array, n_classes: int) -> list[Array]:
    if len(np.unique(labels)) < 2:
        return [np.full(len(unseen), labels.max(initial=0))] * len(CLASSIFIERS)
    centre = points.mean(axis=0)
    fold_data = FoldData(
        4 * (points - centre), labels, 4 * (unseen - centre), Classification(n_classes), (), 0
    )
    network = NetworkLearner(fold_data, _NETWORK)
    for _ in range(max(30, len(labels) // 20)):
        network.advance()
    models = (
        KNeighborsClassifier(min(NEIGHBOURS, len(labels))),
        SVC(),
        DecisionTreeClassifier(random_state=0),
    )
    neighbours, vectors, tree = (model.fit(points, labels).predict(unseen) for model in models)
    return [neighbours, network.checkpoint()[0].argmax(axis=1), vectors, tree]
