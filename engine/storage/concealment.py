"""Keeping rare values out of what is exported from a project that was trained without pooling.

Its model has learned from each such value and must score as it did, so a digest stands for it.
"""

from dataclasses import replace

import numpy as np

from engine import study
from engine.base.settings import Kind
from engine.evolution.classifier import Evolved
from engine.roughset.method import WordedRules
from engine.roughset.rules import RuleBook
from engine.roughset.wording import word_rules
from engine.storage.project import ProjectState
from engine.tables.audit.problem import Problem
from engine.tables.cells import as_list
from engine.tables.encoding.encoders import ColumnEncoder, digest, vocabulary
from engine.tables.encoding.rarity import People
from engine.training.delivery import describe_model
from engine.training.result import Result


def conceal(state: ProjectState) -> ProjectState:
    if state.result is None:
        return state
    problem, result = state.as_trained.problem, state.result
    people = People.of(problem.table.columns, problem.rows, problem.groups)
    encoders = tuple(_concealed(encoder, problem, people) for encoder in result.model.encoders)
    if encoders != result.model.encoders:
        state, result = replace(state, effects=None), _respelled(result, problem, encoders)
    if evolved := result.output(Evolved):
        result = result.with_output(replace(evolved, encoders=encoders))
    result = replace(result, model_description=describe_model(problem, result.model))
    return replace(state, result=result)


def _concealed(encoder: ColumnEncoder, problem: Problem, people: People) -> ColumnEncoder:
    column = problem.table.column(encoder.name)
    if not column.is_coded:
        return encoder
    if encoder.format.kind is Kind.TEXT:
        spelled = set(encoder.terms).intersection(encoder.words)
        rare = spelled.difference(vocabulary(column, problem.rows, people))
    else:
        is_rare = np.logical_not(people.count_values(column, problem.rows)[1])
        rare = set(as_list(column.keys.filter(is_rare)))
    terms = tuple(digest(term) if term in rare else term for term in encoder.terms)
    return encoder if terms == encoder.terms else replace(encoder, terms=terms, typed=None)


def _respelled(result: Result, problem: Problem, encoders: tuple[ColumnEncoder, ...]) -> Result:
    model = replace(result.model, encoders=encoders)
    profiles = tuple(
        replace(
            profile,
            spellings=model.places[profile.name][0].spellings(
                problem.table.column(profile.name), range(len(profile.spellings))
            ),
        )
        if profile.spellings
        else profile
        for profile in model.profiles
    )
    result = replace(result, model=replace(model, profiles=profiles))
    for candidate in result.candidates:
        if isinstance(candidate.predictor, RuleBook):
            _, data = study.prepare(problem, encoders=encoders)
            rules = word_rules(candidate.predictor, data, problem, encoders)
            result = result.with_output(WordedRules(tuple(rules)))
    return result
