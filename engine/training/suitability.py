"""Which methods and aims suit a problem, and what to say of one that does not."""

from dataclasses import replace

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import MethodName, TaskKind, TrainSettings
from engine.learners.plugin import MethodPlugin
from engine.tables.audit.problem import Problem
from engine.tables.notices import quoted
from engine.training.registry import PLUGINS, lead_method


def can_obey(plugin: MethodPlugin, problem: Problem) -> bool:
    return plugin.obeys_directions or not problem.directions


def can_weigh(plugin: MethodPlugin, problem: Problem) -> bool:
    return plugin.takes_weights or problem.weight_column is None


def weighs(method: MethodName, problem: Problem) -> bool:
    return can_weigh(PLUGINS[lead_method(method)], problem)


def unable_to_weigh(task: TaskKind) -> list[str]:
    """The names of the methods that weights keep out of an automatic run."""
    plugins = PLUGINS.values()
    return [each.name for each in plugins if each.can_learn(task) and not each.takes_weights]


def is_usable(plugin: MethodPlugin, problem: Problem) -> bool:
    is_able = plugin.can_learn(problem.task)
    return is_able and can_obey(plugin, problem) and can_weigh(plugin, problem)


def obeys(method: MethodName, problem: Problem) -> bool:
    return can_obey(PLUGINS[lead_method(method)], problem)


def unable_to_obey(task: TaskKind) -> list[str]:
    """The names of the methods that directions keep out of an automatic run."""
    plugins = PLUGINS.values()
    return [each.name for each in plugins if each.can_learn(task) and not each.obeys_directions]


def suits(method: MethodName, task: TaskKind) -> bool:
    return PLUGINS[lead_method(method)].can_learn(task)


def check_method(method: MethodName, problem: Problem) -> None:
    problem.require_ready()
    name = tr(PLUGINS[lead_method(method)].name)
    if not obeys(method, problem):
        raise InputError(
            tr(
                "“{method}” cannot keep to the direction set for {names}; choose another method "
                "(--method).",
                method=name,
                names=quoted(problem.directions),
            )
        )
    if not weighs(method, problem):
        raise InputError(
            tr(
                "“{method}” cannot learn with the weights in “{name}”; choose another method "
                "(--method).",
                method=name,
                name=problem.weight_column,
            )
        )
    if suits(method, problem.task):
        return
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
    """With an aim or a method that was chosen for another kind of problem back to automatic."""
    if problem.obstacle:
        return settings
    if settings.metric and settings.metric.task is not problem.task:
        settings = replace(settings, metric=None)
    if not is_usable(PLUGINS[lead_method(settings.method)], problem):
        settings = replace(settings, method=MethodName.AUTO, published=False)
    return settings
