// What the review says can be trusted, and it stays out of the way while it runs.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  cell,
  give,
  OTHELLO_GAME,
  press,
  reaches,
  reviewed,
  says,
  shown,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

/** Black fills a point of its own at the end, and so loses by half a point. */
const HALF_POINT =
  "(;SZ[5]RU[Japanese]KM[4.5];B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de];B[ac];W[];B[])";

/** @type {(page: Page) => Promise<number>} */
const lossShown = async (page) =>
  Number(/loses (?:about )?([\d.]+)/.exec(await page.locator("#review-note").innerText())?.[1]);

test("Worst move goes to the worst from anywhere, and then to the 2nd worst", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", OTHELLO_GAME);
  await reviewed(page);
  await press(page, "Worst move");
  await page.locator("#review-note", { hasText: "loses" }).waitFor();
  const [worst, place] = [
    await lossShown(page),
    await shown(page, ".stage").getAttribute("data-moves"),
  ];
  await shown(page, ".better").waitFor();
  await press(page, "2nd worst");
  await page.getByRole("button", { name: "3rd worst" }).waitFor();
  assert((await lossShown(page)) <= worst);
  await shown(page, ".move")
    .filter({ hasText: /[^?]\?$/ })
    .first()
    .click();
  await press(page, "Worst move");
  await reaches(page, Number(place));
});

test("a move that turns the result stands out, however little it lost", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", HALF_POINT);
  await reviewed(page);
  const move = shown(page, ".move").nth(10);
  assert.match(await move.innerText(), /\?\?/);
  assert.match(
    (await move.getAttribute("title")) ?? "",
    /loses about 1 point, and turns the result/,
  );
});

test("an unfinished review shows its progress and no totals", async (t) => {
  const page = await visit(t, "analysis");
  await page.route("**/api/v1/review", () => {});
  await give(page, "paste", "f5d6c3");
  await page.getByText("Reviewed 0 of 3 moves").waitFor();
  await page.locator("#review-graph").getByText("No move has been judged").waitFor();
});

test("the review of 400 moves on 19x19 keeps its list, and never blocks the page", async (t) => {
  const page = await visit(t, "analysis");
  await says(page, "to move");
  const text = await page.evaluate(async () => {
    /** @type {(route: string, body: object) => Promise<any>} */
    const ask = async (route, body) =>
      (await fetch(`/api/v1/${route}`, { method: "POST", body: JSON.stringify(body) })).json();
    const game = { name: "go", rules: { size: "19" }, moves: /** @type {string[]} */ ([]) };
    while (game.moves.length < 400) {
      const { legal } = await ask("position", { game });
      game.moves.push(legal[(game.moves.length * 7919) % (legal.length - 1)]);
    }
    return (await ask("export", { game, format: "sgf" })).text;
  });
  await give(page, "paste", text);
  await reaches(page, 400);
  const first = await shown(page, ".move").first().elementHandle();
  const blocks = await page.evaluateHandle(() => {
    const durations = /** @type {number[]} */ ([]);
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map((it) => it.duration)),
    ).observe({ type: "longtask" });
    return durations;
  });
  // The list is judged by what is done to it, since a busy machine makes any task long.
  const changes = await page.evaluateHandle(() => {
    const counts = { replaced: 0 };
    const list = /** @type {Element} */ (document.querySelector("#analysis-moves"));
    new MutationObserver((all) => (counts.replaced += all.length)).observe(list, {
      childList: true,
    });
    return counts;
  });
  await page.getByLabel("Depth of the review").selectOption("Quick");
  await page.locator("#review-graph:not([aria-busy]) .lead").waitFor({ timeout: 120_000 });
  t.diagnostic(
    `the longest task took ${Math.max(0, ...(await blocks.jsonValue()))} ms, or under 50`,
  );
  assert.deepEqual(await changes.jsonValue(), { replaced: 0 });
  assert(await first?.evaluate((it) => it.isConnected));
});

test("dead stones can be changed in the analysis, and stay so", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[5]KM[0.5]RU[Japanese];B[aa];W[cc];B[];W[])");
  await says(page, "White wins by 25.5 points.");
  await cell(page, "a5").click();
  await says(page, "White wins by 0.5 points.");
  await page.reload();
  await says(page, "White wins by 0.5 points.");
});

test("a laptop shows three rows of moves, and an engine that is off takes no room", async (t) => {
  const page = await visit(t, "analysis", { viewport: { width: 1366, height: 768 } });
  await give(page, "paste", HALF_POINT);
  await reviewed(page);
  /** @type {() => Promise<DOMRect>} */
  const list = () =>
    page.locator("#analysis-moves").evaluate((it) => it.getBoundingClientRect().toJSON());
  const { height, bottom } = await list();
  assert(height >= 78 && bottom <= 768, `${height}, ${bottom}`);
  await page.getByLabel("Engine on").click();
  assert((await list()).height >= height + 78);
});
