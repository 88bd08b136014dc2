// Measures how long the first values take to reach the board after a move. It is no test.

import { launch, reaches, serve, shown } from "./harness.js";

const GAMES = { Othello: 40, Go: 40, "Tic-Tac-Toe": 7 };

/** Runs in the page: plays the best move, and waits for a frame with the next position's values. */
async function timeOneMove() {
  const stage = /** @type {HTMLElement} */ (document.getElementById("analysis-stage"));
  const [before, start] = [stage.dataset.moves, performance.now()];
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "b" }));
  while (stage.dataset.moves === before || !document.querySelector("#engine-moves .candidate")) {
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - start;
}

const [{ url, stop }, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage();
  await page.goto(`${url}/#analysis`);
  for (const [name, moves] of Object.entries(GAMES)) {
    await page.getByRole("radio", { name }).check();
    await reaches(page, 0);
    await shown(page, ".candidate").first().waitFor();
    const times = [];
    while (times.length < moves) times.push(await page.evaluate(timeOneMove));
    times.sort((a, b) => a - b);
    const [median, worst] = [times[moves >> 1], times.at(-1)].map((time) => time?.toFixed(0));
    console.log(`${name}: first values in ${median} ms (median of ${moves}), at worst ${worst} ms`);
  }
} finally {
  await browser.close();
  stop();
}
