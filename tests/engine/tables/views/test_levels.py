import random

import pytest

from engine.tables.views.levels import level_order


@pytest.mark.parametrize(
    "ordered",
    [
        "Jan|Feb|Apr|Sept|Dec|unknown",
        "monday|tuesday|friday|sunday",
        "一月|二月|十月|十二月",
        "XS|S|M|L|XL|2XL",
        "Small|Medium|Large|X-Large",
        "low|med|high|very_high",
        "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
        "6 months|< 1 year|1 year|18 months|2 years|10 years|10+ years|n/k",
        "Month-to-month|One year|Two year",
        "under 18|18-24|25 to 34|100+",
        "None|$500-$999|$1,000-$9,999|$10k-$50k|over $2M",
        "(-5, -1]|(-1, 0.5]|(0.5, 0.75]|(0.75, 10]",
        "500 g|1.5 kg|2 kg",
        "2020-02|2020-11|2021-01",
        "Level 2|level 9|Level 10",
        "A|B|C|L|M|S",
        "apple|Éclair|May|zebra",
    ],
)
def test_categories_come_as_a_person_would_order_them(ordered):
    names = ordered.split("|")
    for seed in range(3):
        mixed = random.Random(seed).sample(names, len(names))
        assert [mixed[at] for at in level_order(mixed)[0]] == names


def test_any_names_get_an_order():
    draw = random.Random(0)
    parts = ["", "1", "9" * 400, "-", ",", ".", " ", "k", "years", "<", "+", "٣", "²", "may", "e"]
    for _ in range(200):
        names = ["".join(draw.choices(parts, k=3)) for _ in range(draw.randint(1, 6))]
        assert sorted(level_order(names)[0]) == list(range(len(names)))
