/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  cell,
  give,
  library,
  offers,
  press,
  reaches,
  reviewed,
  says,
  script,
  shown,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

/** Black walls off five columns of seven. White walls off two, and leaves a stone at B4. */
const BLACK = ["e1", "e2", "e3", "e4", "e5", "e6", "e7", "c4", "b5", "b3"];
const WHITE = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "b4", "g4", "pass", "pass", "pass"];

/**
 * Plays that game as Black, up to the two passes.
 * @param {Page} page
 * @param {string} [rules]
 */
async function passOut(page, rules) {
  const replies = WHITE.flatMap((move) => ["", move]);
  await script(page, replies);
  await page.getByRole("radio", { name: "Go" }).check();
  await shown(page, ".picker select").first().selectOption("7");
  if (rules) await shown(page, ".picker select").last().selectOption(rules);
  await offers(page, 49);
  for (const [index, move] of [...BLACK, "pass"].entries()) {
    await reaches(page, 2 * index);
    await says(page, "Your move");
    await (move === "pass" ? press(page, "Pass") : cell(page, move).click());
  }
}

test("a game that is passed out with a dead stone goes to the right winner", async (t) => {
  const page = await visit(t, "play");
  await passOut(page);
  await says(page, "You win by 13.5 points. Click a group");
  assert.equal(await shown(page, "[data-dead]").getAttribute("aria-label"), "B4, White, dead");

  await cell(page, "b4").click();
  await says(page, "Casual wins by 12.5 points.");
  await page.reload();
  await says(page, "Casual wins by 12.5 points.");
  await cell(page, "b4").click();
  await says(page, "You win by 13.5 points.");
  await press(page, "Accept");
  await says(page, /^You win by 13\.5 points\.$/);
  assert.deepEqual(await shown(page, ".seat strong").allTextContents(), ["35", "21.5"]);
});

test("play goes on after a count, with prisoners, ownership and a resignation", async (t) => {
  const page = await visit(t, "play");
  await passOut(page, "Japanese");
  await says(page, "You win by 13.5 points.");
  await press(page, "Play on");
  await says(page, "Your move");
  await cell(page, "a4").click();
  await shown(page, ".seat").filter({ hasText: "1 prisoner" }).waitFor();

  await press(page, "Ownership");
  await cell(page, "a1").locator(".ownership.black").waitFor();
  await cell(page, "g1").locator(".ownership.white").waitFor();
  await press(page, "Resign");
  await says(page, "You resign. Casual wins.");
});

test("a game of Go is counted and reviewed in the analysis", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[5]KM[0.5]RU[Japanese];B[aa];W[cc];B[];W[])");
  await says(page, "White wins by 25.5 points.");
  await reviewed(page);
  const opening = await shown(page, "#analysis-moves .move").first().getAttribute("title");
  assert.match(
    opening ?? "",
    /^1\. A5 \(wins \d+%\) loses about [\d.]+ points, and turns the result; \w\d looks best\.$/,
  );
});

test("a counted game has its result, size and rules on record before it is accepted", async (t) => {
  const page = await visit(t, "play");
  await passOut(page);
  await says(page, "Click a group");
  await page
    .getByText("Go 7 × 7 · Chinese rules · komi 7.5 · you are Black against Casual")
    .waitFor();
  assert.match((await library(page)).join(), /B\+13\.5 Go 7 × 7/);
  await press(page, "Play on");
  await says(page, "Your move");
  assert.match((await library(page)).join(), /^Game You – Casual Go 7 × 7[^,]*,[^,]*$/);
});

test("a game that is passed out on an open board is called unfinished", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[9]RU[Chinese];B[ee];W[];B[])");
  await says(page, "The game is unfinished");
});

test("New game takes a komi that was just typed, and no number that is invalid", async (t) => {
  const page = await visit(t, "play");
  await page.getByRole("radio", { name: "Go" }).check();
  await offers(page, 81);
  await cell(page, "e5").click();
  await reaches(page, 2);
  const komi = shown(page, ".picker [type=number]");
  await komi.fill("500");
  await press(page, "New game");
  await cell(page, "e5").and(page.locator("[data-owner]")).waitFor();
  await komi.fill("3.5");
  await press(page, "New game");
  await reaches(page, 0);
  await page.locator("#play-facts", { hasText: "komi 3.5" }).waitFor();
  assert.equal((await library(page)).length, 1);
});
