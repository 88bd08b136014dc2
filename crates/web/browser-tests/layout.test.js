/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { give, OTHELLO_GAME, press, reviewed, says, shown, turnTo, visitor } from "./harness.js";

const visit = await visitor(after);

/** @type {(page: Page, selector: string) => Promise<DOMRect>} */
const box = (page, selector) =>
  shown(page, selector)
    .first()
    .evaluate((it) => it.getBoundingClientRect().toJSON());

test("a phone shows the whole verdict, legible coordinates, and nothing too wide", async (t) => {
  const page = await visit(t, "analysis", { viewport: { width: 340, height: 700 } });
  await give(page, "paste", OTHELLO_GAME);
  await reviewed(page);
  await press(page, "Worst move");
  const verdict = page.locator("#review-note").filter({ hasText: "loses" });
  assert(await verdict.evaluate((it) => it.scrollWidth <= it.clientWidth));
  assert((await box(page, ".coordinates text")).height >= 11);
  for (const name of ["Analyse", "Play"]) {
    await turnTo(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  }
});

test("a phone on its side shows the whole board and its buttons", async (t) => {
  const page = await visit(t, "play", { viewport: { width: 844, height: 390 } });
  await says(page, "Your move");
  for (const part of [".board", ".actions"]) assert((await box(page, part)).bottom <= 390, part);
});
