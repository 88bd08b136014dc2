// Requests that fail, or take their time.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { cell, give, play, press, reaches, reviewed, says, shown, visitor } from "./harness.js";

const visit = await visitor(after);

/** @type {(page: Page, route: string, times?: number) => Promise<unknown>} */
const fail = (page, route, times) =>
  page.route(`**/api/v1/${route}`, (it) => it.abort(), { times });

test("a game and a review go on after a request has failed", async (t) => {
  const page = await visit(t, "play");
  await fail(page, "move", 1);
  await fail(page, "review", 1);
  await play(page, "f5");
  await reaches(page, 2);
  await press(page, "Analyse this game");
  await reviewed(page);
});

test("Copy copies nothing, and says so, until there is something", async (t) => {
  const page = await visit(t, "analysis");
  await play(page, "f5");
  await fail(page, "export");
  await press(page, "Copy");
  await page.locator("#copy-note").getByText("does not answer").waitFor();
  await page.locator("#copy-copy").dispatchEvent("click");
  assert.doesNotMatch(await page.locator("#copy-note").innerText(), /Copied/);
  await page.unrouteAll();
  await page.locator("#copy-copy:not([aria-disabled])").waitFor();
});

test("a game that fails to load leaves no other game's board", async (t) => {
  const page = await visit(t, "analysis");
  await play(page, "f5");
  await fail(page, "position");
  await give(page, "paste", "d3c5f6");
  await says(page, "does not answer");
  assert.equal(await shown(page, ":is([data-owner], .move)").count(), 0);
  await page.unrouteAll();
  await reaches(page, 3);
});

test("on a slow link, a move that is followed at once by Hint is still made", async (t) => {
  const page = await visit(t, "play");
  await says(page, "Your move");
  await page.route("**/api/v1/position", (route) => setTimeout(300).then(() => route.continue()));
  await cell(page, "f5").click();
  await page.keyboard.press("h");
  await reaches(page, 2);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("Trying again is said only while it is true", async (t) => {
  const page = await visit(t, "analysis");
  await says(page, "to move");
  await fail(page, "info", 1);
  await page.reload();
  await says(page, "to move");
  assert(await page.locator("#notice").isHidden());
  const json = { code: "failed", error: "it broke" };
  await page.route("**/api/v1/position", (route) => route.fulfill({ status: 500, json }));
  await cell(page, "f5").click();
  await says(page, /^It broke\.$/);
});
