"""Lesson 10 on a user's files: nothing stale, nothing lost."""

import random
import shlex
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import helpers
from attention_lessons.estimators.hub import DEFAULTS
from attention_lessons.files.steps import Stopped
from attention_lessons.launch.command import main
from helpers import FilePicker
from tests.estimators.tiny_encoder import write_encoder
from tests.files.tables import HEADER, ROWS, as_csv
from tests.lesson_code import cell, code_of, run
from tools.lessons import FOLDERS

SAMPLE = "data/sample.csv"
MANY = [[f"{text} on day {day}", label] for day in range(2) for text, label in ROWS]


@pytest.fixture(autouse=True)
def shown(tmp_path, monkeypatch):
    """What the cells display, in a folder of their own."""
    shutil.copytree(FOLDERS["en"] / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    for kind in (helpers.AttentionClassifier, helpers.TransformerClassifier):
        monkeypatch.setitem(kind.__init__.__kwdefaults__, "max_epochs", 2)
    monkeypatch.setattr("IPython.display.display", lambda *views, **_: views_shown.extend(views))
    views_shown = []
    return views_shown


def words(html):
    return BeautifulSoup(html, "html.parser").get_text(" ")


def upload(picker, name, rows):
    content = as_csv(rows).encode()
    about = {"name": name, "size": len(content)}
    picker.receive(about | {"start": True}, [])
    picker.receive(about, [content[:9]])
    picker.receive(about, [content[9:]])


def run_cells(first, last, names=None):
    cells, names = code_of("10"), names or {}
    for each in cells[cells.index(cell("10", first)) : cells.index(cell("10", last)) + 1]:
        run(each.source, names)
    return names


def test_an_upload_outlasts_its_picker_until_another_name_is_written():
    upload(FilePicker(SAMPLE), "..\\留言.csv", [HEADER, *ROWS])
    with FilePicker(SAMPLE).step() as job:
        assert job.path == Path("my_results/uploads/留言.csv") and len(job.frame) == 12
    assert "no file at" in FilePicker("other.csv").view.value


def test_a_failed_or_refused_upload_stops_every_step_and_the_next_one_works():
    picker = FilePicker(SAMPLE)
    upload(picker, "bad.csv", [HEADER, *ROWS[:3]])
    with pytest.raises(Stopped, match=r"bad\.csv: Too few") as stopped:
        picker.step()
    assert len(stopped.value._render_traceback_()) == 1
    picker.receive({"name": "big.csv", "size": 50_000_001, "start": True}, [])
    with pytest.raises(Stopped, match=r"big\.csv was not uploaded.*split it"):
        FilePicker(SAMPLE).step()
    upload(picker, "bad.csv", [HEADER, *ROWS])
    with picker.step() as job:
        assert job.path.name == "bad_2.csv"


def test_results_do_not_pass_to_another_file_or_to_a_changed_one():
    picker = FilePicker(SAMPLE)
    with picker.step() as job:
        job.winner = "TF-IDF"
    with picker.step() as job:
        assert job.winner == "TF-IDF"
    Path(SAMPLE).write_text(as_csv([HEADER, *ROWS]))
    with pytest.raises(Stopped, match="Run All"), picker.step() as job:
        print(job.winner)


def test_columns_in_doubt_are_picked_from_the_files_headers():
    picker = FilePicker(SAMPLE)
    upload(picker, "a.csv", [["<b>phrase", "mood", "shop"], *([t, y, "st"[len(t) % 2]] for t, y in ROWS)])
    assert "header=True" in picker.view.value and "<b>" not in picker.view.value
    picker.menus["header"].label = "True"
    assert "label=" in picker.view.value
    picker.menus["label"].label = "1 (mood)"
    with FilePicker(SAMPLE).step() as job:
        assert job.frame.to_numpy().tolist() == ROWS


def test_a_warning_is_shown_once_and_stop_is_one_sentence(shown):
    picker = FilePicker(SAMPLE)
    model = helpers.AttentionClassifier("en", max_length=2, max_epochs=1, progress=False)
    for _ in range(2):
        with picker.step() as job:
            model.fit(job.frame.text, job.frame.label).predict(job.frame.text[:9])
    assert sum("max_length" in view.html for view in shown) == 1
    with pytest.raises(Stopped, match="Stopped before"), picker.step():
        raise KeyboardInterrupt


def test_too_few_rows_in_each_class():
    upload(FilePicker(SAMPLE), "a.csv", [HEADER, *([t, f"c{n % 10}"] for n, (t, _) in enumerate(MANY[:20]))])
    with pytest.raises(Stopped, match="too few rows in each class"):
        run_cells("35457a48", "efb6fc97")


def test_long_labels_a_rare_class_and_a_wrong_label(shown):
    rows = [[t, f"card_payment_{y}"] for t, y in MANY]
    rows += [["The cast was good today", "card_payment_neg"], ["Hello", "other"], rows[0]]
    upload(FilePicker(SAMPLE), "a.csv", [["A title"], HEADER, *rows])
    job = run_cells("35457a48", "doubt")["job"]
    assert 27 in set(job.suspects.row[:2]) and job.rows.fold.iloc[0] == job.rows.fold.iloc[-1]
    confusion = [view for view in shown if hasattr(view, "axes")][-1].axes[0]
    labels = {label.get_text() for label in confusion.get_xticklabels()}
    assert labels == {"card_payment_pos", "card_payment_neg", "other"}


@pytest.mark.parametrize("winner", ["naive Bayes", "BiLSTM", "Transformer"])
def test_whichever_model_wins_labels_a_file_on_another_day(tmp_path, monkeypatch, shown, winner):
    write_encoder(tmp_path / "encoder")
    monkeypatch.setitem(DEFAULTS, "en", str(tmp_path / "encoder"))
    upload(FilePicker(SAMPLE), "a.csv", [HEADER, *MANY])
    helpers.remember("transformer", winner == "Transformer")
    names = run_cells("35457a48", "49370046")
    job = names["job"]
    for name in job.answers:
        job.answers[name] = job.truth if name == winner else "pos"
    run_cells("efb6fc97", "doubt", names)
    assert any(f"Use {winner}." in words(getattr(view, "html", "")) for view in shown)

    monkeypatch.setattr(type(names["trained"]), "fit", None)
    later = run_cells("step-4", "2ff723d6")
    assert type(later["explored"]) is type(names["trained"]) and len(later["results"]) == 20
    assert helpers.read_texts(later["written"]).Ticket[0] == "000701"


def test_step_4_without_a_model_says_so():
    with pytest.raises(Stopped, match="no saved model"):
        run_cells("step-4", "80f413f5")


@pytest.mark.parametrize(
    ("wrong", "cause"), [("text", "look like ids"), ("label", "label= the right column")]
)
def test_the_wrong_column_is_named_and_no_model_is_saved(wrong, cause):
    upload(
        picker := FilePicker(SAMPLE), "a.csv", [["no", *HEADER], *([n, *row] for n, row in enumerate(MANY))]
    )
    picker.menus[wrong].label = "0 (no)"
    with pytest.raises(Stopped, match=cause):
        run_cells("35457a48", "24e720c9")
    assert not list(Path("my_results").glob("*.model"))


def test_near_copies_do_not_flatter_the_score():
    chance = random.Random(0)
    texts = [" ".join(f"w{chance.randrange(999)}" for _ in range(8)) for _ in range(30)]
    rows = [
        [text + end, "ab"[n % 2]] for n, text in enumerate(texts) for end in ("", "!", " thanks", f" ref {n}")
    ]
    upload(FilePicker(SAMPLE), "a.csv", [HEADER, *rows])
    job = run_cells("35457a48", "efb6fc97")["job"]
    assert len(job.truth) == 30 and job.intervals["TF-IDF"][0] < 0.5


def test_choices_outlast_a_mended_file_and_the_lists_follow_the_header():
    rows = [["A title"], ["phrase", "mood", "shop"], *([t, y, "st"[len(t) % 2]] for t, y in ROWS)]
    upload(picker := FilePicker(SAMPLE), "a.csv", rows)
    picker.menus["header"].label = "True"
    picker.menus["label"].label = "1 (mood)"
    upload(picker, "a.csv", rows[:-1])
    with picker.step() as job:
        assert job.frame.to_numpy().tolist() == ROWS[:-1]
        with pytest.raises(AttributeError, match="fram"):
            _ = job.fram


def test_the_printed_command_works():
    helpers.CountingClassifier("en").fit(*zip(*MANY, strict=True)).save("my model.model")
    picker = FilePicker("data/new_messages.csv", labels=False)
    upload(picker, "it's 新.csv", [["a", "b"], *([t, t + " too"] for t, _ in ROWS)])
    picker.menus["header"].label = "True"
    picker.menus["text"].label = "1 (b)"
    line = BeautifulSoup(picker.command("my model.model").html, "html.parser").pre.text
    main(shlex.split(line)[1:])
    assert len(helpers.read_texts("my_results/uploads/it's 新_labelled.xlsx", "b")) == 12
