"""`SelfPlay` beside pgx with mctx: simulations a CPU second, on one core.

    pip install . pgx mctx
    python benches/selfplay.py

Both run Gumbel's search in as many games at once, with one evaluation: each leaf's planes are made,
its logits are 0, and its value is a hundredth of the sum of its first plane.
"""

import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import plywood_games as ply

GAMES = 256
SIMULATIONS = 32
#: Enough to cover the opening and the middle of a game.
MOVES = 40

#: Plays, and says how many simulations that took.
Run = Callable[[], int]


def plywood(game: str, **rules: int) -> Run:
    def run() -> int:
        play = ply.SelfPlay(game, GAMES, simulations=SIMULATIONS, threads=1, **rules)
        planes, logits = play.observe(), np.zeros((GAMES, play.actions), np.float32)
        for _ in range(MOVES * SIMULATIONS):
            play.step(logits, play.observe(planes)[:, 0].sum((1, 2)) / 100)
        play.samples()
        return GAMES * MOVES * SIMULATIONS

    return run


def peer(name: str) -> Run:
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)

    def evaluate(state: Any) -> tuple[Any, Any]:
        logits = jnp.where(state.legal_action_mask, 0.0, -1e9)
        return logits, state.observation[..., 0].sum((1, 2)) / 100

    def recur(_: None, _key: Any, action: Any, state: Any) -> tuple[Any, Any]:
        mover = state.current_player
        state = jax.vmap(env.step)(state, action)
        logits, value = evaluate(state)
        reward = state.rewards[jnp.arange(GAMES), mover]
        discount = jnp.where(state.terminated, 0.0, -1.0)
        found = {"reward": reward, "discount": discount, "prior_logits": logits, "value": value}
        return mctx.RecurrentFnOutput(**found), state

    @jax.jit
    def move(state: Any, key: Any) -> Any:
        logits, value = evaluate(state)
        root = mctx.RootFnOutput(prior_logits=logits, value=value, embedding=state)
        found = mctx.gumbel_muzero_policy(
            None, key, root, recur, SIMULATIONS, invalid_actions=~state.legal_action_mask
        )
        step = jax.vmap(auto_reset(env.step, env.init))
        return step(state, found.action, jax.random.split(key, GAMES))

    keys = jax.random.split(jax.random.PRNGKey(1), max(GAMES, MOVES))
    start = jax.jit(jax.vmap(env.init))(keys[:GAMES])

    def run() -> int:
        state = start
        for key in keys[:MOVES]:
            state = jax.block_until_ready(move(state, key))
        return GAMES * MOVES * SIMULATIONS

    return run


def rate(run: Run) -> float:
    # The first run compiles the peer, and outlasts the spinning of NumPy's idle threads.
    run()
    start = time.process_time()
    return run() / (time.process_time() - start)


def main() -> None:
    os.environ["JAX_PLATFORMS"] = "cpu"
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for name, run in ("othello", plywood("othello")), ("go_9x9", plywood("go", size=9)):
        ours = rate(run)
        try:
            theirs = rate(peer(name))
        except ModuleNotFoundError:
            print(f"{name}: {ours:,.0f} simulations a second; pgx or mctx is absent")
            continue
        print(f"{name}: {ours:,.0f} simulations a second, mctx {theirs:,.0f}: {ours / theirs:.1f}x")


if __name__ == "__main__":
    main()
