import pickle

import plywood_games as ply


def test_a_state_keeps_the_moves_before_a_set_up(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[5]RU[Japanese]KM[6.5];B[ab];W[aa];B[ba];AW[ee];W[cc])")
    games = ply.read_games(path)
    state = games["state"][0]
    assert state.moves == games["moves"][0]
    assert state.moves[:3] == ["a4", "a5", "b5"]

    state.play("d4")
    path.write_text(state.write())
    for twin in (state.copy(), pickle.loads(pickle.dumps(state)), ply.read_games(path)["state"][0]):
        assert twin.moves == [*games["moves"][0], "d4"]
