"""Training the network and the forest."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.language import marked
from engine.evaluation.metrics import log_loss
from engine.learners import configs
from engine.learners.bagging import Member
from engine.learners.base import class_shares
from engine.learners.costs import Shape, estimate
from engine.learners.features.builder import Style
from engine.learners.method import Course
from engine.learners.scheduler import Entry, Job, Workshop
from engine.learners.training import Family, Recipe

NETWORK, FOREST = marked("Network alone"), marked("Forest alone")
_FINE_FOREST = marked("Forest with small leaves")
# A forest that explains this share of the labels' entropy may do better still with small leaves.
_CLEAR_SIGNAL = 0.3


def network_recipe(name: str, style: Style, shape: Shape, published: bool) -> Recipe:
    if published:
        return Recipe(name, Family.BATCH_NETWORK, style, {}, 200)
    width = 64 if shape.width(style) < 200 and not shape.quantities else 128
    recipe = configs.network(name, style, shape, width=width)
    return replace(recipe, max_rounds=max(200, shape.rows // 25))


def forest_recipe(name: str, style: Style, shape: Shape, published: bool) -> Recipe:
    if published:
        return replace(configs.forest(name, style, extra=0, breadth=0.5), max_rounds=100)
    leaf = max(1, int((shape.rows / max(1, shape.classes - 1)) ** 0.5 / 4))
    return replace(configs.forest(name, style, extra=0, breadth=0.7, leaf=leaf), max_rounds=32)


class PartMaker:
    def __init__(self, course: Course, workshop: Workshop, published: bool, seed: int) -> None:
        self._course, self._workshop = course, workshop
        self._published, self._seed = published, seed

    def make(self, recipe: Recipe, share: float, needed: bool = True) -> Member | None:
        shape = self.shape(recipe.features)
        if shape.width(Style.SCALED) > max(configs.SCREENED, shape.rows):
            recipe = configs.changed(recipe, screen=configs.SCREENED)
        allowance = max(0.01, self._workshop.allowance(share))
        fitted = configs.fit_to_time(recipe, shape, allowance, needed)
        if fitted is None:
            return None
        least = 0 if needed else estimate(fitted, shape)[0]
        return self._run(Job(replace(fitted, seed=self._seed), allowance, least))

    def shape(self, features: Sequence[int]) -> Shape:
        return self._course.shape(np.array(features or self._course.every_feature))

    def again(self, entry: Entry) -> Member | None:
        return self._run(Job(entry.recipe, rounds=entry.rounds))

    def network(self, features: tuple[int, ...]) -> Member | None:
        recipe = network_recipe(NETWORK, Style.SCALED, self.shape(features), self._published)
        return self.make(replace(recipe, features=features), 0.6 if self._published else 0.4)

    def forest(self, features: tuple[int, ...]) -> Member | None:
        recipe = forest_recipe(FOREST, Style.FILLED, self.shape(features), self._published)
        recipe, truth = replace(recipe, features=features), self._course.truth
        coarse = self.make(recipe, 0.9 if self._published else 0.6)
        shares = class_shares(truth, self._course.classes)
        clear = (1 - _CLEAR_SIGNAL) * -(shares @ np.log(shares))
        if coarse is None or self._published or log_loss(coarse.held_out, truth) > clear:
            return coarse
        leaf = recipe.settings["leaf"] // 6
        finer = replace(configs.changed(recipe, leaf=max(1, leaf)), name=_FINE_FOREST)
        fine = self.make(finer, 0.9, needed=False) if recipe.settings["leaf"] > 1 else None
        if fine is None or log_loss(fine.held_out, truth) > log_loss(coarse.held_out, truth):
            return coarse
        return replace(fine, recipe=replace(fine.recipe, name=FOREST))

    def _run(self, job: Job) -> Member | None:
        jobs = iter([job])
        made = list(self._workshop.run(lambda: next(jobs, None)))
        return made[0] if made else None
