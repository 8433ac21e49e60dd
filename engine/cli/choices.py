"""What was given on the command line, as settings."""

import argparse
from dataclasses import replace

from engine.base.settings import (
    EVOLUTION_PARAMETERS,
    SCORECARD_PARAMETERS,
    CorrectionSettings,
    EvolutionSettings,
    Policy,
    ReadOptions,
    ReduceSettings,
    ScorecardSettings,
    TrainSettings,
)
from engine.cli.step_options import kinds_to_read


def read_options(given: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=given.sheet,
        encoding=given.encoding,
        delimiter=given.delimiter,
        header_row=given.header_row,
        decimal=given.decimal,
        date_order=given.date_order,
        keep_notes=given.keep_notes,
        kinds=kinds_to_read(given),
        gaps=tuple(given.gap),
        units=dict(getattr(given, "unit", ())),
        match_case=dict(getattr(given, "case", ())),
    )


def reduce_settings(given: argparse.Namespace) -> ReduceSettings:
    return ReduceSettings(
        given.discretiser,
        given.bins,
        dict(given.cuts),
        given.tolerance,
        given.backward,
        tuple(given.pin),
        tuple(given.bar),
        given.keep,
    )


def train_settings(given: argparse.Namespace) -> TrainSettings:
    names = ("method", "seconds", "metric", "columns", "published", "cores", "seed", "folds")
    chosen = {name: getattr(given, name) for name in (*names, "keeps_rows") if name in given}
    evolving = {name: getattr(given, name) for name in EVOLUTION_PARAMETERS if name in given}
    scale = {name: getattr(given, name) for name in SCORECARD_PARAMETERS if name in given}
    return TrainSettings(
        **chosen,
        reduce=reduce_settings(given),
        evolution=EvolutionSettings(**evolving),
        scorecard=ScorecardSettings(**scale),
        correction=CorrectionSettings(
            tuple(given.network), tuple(given.forest), getattr(given, "correlation", None)
        ),
    )


def policy(given: argparse.Namespace, earlier: Policy) -> Policy:
    if given.costs:
        miss, alarm = given.costs
        earlier = replace(earlier, miss_cost=miss, alarm_cost=alarm, cheapest=True, threshold=None)
    if given.threshold is not None:
        earlier = replace(earlier, threshold=given.threshold, cheapest=False)
    coverage = given.coverage or earlier.coverage
    return replace(earlier, decided=given.decide or earlier.decided, coverage=coverage)
