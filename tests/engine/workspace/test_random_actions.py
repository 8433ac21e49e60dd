"""Seeded actions, whose jobs finish late, out of order or not at all."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from helpers import contents

from engine.base.errors import InputError
from engine.base.settings import Kind, Role
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.workspace.analyses import Analysis


def describe(problem):
    return contents(problem.table), dict(problem.roles), problem.labelling


def random_edit(rng, choices, problem):
    name = rng.choice(problem.table.names)
    return rng.choice(
        [
            choices.with_role(problem, name, rng.choice([Role.INPUT, Role.IGNORED, Role.GROUP])),
            choices.with_kind(problem, name, rng.choice(list(Kind))),
            choices.with_target(problem, rng.choice(["y", "colour", "absent"])),
            choices.with_options(problem, header_row=rng.choice([None, 1, 2, 5000])),
            choices.with_options(problem, gaps=rng.choice([(), ("red",)])),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_stale_result_never_poses_as_current(workspace, trainings, seed):
    rng, source = random.Random(seed), workspace.problem.table.source
    queued, trained_on, expected, seen = [], {}, {}, set()

    def as_chosen():
        """The table, read afresh by the choices that the user sees."""
        options, target_spec = workspace.choices.options, workspace.choices.target_spec
        if (key := repr((options, target_spec))) not in expected:
            expected[key] = describe(audit(read_table(source, options), target_spec))
        return expected[key]

    def analysis():
        key = workspace.choices.settings.seed
        return Analysis("describe", key, lambda problem, _: (describe(problem), key))

    def finish():
        job, n_trainings = queued.pop(rng.choice([0, 0, -1])), len(trainings)
        if rng.random() < 0.1:
            job.rollback()
            return
        with suppress(InputError):
            result = job.run()
            if len(trainings) > n_trainings:
                trained_on[id(result.settings)] = result.settings, describe(trainings[-1][0])

    def train():
        # A fresh settings object identifies the run, however its result is amended later.
        workspace.change_settings()
        return workspace.train()

    def amend():
        return workspace.runs.last and workspace.runs.decide_by(lambda p: replace(p, decided=0.5))

    actions = {
        lambda: workspace.revise(random_edit(rng, workspace.choices, workspace.problem)): 2,
        lambda: workspace.change_settings(seed=rng.randrange(2)): 2,
        lambda: workspace.analyses.job(analysis(), workspace.problem): 3,
        workspace.analyses.forget_failures: 1,
        train: 3,
        amend: 1,
        lambda: finish() if queued else None: 12,
    }
    for _ in range(400):
        if job := rng.choices(list(actions), list(actions.values()))[0]():
            queued.append(job)
        settings, last = workspace.choices.settings, workspace.runs.last
        if workspace.is_result_current:
            assert trained_on[id(last.result.settings)] == (settings, as_chosen())
        if found := workspace.current(analysis()):
            assert found == (as_chosen(), settings.seed)
        if last:
            seen.add((workspace.is_result_current, bool(found)))
    assert len(seen) == 4
