// Nothing that the person has made is lost without being asked for, or beyond restoring.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  cell,
  give,
  library,
  pick,
  play,
  press,
  reaches,
  says,
  shown,
  turnTo,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

test("another board, New, a paste and Analyse this game each leave the work before", async (t) => {
  const page = await visit(t, "analysis");
  await turnTo(page, "Go");
  await play(page, "e5");
  await shown(page, ".picker select").first().selectOption("5");
  await reaches(page, 0);
  await play(page, "a1 a2");
  await press(page, "New");
  await reaches(page, 0);
  await play(page, "a1 a2 a3");
  await give(page, "paste", "(;SZ[5];B[aa];W[bb];B[cc];W[dd])");
  await reaches(page, 4);
  await turnTo(page, "Play");
  await play(page, "f5");
  await reaches(page, 2);
  await press(page, "Analyse this game");
  await turnTo(page, "Play");
  await press(page, "New game");
  await reaches(page, 0);

  await page.reload();
  const kept = (await library(page)).map((row) =>
    /^(\w+).* (Othello|Go)[ \d×]* · (\d) move/.exec(row)?.slice(1).join(" "),
  );
  const studies = ["Study Othello 2", "Game Othello 2", "Study Go 4", "Study Go 3", "Study Go 2"];
  assert.deepEqual(kept, [...studies, "Study Go 1"]);
  await press(page, "Library");
  await pick(page, "Go 9 × 9 · 1 move");
  await cell(page, "e5").and(page.locator("[data-owner=black]")).waitFor();
});

test("a file's menu outlasts a reload, and each game keeps its side lines", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "drop", "f5d6c3\nf5f6\n");
  await reaches(page, 3);
  await play(page, "d3");
  await press(page, "Later game of the file");
  await reaches(page, 2);
  await page.reload();
  await press(page, "Earlier game of the file");
  await reaches(page, 3);
  assert.match(await shown(page, ".side-line").innerText(), /d3/);
});

test("Delete stops at the main line, and what it took can be restored", async (t) => {
  const page = await visit(t, "analysis");
  await play(page, "f5 d6 c3");
  await press(page, "Back");
  await play(page, "c5 f4");
  for (const moves of [3, 2, 2]) {
    await page.locator("#analysis-delete").dispatchEvent("click");
    await reaches(page, moves);
  }
  assert.equal(await shown(page, ".move").count(), 3);
  await press(page, "Restore");
  await reaches(page, 3);
  await page.keyboard.press("Control+z");
  await reaches(page, 4);
  assert.equal(await shown(page, ".side-line .move").count(), 2);
});

test("a move taken back and a game removed can be restored", async (t) => {
  const page = await visit(t, "play");
  await play(page, "f5");
  await reaches(page, 2);
  await press(page, "Undo");
  await reaches(page, 0);
  await press(page, "Restore");
  await reaches(page, 2);

  await press(page, "Library");
  await press(page, "Remove You – Casual");
  await page.getByText("0 games").waitFor();
  await press(page, "Restore");
  await pick(page, "2 moves");
  await reaches(page, 2);
});

test("an older tab never saves over a newer game", async (t) => {
  const older = await visit(t, "play");
  await play(older, "f5");
  await says(older, /played.*Your move/);
  await turnTo(older, "Analyse");
  const newer = await older.context().newPage();
  await newer.goto(older.url().replace("analysis", "play"));
  await shown(newer, "[data-legal]").first().click();
  await reaches(newer, 4);
  await turnTo(older, "Play");
  await reaches(older, 4);

  // Now each goes its own way, and both are kept.
  await shown(newer, "[data-legal]").first().click();
  await reaches(newer, 6);
  await shown(older, "[data-legal]").last().dispatchEvent("click");
  await reaches(older, 6);
  assert.equal((await library(newer)).filter((row) => row.includes("6 moves")).length, 2);
});

for (const version of [1, 2]) {
  test(`what version ${version} stored opens whole`, async (t) => {
    const fixture = new URL(`../../../tests/fixtures/page/format-${version}.json`, import.meta.url);
    const page = await visit(t, "play");
    await says(page, "Your move");
    await page.evaluate(
      (stored) => {
        for (const store of [localStorage, sessionStorage]) store.clear();
        Object.assign(localStorage, stored);
      },
      JSON.parse(readFileSync(fixture, "utf8")),
    );
    for (const _ of ["once", "twice"]) {
      await page.reload();
      await says(page, "Your move");
      await reaches(page, 3);
      assert.equal((await library(page)).length, 3);
    }
    assert.deepEqual(await shown(page, ".seat .name").allTextContents(), ["Club", "You"]);
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    await turnTo(page, "Go");
    await says(page, "Casual resigns. You win.");
    await turnTo(page, "Analyse");
    await reaches(page, 3);
    assert.deepEqual(await shown(page, ".seat .name").allTextContents(), ["Ann", "Bo"]);
    assert.match(await shown(page, ".side-line [aria-current]").innerText(), /c5/);
    assert.equal(await shown(page, ".move").count(), 5);
  });
}

test("Go that was stored with no rule set keeps the rules that it was played under", async (t) => {
  const page = await visit(t, "play");
  await says(page, "Your move");
  const game = { name: "go", rules: { size: "9x9" }, moves: ["e5"] };
  const content = { game, you: "black", player: "random", seed: 1, date: "2026-12-29" };
  const item = JSON.stringify({ id: "old", changed: 1, content });
  await page.evaluate((text) => localStorage.setItem("plywood.v2.game.old", text), item);
  await page.reload();
  await says(page, "Your move");
  const stored = JSON.parse(await page.evaluate(() => localStorage["plywood.v2.game.old"]));
  const expected = { size: "9x9", rules: "tromp-taylor", suicide: "forbidden" };
  assert.deepEqual(stored.content.game.rules, expected);
});

test("a removed game comes back to a blank board, and never over the game that followed it", async (t) => {
  const page = await visit(t, "play");
  const removeIt = async () => {
    await press(page, "Library");
    await press(page, "Remove You – Casual");
    await press(page, "Close");
    await reaches(page, 0);
  };
  await play(page, "f5");
  await reaches(page, 2);
  await removeIt();
  await press(page, "Restore");
  await reaches(page, 2);
  await removeIt();
  await play(page, "d3");
  await reaches(page, 2);
  await page.keyboard.press("Control+z");
  assert.equal((await library(page)).length, 2);
  await cell(page, "d3").and(page.locator("[data-owner]")).waitFor();
});

test("the page says when a taken port has given it another library", async (t) => {
  const page = await visit(t, "play");
  await page.route("**/api/v1/info", async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), busy_port: 7590 } });
  });
  await page.reload();
  assert.equal(
    await page.getByRole("link", { name: "the usual address" }).getAttribute("href"),
    "//127.0.0.1:7590",
  );
});
