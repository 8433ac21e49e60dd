"""The samples' names. The window's first frame lists them, so this must be quick to import."""

from typing import NamedTuple

from engine.base.language import marked


class Sample(NamedTuple):
    title: str
    target: str
    about: str


SAMPLES = {
    "loans": Sample(
        marked("Fictional loans"), "outcome", marked("Who defaults? Mixed columns, with gaps")
    ),
    "homes": Sample(
        marked("Fictional homes"), "price", marked("What will it sell for? A number to predict")
    ),
    "breast_cancer": Sample(
        marked("Breast cancer"), "diagnosis", marked("Benign or malignant? 30 measurements")
    ),
    "wine": Sample(marked("Wine"), "cultivar", marked("Which of three cultivars? 13 measurements")),
    "iris": Sample(marked("Iris"), "species", marked("Which of three species? Four measurements")),
    "digits": Sample(marked("Digits"), "digit", marked("Which handwritten digit? 64 pixels")),
}
