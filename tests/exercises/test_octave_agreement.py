"""Our functions against everything recorded in tests/reference."""

import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from nltk.stem import PorterStemmer

from ex1_linear import normalEqn
from ex_svm import emailStems, getVocabList, porterStemmer, processEmail, readFile


def recorded(name):
    return json.loads((Path(__file__).parents[1] / "reference" / f"{name}.json").read_bytes())


@pytest.mark.parametrize("call", recorded("function-calls"), ids=lambda call: call["function"])
def test_function_call(call):
    function = getattr(import_module(call["package"]), call["function"])
    returned = function(*call["args"])
    outputs = returned if isinstance(returned, tuple) else (returned,)
    for output, wanted in zip(outputs, call["returns"], strict=True):
        tolerance = call["tolerance"]
        np.testing.assert_allclose(np.ravel(output), np.ravel(wanted), tolerance, tolerance)


def test_normal_equation_gets_nine_digits_on_longley():
    longley = recorded("longley")
    data = np.array(longley["data"])
    theta = normalEqn(np.column_stack([np.ones(len(data)), data[:, 1:]]), data[:, 0])
    np.testing.assert_allclose(theta, longley["certified"], rtol=1e-9)


@pytest.mark.parametrize("email", [each for each in recorded("process-email") if "text" in each])
def test_stems(email):
    assert emailStems(email["text"]) == email["stems"]


@pytest.mark.parametrize("email", recorded("process-email"))
def test_word_numbers(email, course_data):
    text = email["text"] if "text" in email else readFile(course_data / email["file"])
    indices = processEmail(text, getVocabList(course_data / "vocab.txt"))
    assert (indices + 1).tolist() == email["word_numbers"]


def test_stemmer_against_nltk():
    theirs = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    endings = "s sses ies eed ed ing y e ll ational ization fulness biliti logi ical ement sion ou"
    words = [stem + ending for stem in getVocabList()[::3] for ending in ["", *endings.split()]]
    assert [porterStemmer(word) for word in words] == [theirs.stem(word) for word in words]


def test_the_drivers_report_all_that_octave_did(cli, course_data, tmp_path):
    status, out, _ = cli("compare", "--data", course_data, "--json", "compared.json")
    assert status == 0, out
    drivers = json.loads((tmp_path / "compared.json").read_bytes())["drivers"]
    for driver, quantities in recorded("driver-results").items():
        ours = {quantity["name"]: quantity for quantity in drivers[driver]["quantities"]}
        for name, wanted in quantities.items():
            assert ours[name]["reference"] == wanted["value"]
            assert ours[name]["source"] == wanted["source"]
            if "atol" in wanted:
                assert ours[name]["atol"] == wanted["atol"]
                assert ours[name]["value"] == pytest.approx(wanted["value"], abs=wanted["atol"])
            else:
                assert ours[name]["value"] == wanted["value"]
