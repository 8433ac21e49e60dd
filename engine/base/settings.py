"""Everything a user can choose. Plain data, which needs no library."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.base.language import marked
from engine.base.schema import stored
from engine.base.steps import Step


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    TEXT = "text"


class Role(StrEnum):
    INPUT = "input"
    TARGET = "target"
    IGNORED = "ignored"
    GROUP = "group"
    TIME = "time"
    WEIGHT = "weight"


class Direction(StrEnum):
    """As a column grows, the number or the positive class's probability never falls, or never
    rises."""

    INCREASING = "increasing"
    DECREASING = "decreasing"

    @property
    def sign(self) -> int:
        return 1 if self is Direction.INCREASING else -1

    @property
    def opposite(self) -> "Direction":
        return Direction.DECREASING if self is Direction.INCREASING else Direction.INCREASING


class TaskKind(StrEnum):
    CLASSES = "classes"
    NUMBER = "number"


class Metric(StrEnum):
    LOG_LOSS = "log_loss"
    ACCURACY = "accuracy"
    BALANCED_ACCURACY = "balanced_accuracy"
    F1 = "f1"
    AUC = "auc"
    RMSE = "rmse"
    MAE = "mae"
    R2 = "r2"

    @property
    def task(self) -> TaskKind:
        is_for_numbers = self in (Metric.RMSE, Metric.MAE, Metric.R2)
        return TaskKind.NUMBER if is_for_numbers else TaskKind.CLASSES


class ColumnChoice(StrEnum):
    AUTO = "auto"
    ALL = "all"
    REDUCT = "reduct"


class Discretiser(StrEnum):
    KMEANS = "kmeans"
    ENTROPY = "entropy"
    FREQUENCY = "frequency"
    WIDTH = "width"


class MethodName(StrEnum):
    """The methods' ids. A line here registers the `PLUGIN` of `engine/<id>/method.py`."""

    AUTO = "auto"
    ENSEMBLE = "ensemble"
    EVOLUTION = "evolution"
    CORRECTION = "correction"
    RULES = "rules"
    SCORECARD = "scorecard"


MAX_BINS = 50
DELIMITERS = {
    marked("comma"): ",", marked("semicolon"): ";", marked("tab"): "\t", marked("bar"): "|",
    marked("space"): " ",
}  # fmt: skip
DECIMAL_MARKS = {marked("point"): ".", marked("comma"): ","}
DATE_ORDERS = {
    "dmy": marked("day first"),
    "mdy": marked("month first"),
    "ymd": marked("year first"),
}
PRESET_SECONDS = {"quick": 5.0, "standard": 30.0, "thorough": 300.0}
MAX_SECONDS = 86_400
MAX_SEED = 2**31 - 1
MIN_COST, MAX_COST = 0.01, 1e9
MIN_COVERAGE, MAX_COVERAGE = 0.5, 0.99
MIN_FOLDS, MAX_FOLDS = 2, 20
MIN_HOLDOUT, MAX_HOLDOUT = 0.01, 0.9
TABLE_SUFFIXES = (
    ".csv", ".tsv", ".txt", ".data", ".tab", ".arff", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods",
    ".parquet", ".sav", ".zsav", ".dta", ".sas7bdat", ".xpt", ".sqlite", ".sqlite3", ".db",
    ".jsonl", ".ndjson", ".zip", ".gz",
)  # fmt: skip


@stored("read_options")
@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None means “work it out”; a table reports what was worked out."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    # Counted from 1 among the rows that are not blank; 0 means that there is no header.
    header_row: int | None = None
    decimal: str | None = None
    date_order: str | None = None
    keep_notes: bool = False
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    gaps: tuple[str, ...] = ()
    # By column: the unit to read its amounts in, and whether case tells its categories apart.
    units: Mapping[str, str] = field(default_factory=dict)
    match_case: Mapping[str, bool] = field(default_factory=dict)


# The options that decide which cells a file is cut into.
LAYOUT_OPTIONS = ("sheet", "encoding", "delimiter", "header_row")


@stored("holdout_file")
@dataclass(frozen=True)
class HoldoutFile:
    name: str
    # Its cells as they were typed, in the bytes of a Parquet file.
    cells: bytes = field(repr=False)
    # The rows that look like totals or remarks, and what the reader said of the file's layout.
    note_rows: tuple[int, ...] = ()
    remarks: tuple[str, ...] = ()


@stored("holdout_spec")
@dataclass(frozen=True)
class HoldoutSpec:
    """A final test that training never sees: a `share`, the rows `after` a date, or a `file`."""

    share: float | None = None
    # As it was typed, and the column that it is about. None leaves the column to the audit.
    after: str | None = None
    column: str | None = None
    file: HoldoutFile | None = None


@stored("question")
@dataclass(frozen=True)
class TargetSpec:
    """What to predict from what. Anything left unsaid is suggested by the audit."""

    target: str | None = None
    positive: str | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    merge: Mapping[str, str] = field(default_factory=dict)
    leave_out: tuple[str, ...] = ()
    ranges: int | None = None
    # Whether the audit may, unasked, keep related rows together and score forward in time.
    # None, in a project from before it could, is off but is not the user's refusal.
    finds_relatives: bool | None = True
    finds_time_order: bool | None = True
    # None: a measurement is predicted as a number, and anything else as classes.
    task: TaskKind | None = None
    # In place of so many equal `ranges`: where the user's own begin, in the target's units.
    cuts: tuple[float, ...] = ()
    # Whether the audit may leave out rows whose number looks like a typo or a code for a gap.
    drops_wild_values: bool = True
    holdout: HoldoutSpec | None = None
    # The columns in which every model must be monotone.
    directions: Mapping[str, Direction] = field(default_factory=dict)
    # What is done to the table between reading and auditing it.
    steps: tuple[Step, ...] = ()

    @property
    def in_ranges(self) -> bool:
        return bool(self.ranges or self.cuts)


@stored("reduce_settings")
@dataclass(frozen=True)
class ReduceSettings:
    discretiser: Discretiser = Discretiser.KMEANS
    bins: int | None = None
    # Cuts set by hand, in the column's own units.
    cuts: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    # The dependency that a reduct may lose. None chooses the reduct by held-out scores instead.
    tolerance: float | None = None
    backward: bool = False
    pinned: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    # How many of the best columns to keep and train on. None leaves the number to the search.
    keep: int | None = None


@stored("evolution_settings")
@dataclass(frozen=True)
class EvolutionSettings:
    """The article's parameters. The default search heeds only `generations`."""

    clusters: int | None = None
    runs: int = 5
    population: int = 100
    generations: int = 500
    crossover: float = 0.8
    mutation: float = 0.2


# Each parameter's bounds, and what it means.
EVOLUTION_PARAMETERS: dict[str, tuple[float, float, str]] = {
    "clusters": (2, 300, marked("clusters in a chromosome (default: estimated by k-means)")),
    "runs": (1, 100, marked("runs for each attribute group")),
    "population": (2, 500, marked("chromosomes in a generation")),
    "generations": (1, 100_000, marked("generations in a run, at most")),
    "crossover": (0.0, 1.0, marked("the chance that two parents are crossed")),
    "mutation": (0.0, 1.0, marked("the chance that a child is mutated")),
}


@stored("correction_settings")
@dataclass(frozen=True)
class CorrectionSettings:
    # Columns that the user has given to one model. The others go by their kind.
    network: tuple[str, ...] = ()
    forest: tuple[str, ...] = ()
    # The article's filter: keep only columns that correlate this strongly with some other.
    correlation: float | None = None


@stored("hand_bins")
@dataclass(frozen=True)
class HandBins:
    """A scorecard's column as the user has binned it. With no cuts or groups, it is left out."""

    target: str
    column: str
    # A part of a date, or a word of a text. Empty for the column itself.
    part: str = ""
    # In the column's own units.
    cuts: tuple[float, ...] = ()
    # The keys of each group's categories. All other categories make one more group.
    groups: tuple[tuple[str, ...], ...] = ()


@stored("scorecard_settings")
@dataclass(frozen=True)
class ScorecardSettings:
    base_score: int = 600
    base_odds: float = 50.0
    double_odds: int = 20
    card_columns: int = 12
    by_hand: tuple[HandBins, ...] = ()


SCORECARD_PARAMETERS: dict[str, tuple[float, float, str]] = {
    "base_score": (0, 100_000, marked("the score at the base odds")),
    "base_odds": (0.01, 10_000.0, marked("the odds against the positive class at that score")),
    "double_odds": (1, 1000, marked("the points that double those odds")),
    "card_columns": (1, 40, marked("columns on the card, at most")),
}


@stored("train_settings")
@dataclass(frozen=True)
class TrainSettings:
    method: MethodName = MethodName.AUTO
    # The user's time limit, or None if they gave none. A run goes by `budget`.
    seconds: float | None = None
    # The user's aim. None leaves the lead measure to the target.
    metric: Metric | None = None
    columns: ColumnChoice = ColumnChoice.AUTO
    published: bool = False
    cores: int | None = None
    seed: int = 0
    reduce: ReduceSettings = field(default_factory=ReduceSettings)
    evolution: EvolutionSettings = field(default_factory=EvolutionSettings)
    correction: CorrectionSettings = field(default_factory=CorrectionSettings)
    # None leaves their number to the method and the size of the table.
    folds: int | None = None
    scorecard: ScorecardSettings = field(default_factory=ScorecardSettings)
    # Whether the ensemble may use members that hold training rows.
    keeps_rows: bool = False

    @property
    def budget(self) -> float:
        """The seconds that a run may take. With no limit, a published one runs to its end."""
        if self.seconds is not None:
            return self.seconds
        return math.inf if self.published else PRESET_SECONDS["standard"]


@stored("campaign")
@dataclass(frozen=True)
class Campaign:
    """What it costs to act on the best rows of a list, and what that brings in."""

    action_cost: float
    # For a number, it is multiplied by the row's amount.
    success_value: float
    # The share of the contacted rows of the class that become a success.
    success_rate: float = 1.0
    budget: float | None = None
    # None: as many rows as the table has.
    list_size: int | None = None
    # The class that is looked for. None is the positive one, or a number.
    success_class: str | None = None
    # A count of rows whose earnings the user wants to know, beside the best cut's.
    top: int | None = None

    @property
    def hit_value(self) -> float:
        return self.success_value * self.success_rate

    @property
    def break_even(self) -> float:
        """The probability, or the amount, at which a contact pays for itself."""
        return self.action_cost / self.hit_value

    def affordable(self, n_rows: int) -> int:
        """How many of these rows the budget covers."""
        if self.budget is None or not self.action_cost:
            return n_rows
        # 0.3 / 0.1 falls just short of 3.
        return min(n_rows, math.floor(self.budget / self.action_cost * (1 + 1e-12)))


@stored("policy")
@dataclass(frozen=True)
class Policy:
    """How a model's predictions become decisions. It changes nothing that was learned."""

    # Of two classes, the probability above which a row is positive. None suits the metric.
    threshold: float | None = None
    miss_cost: float = 1.0
    alarm_cost: float = 1.0
    # Without a threshold, take the one that is cheapest at these costs.
    cheapest: bool = False
    # The share of rows to decide automatically; the least sure of them go to review.
    decided: float = 1.0
    # For a number: the share of rows whose value should lie in the range given for them.
    coverage: float = 0.9
    campaign: Campaign | None = None
    # Without a threshold, take the campaign's best cut.
    best_cut: bool = False

    @property
    def sets_threshold(self) -> bool:
        return self.threshold is not None or self.cheapest or self.best_cut
