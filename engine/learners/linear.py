"""Linear models. Each round relaxes the penalty, so stopping early chooses its strength."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack, solve_triangular
from scipy.optimize import Bounds, minimize, nnls

from engine.base import weighting
from engine.base.arrays import Array
from engine.evaluation.calibration import fit_factors
from engine.learners.base import FoldData, Predictor, Settings
from engine.learners.network import levelled
from engine.learners.predictors.network import Network
from engine.learners.sign_bounds import bounds_of


def _centre_and_roots(fold_data: FoldData) -> tuple[Array, Array | None]:
    """The inputs' means, and the factors, (n_rows,), that make weighted least squares plain."""
    sample_weight = fold_data.sample_weight
    roots = None if sample_weight is None else np.sqrt(sample_weight)
    return weighting.column_means(fold_data.inputs, sample_weight), roots


def _scaled(matrix: Array, roots: Array | None) -> Array:
    return weighting.times(matrix.T, roots).T


class LogisticLearner:
    first_checkpoint = 1

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._iterations = fold_data, int(settings["iterations"])
        self._centre = weighting.column_means(fold_data.inputs, fold_data.sample_weight)
        self._inputs = fold_data.inputs - self._centre
        rows, width = fold_data.inputs.shape
        task = fold_data.task
        self._outputs = task.n_free_outputs
        # (n_free_outputs, n_features + 1): the weights and, last, the intercept.
        self._solution = np.zeros((self._outputs, width + 1))
        raw = task.link.apply(fold_data.baseline)
        # Softmax ignores a shift, so among several outputs the first can start at zero.
        self._solution[:, -1] = (raw - raw[0] if len(raw) > 1 else raw)[-self._outputs :]
        self._penalty = 3 * settings["penalty"] * np.sqrt(rows)
        self._bounds = None
        if fold_data.directions is not None:
            self._bounds = Bounds(*bounds_of(np.append(fold_data.directions, 0)))

    def _objective(self, flat: Array) -> tuple[float, Array]:
        task, labels = self._fold_data.task, self._fold_data.labels
        solution = flat.reshape(self._solution.shape).astype(np.float32)
        weights = solution[:, :-1]
        raw = np.zeros((task.n_outputs, len(labels)), dtype=np.float32)
        raw[-self._outputs :] = weights @ self._inputs.T + solution[:, -1:]
        loss, errors = task.loss_and_gradient(raw, labels, self._fold_data.sample_weight)
        errors = errors[-self._outputs :]
        gradient = np.column_stack([errors @ self._inputs + self._penalty * weights, errors.sum(1)])
        loss += self._penalty / 2 * float(np.vdot(weights, weights))
        return loss / len(labels), gradient.ravel().astype(np.float64) / len(labels)

    def advance(self) -> bool:
        self._penalty /= 3
        options = {"maxiter": self._iterations, "maxfun": 2 * self._iterations, "ftol": 1e-5}
        found = minimize(
            self._objective,
            self._solution.ravel(),
            jac=True,
            method="L-BFGS-B",
            bounds=self._bounds,
            options=options,
        )
        self._solution = found.x.reshape(self._solution.shape)
        return True

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        full = np.zeros((self._solution.shape[1], self._fold_data.task.n_outputs), dtype=np.float32)
        full[:, -self._outputs :] = self._solution.T
        model = Network(
            (full[:-1],), (full[-1] - self._centre @ full[:-1],), self._fold_data.task.link
        )
        return self._fold_data.held_out_by(model), lambda: model


class RidgeLearner:
    """Least squares on the encoded target. On random Fourier features, it is a kernel machine.

    Its outputs become raw scores by a scale that is fitted on exact leave-one-out outputs.
    """

    first_checkpoint = 1

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._penalty = fold_data, 4 * settings["penalty"]
        self._centre, roots = _centre_and_roots(fold_data)
        self._inputs = inputs = _scaled(fold_data.inputs - self._centre, roots)
        task, baseline = fold_data.task, fold_data.baseline.astype(np.float32)
        self._raw_baseline = task.link.apply(baseline)
        self._targets = _scaled(task.encode(fold_data.labels) - baseline, roots)
        self._is_wide = inputs.shape[0] <= inputs.shape[1]
        self._gram = inputs @ inputs.T if self._is_wide else inputs.T @ inputs
        self._model = Network(
            (np.zeros((inputs.shape[1], task.n_outputs), dtype=np.float32),),
            (self._raw_baseline,),
        )

    def advance(self) -> bool:
        self._penalty /= 4
        inputs, targets = self._inputs, self._targets
        system = self._gram.copy()
        system.flat[:: len(system) + 1] += self._penalty
        factor, failed = lapack.spotrf(system.T, lower=True, overwrite_a=True)
        if failed:
            return False
        root, _ = lapack.strtri(factor, lower=True, overwrite_c=True)
        some = slice(None, None, max(1, len(inputs) // 1000))
        if self._is_wide:
            duals = root.T @ (root @ targets)
            weights, residuals = inputs.T @ duals, self._penalty * duals[some]
            freedom = self._penalty * np.einsum("ij,ij->j", root, root)[some]
        else:
            weights = root.T @ (root @ (inputs.T @ targets))
            residuals = targets[some] - inputs[some] @ weights
            freedom = 1 - ((inputs[some] @ root.T) ** 2).sum(axis=1)
        own = self._fold_data.weights_at(some)
        # The intercept's part of each row's leverage.
        freedom -= (1 if own is None else own) / len(inputs)
        left_out = targets[some] - residuals / np.maximum(freedom, 1e-4)[:, None]
        left_out = _scaled(left_out, None if own is None else own**-0.5)
        terms = np.stack(np.broadcast_arrays(left_out.T, self._raw_baseline[:, None]))
        scale, pull = fit_factors(
            self._fold_data.task,
            terms,
            self._fold_data.labels[some],
            np.array([4.0, 1.0]),
            np.array([0.02, 1.0]),
            own,
        ).tolist()
        bias = pull * self._raw_baseline - scale * (self._centre @ weights)
        self._model = Network((scale * weights,), (bias,))
        return True

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        model = self._model
        return self._fold_data.held_out_by(model), lambda: model


class LeastSquaresLearner:
    """Ridge regression of a number's raw scores. On random Fourier features, a kernel machine.

    The columns that have a direction are regressed on the free ones, as the target is. What is
    left is a small non-negative least squares, whose solution is exact for the whole.
    """

    first_checkpoint = 1

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._penalty = fold_data, 4 * settings["penalty"]
        self._centre, roots = _centre_and_roots(fold_data)
        inputs = _scaled(fold_data.inputs - self._centre, roots)
        # A smooth target wants so small a penalty that float32 would drown it.
        directions = fold_data.directions
        if len(inputs) <= 3000 or directions is not None:
            inputs = inputs.astype(np.float64)
        self._weights = np.zeros((inputs.shape[1], 1), dtype=np.float32)
        raw = fold_data.task.encode(fold_data.labels)
        self._level = weighting.column_means(raw, fold_data.sample_weight)
        # (n_rows, 1 + n_bound): the target, then each bound column times its direction.
        self._known = _scaled(raw - self._level, roots)
        if directions is not None:
            bound = inputs[:, directions != 0] * directions[directions != 0]
            self._known, inputs = np.hstack([self._known, bound]), inputs[:, directions == 0]
            self._products = self._known.T @ self._known
        self._inputs, self._is_wide = inputs, inputs.shape[0] <= inputs.shape[1]
        self._gram = inputs @ inputs.T if self._is_wide else inputs.T @ inputs
        if not self._is_wide:
            self._known = inputs.T @ self._known

    def advance(self) -> bool:
        self._penalty /= 4
        system, solution = self._gram.copy(), self._known
        system.flat[:: len(system) + 1] += self._penalty
        if len(system):
            (solve,) = lapack.get_lapack_funcs(["posv"], [system])
            _, solution, failed = solve(system.T, self._known, lower=True, overwrite_a=True)
            if failed:
                return False
        weights = self._inputs.T @ solution if self._is_wide else solution
        if (directions := self._fold_data.directions) is not None:
            weights = self._with_bound(directions, weights, self._known.T @ solution)
        self._weights = weights.astype(np.float32)
        return True

    def _with_bound(self, directions: Array, free_weights: Array, forms: Array) -> Array:
        """`free_weights` is (n_free, 1 + n_bound), and `forms` is knownᵀ × system⁻¹ × known."""
        # The Schur complement of the free columns.
        left = self._penalty * forms if self._is_wide else self._products - forms
        root = np.linalg.cholesky(left[1:, 1:] + self._penalty * np.eye(len(left) - 1))
        sizes, _ = nnls(root.T, solve_triangular(root, left[1:, 0], lower=True))
        weights = np.empty(len(directions))
        weights[directions != 0] = directions[directions != 0] * sizes
        weights[directions == 0] = free_weights[:, 0] - free_weights[:, 1:] @ sizes
        return weights[:, None]

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        fold_data = self._fold_data
        bias = (self._level - self._centre @ self._weights).astype(np.float32)
        model = levelled(Network((self._weights,), (bias,), fold_data.task.link), fold_data)
        return fold_data.held_out_by(model), lambda: model
