"""Who wrote each article, and where its figures come from. It needs no library."""

from dataclasses import dataclass

from engine.base.language import marked, tr


@dataclass(frozen=True)
class Article:
    """All of its text is marked."""

    authors: str
    subject: str
    # What its experiment does here.
    summary: str
    # The tables and the protocol behind the published figures.
    measured_on: str

    @property
    def title(self) -> str:
        return tr("{subject} ({authors})", subject=tr(self.subject), authors=tr(self.authors))


ARTICLES = {
    "ensemble": Article(
        marked("Zhang Xuefeng and Lin Xiaofei"),
        marked("Rough sets and automated ensembles"),
        marked(
            "Trains the article's three models untuned, tuned, and tuned on the reduct, all on "
            "the same folds."
        ),
        marked(
            "The published figures were measured on 2,088 Dry Bean rows: 522 each of BARBUNYA, "
            "BOMBAY, CALI and SEKER, reduced from 16 columns to 8. They do not apply to another "
            "table. The wide network stands here for the article's FastAI network."
        ),
    ),
    "evolution": Article(
        marked("He Tao, Zhang Hongwei and Zou Shurong"),
        marked("A multi-objective evolutionary classifier"),
        marked(
            "Runs the published evolution beside seven usual classifiers, all on the same folds."
        ),
        marked(
            "The published figures are ten-fold accuracies on Liver Disorders (341 distinct rows, "
            "100 clusters, 8 runs a group) and Hepatitis (80 complete rows, 30 clusters, 5 runs). "
            "They do not apply to another table. UCI notes that Liver Disorders' last column is a "
            "split flag, not a diagnosis."
        ),
    ),
    "correction": Article(
        marked("Li Yongli, Wang Hao and Jin Xizi"),
        marked("A network corrected by a random forest"),
        marked(
            "Compares the corrected network with nine others on the same folds. Its two parts "
            "see their own columns; the rivals see all."
        ),
        marked(
            "The published figures were measured on LendingClub's loans (about 42,500 rows, with "
            "Fully Paid, the large class, coded as 1), and do not apply to another table. The "
            "article picks the rows to correct by reading their test labels, which Discern never "
            "does, so its corrected scores cannot be compared even on those loans."
        ),
    ),
    "uncertainty": Article(
        marked("Li Yan, Guo Jie and Fan Bin"),
        marked("Uncertainty measures against accuracy"),
        marked("Each dot is a table: a measure, and four classifiers' mean accuracy."),
        marked(
            "The published figures were measured on the article's 290 generated tables of 500 "
            "rows and two columns, against the mean accuracy. The tables generated here are of "
            "the same kinds, but not the same ones. The figures do not apply to a folder of yours."
        ),
    ),
}
