import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs/adapters.md"


def test_the_examples_run():
    pytest.importorskip("pyspiel")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        exec(block, names)
    assert names["info"]["result"]["finished"]
    assert names["game"].num_distinct_actions() == names["same"].num_distinct_actions()
