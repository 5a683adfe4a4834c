import shutil
import subprocess

import pytest

from belzebub.frontend import assets

SUM = (
    'import { one as first } from "../x/one.js";\nconst own = 2;\nexport const three = first + own;'
)


def joined(monkeypatch, entry, modules):
    monkeypatch.setattr(assets, "read", (modules | {"x/entry.js": entry}).__getitem__)
    return assets.script.__wrapped__("x/entry.js")


@pytest.mark.skipif(not shutil.which("node"), reason="this needs Node on PATH")
def test_node_runs_the_joined_modules_each_in_its_own_scope(monkeypatch):
    modules = {"x/one.js": "const own = 1;\nexport const one = own;", "x/sum.js": SUM}
    script = joined(monkeypatch, 'import { three } from "./sum.js";\nconsole.log(three);', modules)
    assert (
        subprocess.check_output(["node", "--input-type=module"], input=script, text=True) == "3\n"
    )


@pytest.mark.parametrize("line", ["export let one = 1;", 'import * as all from "./sum.js";'])
def test_a_form_that_cannot_be_joined_is_named(line, monkeypatch):
    with pytest.raises(SyntaxError, match=r"x/one\.js") as raised:
        joined(monkeypatch, 'import { one } from "./one.js";', {"x/one.js": line})
    assert line in str(raised.value)
