"""Linear models. Each round relaxes the penalty, so stopping early chooses its strength."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack
from scipy.optimize import minimize

from engine.base.arrays import Array
from engine.evaluation.calibration import fit_factors
from engine.learners.base import FoldData, Predictor, Settings
from engine.learners.network import Network


class LogisticLearner:
    first_checkpoint = 1

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._iterations = fold_data, int(settings["iterations"])
        self._centre = fold_data.inputs.mean(axis=0)
        self._inputs = fold_data.inputs - self._centre
        rows, width = fold_data.inputs.shape
        # With two classes the first one's score can stay at zero.
        self._outputs = 1 if fold_data.n_classes == 2 else fold_data.n_classes
        self._solution = np.zeros((self._outputs, width + 1))
        self._solution[:, -1] = np.log(fold_data.prior / fold_data.prior[0])[-self._outputs :]
        self._penalty = 3 * settings["penalty"] * np.sqrt(rows)

    def _objective(self, flat: Array) -> tuple[float, Array]:
        labels = self._fold_data.labels
        solution = flat.reshape(self._solution.shape).astype(np.float32)
        weights = solution[:, :-1]
        scores = np.zeros((self._fold_data.n_classes, len(labels)), dtype=np.float32)
        scores[-self._outputs :] = weights @ self._inputs.T + solution[:, -1:]
        scores -= scores.max(axis=0)
        truth = labels, np.arange(len(labels))
        errors = np.exp(np.maximum(scores, -30))
        totals = errors.sum(axis=0)
        loss = (np.log(totals) - scores[truth]).sum(dtype=np.float64)
        errors /= totals
        errors[truth] -= 1
        errors = errors[-self._outputs :]
        gradient = np.column_stack([errors @ self._inputs + self._penalty * weights, errors.sum(1)])
        loss += self._penalty / 2 * float(np.vdot(weights, weights))
        return loss / len(labels), gradient.ravel().astype(np.float64) / len(labels)

    def advance(self) -> bool:
        self._penalty /= 3
        options = {"maxiter": self._iterations, "maxfun": 2 * self._iterations, "ftol": 1e-5}
        found = minimize(
            self._objective, self._solution.ravel(), jac=True, method="L-BFGS-B", options=options
        )
        self._solution = found.x.reshape(self._solution.shape)
        return True

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        full = np.zeros((self._solution.shape[1], self._fold_data.n_classes), dtype=np.float32)
        full[:, -self._outputs :] = self._solution.T
        model = Network((full[:-1],), (full[-1] - self._centre @ full[:-1],))
        return model.probabilities(self._fold_data.test_inputs), lambda: model


class RidgeLearner:
    """Least squares on the class indicators; on random waves, this is a kernel machine.

    Its scores become probabilities by a scale fitted on exact leave-one-out scores.
    """

    first_checkpoint = 1

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._penalty = fold_data, 4 * settings["penalty"]
        self._centre = fold_data.inputs.mean(axis=0)
        self._inputs = inputs = fold_data.inputs - self._centre
        self._prior = fold_data.prior.astype(np.float32)
        self._targets = (
            np.eye(fold_data.n_classes, dtype=np.float32)[fold_data.labels] - self._prior
        )
        self._is_wide = inputs.shape[0] <= inputs.shape[1]
        self._gram = inputs @ inputs.T if self._is_wide else inputs.T @ inputs
        self._model = Network(
            (np.zeros((inputs.shape[1], fold_data.n_classes), dtype=np.float32),),
            (np.log(self._prior),),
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
        left_out = targets[some] - residuals / np.maximum(freedom - 1 / len(inputs), 1e-4)[:, None]
        terms = np.stack(np.broadcast_arrays(left_out.T, np.log(self._prior)[:, None]))
        scale, pull = fit_factors(
            terms, self._fold_data.labels[some], np.array([4.0, 1.0]), np.array([0.02, 1.0])
        ).tolist()
        bias = pull * np.log(self._prior) - scale * (self._centre @ weights)
        self._model = Network((scale * weights,), (bias,))
        return True

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        model = self._model
        return model.probabilities(self._fold_data.test_inputs), lambda: model
