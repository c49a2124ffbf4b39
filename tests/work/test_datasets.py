"""`dataset`: every exercise's data by name."""

from pathlib import Path

import numpy as np
import pytest
from scipy.io import loadmat

from ex3_multiclass import predict
from mlclass import dataset
from mlclass.course import EXERCISES

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("file", [file for each in EXERCISES for file in each.data])
def test_every_file_comes_without_columns(file):
    content = dataset(Path(file).stem)
    assert content
    for name, value in content.items():
        assert name.startswith("X") or np.shape(value)[1:] != (1,), name


def test_a_table_is_X_and_y():
    table = np.loadtxt(DATA / "ex1data1.txt", delimiter=",")
    for name in ("ex1data1", "ex1data1.txt", "EX1data1"):
        X, y = dataset(name).values()
        assert np.array_equal(X, table[:, :1]) and np.array_equal(y, table[:, 1])


def test_labels_are_integers_and_prices_are_not():
    saved, content = loadmat(DATA / "ex6data3.mat"), dataset("ex6data3")
    assert np.array_equal(content["yval"], saved["yval"][:, 0])
    assert content["yval"].dtype == dataset("ex2data1")["y"].dtype == int
    assert dataset("ex1data2")["y"].dtype == float


@pytest.mark.parametrize("exercise", ["ex3", "ex4"])
def test_the_stored_network_fits_the_digits_labels(exercise):
    digits = dataset(f"{exercise}data1")
    assert set(digits["y"]) == set(range(10))
    assert np.mean(predict(X=digits["X"], **dataset(f"{exercise}weights")) == digits["y"]) > 0.95


def test_ratings_can_be_picked_out_and_counts_used_as_sizes():
    ratings, fitted = dataset("ex8_movies"), dataset("ex8_movieParams")
    assert ratings["Y"][ratings["R"]].min() == 1
    assert np.zeros((fitted["num_movies"], fitted["num_users"])).shape == ratings["Y"].shape


def test_a_work_folder_s_own_file_comes_first(fresh, monkeypatch, tmp_path):
    (fresh / "ex2" / "ex2data1.txt").write_text("1,2,0\n3,4,1\n")
    for folder in (fresh, fresh / "ex1", fresh / "ex2"):
        monkeypatch.chdir(folder)
        assert dataset("ex2data1")["X"].tolist() == [[1, 2], [3, 4]]
    assert len(dataset("ex2data1", DATA)["y"]) == 100

    (fresh / "ex2" / "ex2data1.txt").unlink()  # other numbers must not slip in
    with pytest.raises(FileNotFoundError, match=r"no ex2data1\.txt"):
        dataset("ex2data1")


def test_a_stray_file_of_the_same_exercise_changes_nothing(tmp_path):
    (tmp_path / "vocab.txt").write_text("1 mine\n")
    assert len(dataset("ex6data3")["y"]) == 211


def test_the_course_s_files(course_data):
    assert dataset("ex1data1", course_data)["y"][0] == 17.592


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ex6dat3", "did you mean ex6data3"),
        ("ex2", "its data sets are ex2data1, ex2data2"),
        ("Data/ex2data1.txt", r'dataset\("ex2data1", DIR\)'),
        ("ex2data1.mat", r'dataset\("ex2data1", DIR\)'),
        ("iris", "choose from ex1data1"),
    ],
)
def test_a_wrong_name(name, message):
    with pytest.raises(ValueError, match=message):
        dataset(name)
