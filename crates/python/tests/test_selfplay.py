import copy

import numpy as np
import plywood_games as ply
import pytest


def test_self_play_gives_samples_that_fit_together():
    play = ply.SelfPlay("go", 8, simulations=4, size="4x3", threads=2)
    planes = play.observe()
    assert planes.shape == play.shape == (8, 13, 3, 4)
    for _ in range(400):
        assert play.observe(planes) is planes
        play.step(np.zeros((8, play.actions)), np.zeros(8))
    samples = play.samples()
    assert len(samples["value"]) > 100
    assert np.allclose(samples["policy"].sum(1), 1)
    assert not samples["policy"][~samples["legal"]].any()
    is_barred = samples["planes"][:, [0, 1, 5]].sum(1).reshape(-1, 12) > 0
    assert (samples["legal"][:, :12] == ~is_barred).all()
    assert len(play.samples()["value"]) == 0


def test_self_play_refuses_what_it_cannot_use():
    with pytest.raises(ValueError, match="no board"):
        ply.SelfPlay("coins", 1)
    with pytest.raises(ValueError, match="product of at most"):
        ply.SelfPlay("go", 10**6, size=19)
    play = ply.SelfPlay("tictactoe", 2)
    with pytest.raises(ValueError, match=r"logits have the shape \[2, 9\], not \[9, 2\]"):
        play.step(np.zeros((9, 2)), [0, 0])
    with pytest.raises(ValueError, match="values are within"):
        play.step(np.zeros((2, 9)), [0, np.nan])
    with pytest.raises(ValueError, match="contiguous"):
        play.observe(np.zeros(play.shape, np.float32, order="F"))


def test_a_batch_is_copied_indexed_and_set_like_its_states():
    moves = [[], ["c3"], ["c3", "pass"], ["b2", "d4", "c3"]]
    states = [ply.State("go", size=5, rules="tromp-taylor", komi=2, moves=it) for it in moves]
    batch = ply.Batch.from_states(states)
    assert (batch.planes == [it.planes for it in states]).all()
    assert [it.position for it in batch] == [it.position for it in states]
    assert (batch[[3, -4]].planes == batch.planes[[3, 0]]).all()

    other = copy.deepcopy(batch)
    rewards, done = other.step([25] * 4)
    assert (other.margin.tolist(), rewards.tolist()) == ([0, 0, 23, 0], [0, 0, 1, 0])
    assert done.tolist() == [False, False, True, False]
    states[3].play("pass")
    assert (other.planes[3] == states[3].planes).all()
    assert batch.mover.tolist() == [0, 1, 0, 1]

    batch[0] = states[1]
    assert (batch.legal[0] == batch.legal[1]).all()
    with pytest.raises(ValueError, match="with the rules"):
        batch[0] = ply.State("go", size=5)
    with pytest.raises(IndexError):
        batch[4]


@pytest.mark.parametrize("search", [ply.AlphaBeta, ply.Uct])
def test_a_search_in_python_chooses_a_move_by_the_full_planes(search):
    def likes_the_corner(planes):
        # The leaves are a move or two on, and planes 7 and 8 have the last two.
        return planes[:, 8, 0, 0] - planes[:, 7, 0, 0]

    state = ply.State("go", size=3)
    player = search(likes_the_corner, 2 if search is ply.AlphaBeta else 40, planes=True)
    assert state.choose(player) == "a1"
    with pytest.raises(ZeroDivisionError):
        state.choose(search(lambda planes: 1 / 0))
