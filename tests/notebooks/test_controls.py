"""The worked answer to each "design a control" runs, and shows what its prose says."""

import pytest
import torch

from tests.lesson_code import cell, cells_of, define, run
from tools.lessons import tagged
from tools.solutions import CODE


def worked_answer(lesson, names):
    torch.manual_seed(0)
    run(CODE.search(cell(lesson, "control-answer").source)[0], names)
    return names


def after(lesson, *cells):
    names = {}
    for name in cells:
        run(cell(lesson, name).source, names)
    return names


@pytest.mark.parametrize("lesson", ["07", "08", "09"])
def test_both_editions_fold_the_same_code_into_a_cell_that_handouts_drop(lesson):
    answers = [
        each for edition in ("en", "zh") for each in cells_of(lesson, edition) if each.id == "control-answer"
    ]
    assert all(tagged(each, "answer") and each.source.startswith("<details>") for each in answers)
    english, chinese = (CODE.search(each.source)[0] for each in answers)
    assert english == chinese


@pytest.mark.repeat
@pytest.mark.slow
def test_the_leaky_model_is_no_better_on_new_texts():
    names = after("07", "87af47bc", "ed75d2ec")
    names["raw"] = names["helpers"].raw_reviews("zh")
    worked_answer("07", names)
    assert (f"{names['on_seen']:.0%}", f"{names['on_new']:.0%}") == ("98%", "85%")


@pytest.mark.repeat
@pytest.mark.slow
def test_another_seeds_heat_map_does_nearly_as_much_harm():
    names = define("08", after("08", "6aeb2604", "1550e01f"), "be0d7c6c", "2266cb49", "b2e2a89c")
    worked_answer("08", names)
    own, other, luck = (names[name].mean() for name in ("by_own", "by_other", "by_luck"))
    assert luck - other > 0.75 * (luck - own) > 0.05, (own, other, luck)


@pytest.mark.repeat
@pytest.mark.slow
def test_a_wider_gate_learns_the_short_texts_and_is_still_unreliable_on_long_ones():
    names = after("09", "7d977c14", "380c896c", "7e782762", "62a2736a", "d11e3751", "open-gate")
    for name in ("7fbfe469", "ten-times"):  # their first lines, without their experiments
        run(cell("09", name).source.partition("\n\n")[0], names)
        define("09", names, name)
    worked_answer("09", names)
    assert names["on_short"].min() > 0.95 and names["on_long"].min() < 0.7
