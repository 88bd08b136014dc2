import json
import re
import sys

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_the_manual_run(root, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_model_of_scikit_learn_plays(root, run, samples_file):
    assert "boosted" in run(sys.executable, root / "examples/python/fit_sklearn.py", samples_file)


@pytest.mark.torch
def test_a_network_from_pytorch_has_the_same_values_in_the_engine_and_wins(root, run):
    selfplay = "ply-othello selfplay --games 20000 --depth 1 --exact 8 --eval network --out games"
    run(*selfplay.split())
    run("ply-othello", "export", "games", "--out", "games.npz")
    output = run(sys.executable, root / "examples/python/train_network.py", "games.npz", "mine")
    mean, most = map(float, re.findall(r"by ([\d.]+)", output))
    assert mean < 0.3
    assert most < 2
    match = "ply-match run othello engine:depth=2,eval=mine engine:depth=2,eval=features --json"
    summary = json.loads(run(*match.split()).splitlines()[-1])
    assert summary["elo"] > summary["elo_error"]
