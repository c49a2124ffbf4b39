"""tools.diagnosis counts what is false as false."""

import sys

from tools.diagnosis.__main__ import main

ANSWER = '[[answer]]\ntask = "sigmoid"\ncause = "."\ncode = """\n{}\n"""\n'


def test_each_result_is_told_from_the_others(tmp_path, monkeypatch, capsys):
    bodies = [
        "e = np.exp(-z)\nreturn 1 / (3 + e)  #! return 1 / (1 + e)",
        "e = np.exp(-z)  #! marked by mistake\nreturn 1 / (3 + e)",
        "return 1 / (1 + np.exp(-z))  #! right already",
        "return 1 / (1 + np.exp(z))  #! labelled false below",
        "import os\nreturn z[9]  #! crashes, and is never edited",
    ]
    (tmp_path / "ex2.toml").write_text("".join(map(ANSWER.format, bodies)), "utf-8")
    (tmp_path / "labels.toml").write_text('[false]\nex2-4 = "mirrored"', "utf-8")
    monkeypatch.setattr(sys, "argv", ["diagnosis", str(tmp_path)])
    main()
    lines = capsys.readouterr().out.splitlines()
    assert {line.partition("%  ")[2] for line in lines if "20.0%" in line} == {
        "true line",
        "false line",
        "false pass",
        "false cause",
        "true line, from a crash",
    }
