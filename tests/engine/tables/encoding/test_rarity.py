import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.settings import Kind, MethodName, Role, TrainSettings
from engine.inference.scoring import score_table
from engine.tables.encoding.encoders import encode
from engine.tables.table import Source

QUICK = TrainSettings(MethodName.RULES, 1)


def encoders_of(frame, **options):
    return {encoder.name: encoder for encoder in study.prepare(problem_of(frame, **options))[0]}


def planted(values, rows=300):
    return [*values, *np.resize(["north", "south", "east"], rows - len(values))]


@pytest.mark.parametrize("seed", range(5))
def test_terms_are_the_values_of_five_rows_and_the_rest_share_a_code(seed):
    shops = pd.Series(np.random.default_rng(seed).zipf(1.6, 300)).map("shop{}".format)
    encoders, data = study.prepare(problem_of(mixed_frame().assign(shop=shops)))
    is_common = shops.map(shops.value_counts()) >= 5
    assert set(encoders[-1].terms) == set(shops[is_common])
    assert set(data.features.matrix[~is_common, -1]) == {data.features.levels[-1] - 1}


def test_three_rows_are_enough_in_a_small_table():
    frame = mixed_frame(40).assign(region=planted(["west"] * 3 + ["moon"] * 2, 40))
    assert set(encoders_of(frame)["region"].terms) == {"north", "south", "east", "west"}


@pytest.mark.parametrize(("form", "kept"), [("kind{}", 30), ("p{}@example.org", 0)])
def test_a_short_list_of_small_categories_is_kept_unless_they_are_people(form, kept):
    frame = mixed_frame(120).assign(sort=[form.format(n % 30) for n in range(120)])
    assert len(encoders_of(frame)["sort"].terms) == kept


def test_copies_of_a_row_count_once():
    frame = mixed_frame().assign(region=planted(["moon"]))
    assert "moon" not in encoders_of(pd.concat([frame, *[frame[:1]] * 9]))["region"].terms


@pytest.mark.parametrize(
    ("heading", "form"),
    [
        ("customer_id", "C{}"),
        ("kontakt", "p{}@example.org"),
        ("kontakt", "+44 20 7946 1{:03d}"),
        ("Full name", "Ann{}"),
    ],
)
def test_the_rows_of_one_person_count_once(heading, form):
    frame = mixed_frame().assign(
        region=planted(["moon"] * 10),
        note=[
            f"call {'zebulon' if n < 10 else ['later', 'soon'][n % 2]} about order {n}"
            for n in range(300)
        ],
    )
    frame[heading] = [form.format(n // 10) for n in range(300)]
    found = encoders_of(frame, kinds={"note": Kind.TEXT, heading: Kind.CATEGORY})
    assert set(found["region"].terms) == {"north", "south", "east"}
    assert found["note"].terms == ("later", "soon")
    assert heading not in found or not found[heading].terms


def test_a_customer_number_counts_people_though_it_says_nothing_of_the_label():
    frame = mixed_frame().assign(region=planted(["moon"] * 10), customer_no=np.arange(300) // 10)
    assert problem_of(frame).groups is None
    assert "moon" not in encoders_of(frame)["region"].terms


def test_a_repeated_value_among_mostly_rare_ones_is_pooled_but_a_filler_is_not():
    handles = ["regular"] * 9 + ["none"] * 51 + [f"h{n // 2}" for n in range(240)]
    assert encoders_of(mixed_frame().assign(handle=handles))["handle"].terms == ("none",)


def test_a_few_large_groups_and_a_list_of_products_keep_their_categories():
    frame = mixed_frame(900).assign(
        site=np.arange(900) % 4, name=[f"tea{n % 30}" for n in range(900)]
    )
    assert len(encoders_of(frame)["name"].terms) == 30
    assert len(encoders_of(frame, roles={"site": Role.GROUP})["colour"].terms) == 3


def test_only_a_truly_new_value_of_an_ordinary_category_is_flagged():
    model = study.train(problem_of(mixed_frame().assign(region=planted(["moon"]))), QUICK).model
    encoder = model.places["region"][0]
    new = problem_of(mixed_frame(4).assign(region=["north", "moon", "mars", None]))
    column = new.table.column("region")
    assert encoder.unseen(column).tolist() == [False, False, True, False]
    codes = encode([encoder], [column], np.arange(4)).matrix[1:, 0]
    np.testing.assert_array_equal(codes, [3, 3, np.nan])


@pytest.mark.parametrize("pool", [150, 500, 900])
def test_a_near_unique_code_flags_no_row_and_claims_no_drift(pool):
    def bookings(seed):
        codes = np.random.default_rng(seed).integers(pool, size=300)
        return mixed_frame(seed=seed).assign(booking=[f"BK {code}" for code in codes])

    settings = TrainSettings(MethodName.ENSEMBLE, 0.3)
    model = study.train(problem_of(bookings(0)), settings).model
    assert "booking" in model.columns_used
    summary = score_table(model, Source("new", frame=bookings(1))).summary
    assert (summary.to_review, summary.drift) == (0, ())
