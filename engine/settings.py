"""Everything a user can choose. Plain data, so the window can import it at start-up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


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


class Metric(StrEnum):
    LOG_LOSS = "log_loss"
    ACCURACY = "accuracy"
    BALANCED_ACCURACY = "balanced_accuracy"
    F1 = "f1"
    AUC = "auc"

    @property
    def caption(self) -> str:
        return {"f1": "F1", "auc": "AUC"}.get(self, self.replace("_", " ").capitalize())

    def spell(self, score: float) -> str:
        is_share = self in (Metric.ACCURACY, Metric.BALANCED_ACCURACY)
        return f"{score:.1%}" if is_share else f"{score:.4f}"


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
    AUTO = "auto"
    ENSEMBLE = "ensemble"
    RULES = "rules"


MAX_BINS = 50
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
DECIMAL_MARKS = {"point": ".", "comma": ","}
DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
PRESET_SECONDS = {"quick": 5.0, "standard": 30.0, "thorough": 300.0}
MAX_SECONDS = 86_400
MAX_SEED = 2**31 - 1
TABLE_SUFFIXES = (
    ".csv", ".tsv", ".txt", ".data", ".tab", ".arff", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods",
    ".parquet", ".sav", ".zsav", ".dta", ".zip", ".gz",
)  # fmt: skip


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


@dataclass(frozen=True)
class Question:
    """What to predict from what. Anything left unsaid is suggested by the audit."""

    target: str | None = None
    positive: str | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    merge: Mapping[str, str] = field(default_factory=dict)
    leave_out: tuple[str, ...] = ()
    ranges: int | None = None


@dataclass(frozen=True)
class ReduceSettings:
    discretiser: Discretiser = Discretiser.KMEANS
    bins: int | None = None
    # Cuts set by hand, in the column's own units.
    cuts: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    # The dependency that a reduct may lose. None chooses the reduct by held-out accuracy instead.
    tolerance: float | None = None
    backward: bool = False
    pinned: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()


@dataclass(frozen=True)
class TrainSettings:
    method: MethodName = MethodName.AUTO
    seconds: float = PRESET_SECONDS["standard"]
    metric: Metric = Metric.LOG_LOSS
    columns: ColumnChoice = ColumnChoice.AUTO
    published: bool = False
    cores: int | None = None
    seed: int = 0
    reduce: ReduceSettings = field(default_factory=ReduceSettings)


@dataclass(frozen=True)
class Sample:
    title: str
    target: str
    about: str


SAMPLES = {
    "loans": Sample("Fictional loans", "outcome", "Who defaults? Mixed columns, with gaps"),
    "breast_cancer": Sample("Breast cancer", "diagnosis", "Benign or malignant? 30 measurements"),
    "wine": Sample("Wine", "cultivar", "Which of three cultivars? 13 measurements"),
    "iris": Sample("Iris", "species", "Which of three species? Four measurements"),
    "digits": Sample("Digits", "digit", "Which handwritten digit? 64 pixels"),
}
