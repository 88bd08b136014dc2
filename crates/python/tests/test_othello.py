import json
import re

import numpy as np
import pandas as pd
import plywood_games as ply
import pytest
from plywood_games import othello


def minimax(state):
    if state.is_over:
        return state.margin * (1 - 2 * state.mover)
    return max(-minimax(after(state, move)) for move in state.legal_moves)


def after(state, move):
    state = state.copy()
    state.play(move)
    return state


def test_the_solver_and_the_engine_agree_with_minimax(endgames):
    solutions = othello.solve(endgames, all_moves=True, threads=2)
    values = othello.analyze(endgames, depth=20)
    for state, solution, row in zip(endgames, solutions, values, strict=True):
        assert solution.score == max(solution.moves.values()) == np.nanmax(row)
        assert np.flatnonzero(~np.isnan(row)).tolist() == sorted(state.legal_actions)
        end = ply.State("othello", moves=state.moves + solution.line)
        assert end.margin * (1 - 2 * state.mover) == solution.score
    for state in endgames[:3]:
        assert othello.solve(state).score == minimax(state)


def test_every_form_of_boards_gives_the_same(endgames):
    planes = np.array([state.observation for state in endgames])
    texts = [state.position for state in endgames]
    signed = planes[:, 0] - planes[:, 1]
    for boards in (
        endgames,
        texts,
        iter(texts),
        pd.Series(texts),
        planes.astype(bool),
        np.asfortranarray(planes),
        signed,
        signed.astype(float).reshape(-1, 64),
    ):
        assert (othello.planes(boards) == planes).all()
    for board in endgames[0], texts[0], signed[0]:
        assert othello.evaluate(board) == othello.evaluate(planes)[0]
    assert othello.features([]).shape == (0, len(othello.FEATURE_NAMES))


@pytest.mark.parametrize(
    ("boards", "error", "cause"),
    [
        (["XO X"], ValueError, "position 0"),
        (np.zeros((3, 9, 9)), ValueError, "shape"),
        (np.full((1, 8, 8), 2), ValueError, "board 0: 2"),
        (np.full((1, 2, 8, 8), np.nan), ValueError, "nan"),
        (np.ones((1, 2, 8, 8)), ValueError, "both sides"),
        (np.zeros((1, 8, 8), complex), TypeError, "complex"),
        ({"mover": [1.0], "opponent": [2.0]}, TypeError, "float64"),
        ({"black": [1]}, ValueError, "mover and opponent"),
        (ply.State("go"), TypeError, "Othello"),
    ],
)
def test_what_is_no_board_is_refused(boards, error, cause):
    with pytest.raises(error, match=cause):
        othello.evaluate(boards)


def test_values_are_those_of_the_command(run, endgames):
    position = endgames[0].position
    for name in "network", "patterns", "features":
        line = run("ply-othello", "eval", f"--position={position}", "--eval", name, "--json")
        assert othello.evaluate(position, name) == pytest.approx(
            json.loads(line)["score"], abs=0.01
        )
    explained = othello.explain(position, "features")
    assert sum(it["discs"] for it in explained["features"]) == pytest.approx(
        explained["score"], abs=0.1
    )


def test_the_images_of_a_board_have_the_same_pattern_indices(endgames):
    planes = othello.planes(endgames)
    indices = np.sort(othello.pattern_indices(planes))
    assert indices.shape == (len(endgames), 83)
    assert 0 <= indices.min() < indices.max() < othello.PATTERN_SLOTS
    for image in planes.swapaxes(2, 3), planes[:, :, ::-1]:
        assert (np.sort(othello.pattern_indices(image)) == indices).all()


def test_samples_are_the_same_by_every_way_out(run, samples_file):
    samples = pd.DataFrame(othello.read_samples(samples_file))
    planes = othello.planes(samples)
    assert samples["game"].nunique() == 300

    run("ply-othello", "export", samples_file, "--to", "npz", "--out", "all.npz")
    arrays = np.load("all.npz")
    assert (othello.planes(arrays["boards"]) == planes).all()
    run("ply-othello", "export", samples_file, "--to", "csv", "--out", "all.csv")
    rows = pd.read_csv("all.csv")
    assert (othello.planes(rows["position"]) == planes).all()
    for column in "score", "exact", "game":
        assert (samples[column] == arrays[column]).all()
        assert (samples[column] == rows[column]).all()

    assert othello.write_samples("again.samples", samples, samples["score"]) == len(samples)
    again = pd.DataFrame(othello.read_samples(["again.samples", "all.csv"]))
    columns = ["mover", "opponent", "score"]
    assert again[columns].equals(pd.concat([samples[columns]] * 2, ignore_index=True))


def test_bad_samples_are_not_written(endgames, samples_file, tmp_path):
    for scores, cause in ([1], "1 scores for 2"), ([1, np.nan], "score 1"), ([65, 0], "score 0"):
        with pytest.raises(ValueError, match=cause):
            othello.write_samples("bad.samples", endgames[:2], scores)
    assert not list(tmp_path.iterdir())
    with pytest.raises(ValueError, match=re.escape(samples_file.name)):
        othello.write_samples(samples_file, endgames[0], 1)
    assert othello.read_samples(samples_file)["game"][-1] == 299


def test_records_come_as_a_table(endgames, tmp_path):
    records = [state.write("ggf", black="one", white="other") for state in endgames[:3]]
    (tmp_path / "games.ggf").write_text("\n".join([*records, records[0].replace("B[", "B[z", 2)]))
    with pytest.warns(UserWarning, match="games.ggf"):
        games = pd.DataFrame(ply.read_games("games.ggf"))
    assert list(games["moves"]) == [state.moves for state in endgames[:3]]
    assert list(games["white"]) == ["other"] * 3


def test_an_observation_is_one_board(endgames):
    state = endgames[0]
    assert othello.evaluate(state.observation) == othello.evaluate(state)
    assert othello.solve(state.observation).score == othello.solve(state).score
    assert othello.analyze(state.observation, 1).shape == (65,)
    assert (othello.features(state.observation) == othello.features(state)).all()
    two_boards = np.stack([np.subtract(*it.observation) for it in endgames[:2]])
    assert (othello.evaluate(two_boards) == othello.evaluate(endgames[:2])).all()


def test_written_samples_keep_their_games(samples_file):
    samples = pd.DataFrame(othello.read_samples(samples_file))
    shuffled = samples.sample(frac=1, random_state=1)
    for boards, scores, games in [
        (shuffled, shuffled["score"], {}),
        (othello.planes(samples), samples["score"], {}),
        (othello.planes(shuffled), shuffled["score"], {"games": shuffled["game"].astype(str)}),
    ]:
        othello.write_samples("again.samples", boards, scores, **games)
        again = pd.DataFrame(othello.read_samples("again.samples"))
        sums = [sorted(it.groupby("game")["score"].sum()) for it in (samples, again)]
        assert sums[0] == sums[1]


def test_half_a_file_of_samples_gets_a_warning(samples_file, tmp_path):
    whole = samples_file.read_bytes()
    (tmp_path / "half").write_bytes(whole[: len(whole) // 2])
    with pytest.warns(UserWarning, match="of its 300 games"):
        othello.read_samples("half")
