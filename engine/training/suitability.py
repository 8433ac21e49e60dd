"""Which methods and aims suit a kind of target, and what to say of one that does not."""

from dataclasses import replace

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import MethodName, TaskKind, TrainSettings
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.learners.plugin import MethodPlugin
from engine.tables.audit.problem import Problem
from engine.training.registry import PLUGINS, lead_method

_TASKS = {TaskKind.CLASSES: Classification, TaskKind.NUMBER: Regression}


def can_learn(plugin: MethodPlugin, task: TaskKind) -> bool:
    return issubclass(_TASKS[task], plugin.tasks)


def suits(method: MethodName, task: TaskKind) -> bool:
    return can_learn(PLUGINS[lead_method(method)], task)


def check_method(method: MethodName, problem: Problem) -> None:
    problem.require_ready()
    if suits(method, problem.task):
        return
    name = tr(PLUGINS[lead_method(method)].name)
    if problem.is_number:
        raise InputError(
            tr(
                "“{method}” is for classes, and “{target}” is a number; split it into ranges "
                "(--ranges 3), or choose another method (--method).",
                method=name,
                target=problem.target.name,
            )
        )
    raise InputError(
        tr(
            "“{method}” cannot predict this kind of target; choose another method (--method).",
            method=name,
        )
    )


def suited_settings(settings: TrainSettings, problem: Problem) -> TrainSettings:
    """With an aim or a method that was chosen for another kind of target back to automatic."""
    if problem.obstacle:
        return settings
    if settings.metric and settings.metric.task is not problem.task:
        settings = replace(settings, metric=None)
    if not suits(settings.method, problem.task):
        settings = replace(settings, method=MethodName.AUTO, published=False)
    return settings
