"""On Windows, output that goes to a pipe or a file is encoded in cp1252."""

import os
import subprocess
import sys

import pytest

MATE = '1k6/8/1K6/8/8/8/8/7R w - - bm Rh2; id "Żółć ♞";\n'


@pytest.mark.parametrize(
    ("command", "typed", "expected"),
    [
        ("solve suite.epd --depth 2", "", r"\u017bó\u0142\u0107 \u265e"),
        ("export start --depth 1 -o ż.html", "", r"\u017c.html"),
        ("lab ż --copy-only", "", r"\u017c"),
        ("search 1.ż --depth 1", "", "belzebub: error:"),
        ("uci", "position startpos moves ż\nisready\nquit\n", "readyok"),
        ("xboard", "xboard\nż\nping 1\nquit\n", "pong 1"),
    ],
)
def test_a_letter_that_cp1252_lacks_is_spelt_out(command, typed, expected, tmp_path):
    (tmp_path / "suite.epd").write_text(MATE, encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-m", "belzebub", *command.split()],
        input=typed.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        timeout=120,
    )
    said = ran.stdout.decode("cp1252")
    assert expected in said
    assert "Traceback" not in said
