import re
import sys

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/self-play.md"])
def test_the_examples_of_the_manual_run(root, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_model_of_scikit_learn_plays(root, run, samples_file):
    assert "boosted" in run(sys.executable, root / "examples/python/fit_sklearn.py", samples_file)
