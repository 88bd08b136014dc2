import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  cell,
  copied,
  give,
  OTHELLO_GAME,
  pick,
  play,
  press,
  reaches,
  reviewed,
  says,
  shown,
  turnTo,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

test("a pasted game gets its graph, and side lines leave it whole", async (t) => {
  const page = await visit(t, "analysis");
  await page.getByLabel("Depth of the review").selectOption("Quick");
  await give(page, "paste", OTHELLO_GAME.toUpperCase());
  await says(page, /wins by \d+ discs/);
  await reviewed(page);
  const points = (await page.locator("#review-graph .lead").getAttribute("d"))?.split("L");
  assert.equal(points?.length, (await shown(page, ".move").count()) + 1);
  assert((await page.locator("#review-graph .loss").count()) > 10);
  assert.match(await page.locator("#review-totals").innerText(), /Black lost [1-9]\d* discs/);

  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await reaches(page, 1);
  await shown(page, "[data-legal]:not(:has(.suggested))").first().click();
  await shown(page, ".side-line [aria-current]").waitFor();
  await page.reload();
  await reaches(page, 2);
  await page.keyboard.press("Escape");
  await reaches(page, 1);
  assert.equal(await copied(page, "transcript"), OTHELLO_GAME);
});

test("every legal move has a value, and exact ones are marked apart", async (t) => {
  const page = await visit(t, "analysis");
  await shown(page, ".value.estimate").nth(3).waitFor();
  assert.match((await cell(page, "f5").getAttribute("aria-label")) ?? "", /legal, about /);

  await give(page, "paste", "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X");
  await page.getByText("Solved exactly").waitFor();
  const legal = await shown(page, "[data-legal]").count();
  assert.equal(await shown(page, ".value.exact").count(), legal);
  assert.equal(await cell(page, "g7").locator(".best").textContent(), "+32");
  assert.equal(await cell(page, "b2").locator(".value").textContent(), "+28");

  await shown(page, ".candidate").first().click();
  await reaches(page, 1);
  await page.keyboard.press("End");
  await says(page, "Black wins by 32 discs");
});

test("a dropped file keeps its good games, and names its bad ones", async (t) => {
  const page = await visit(t, "play");
  const game = (/** @type {string} */ moves) =>
    `[Black "<i>Ann</i>"]\n[White "Bo"]\n\n${moves}\n\n`;
  await give(page, "drop", game("1. F5 D6") + game("1. F5 A1") + game("1. E6 F4 2. C3"));
  await reaches(page, 2);
  assert.deepEqual(await shown(page, ".seat .name").allTextContents(), ["<i>Ann</i>", "Bo"]);
  assert.match((await page.locator("#open-warnings").textContent()) ?? "", /Game 2.*a1 is illegal/);
  await press(page, "Later game of the file");
  await reaches(page, 3);

  await give(page, "paste", "hello");
  await page.getByRole("alert").filter({ hasText: "no game or position" }).waitFor();
  await press(page, "Cancel");
  assert.match(await copied(page, "ggf"), /PB\[<i>Ann<\/i>\].*B\[C3\]/i);
});

test("Go has win rates and visits, and a refused move names its rule", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[5];B[ea];W[ae];B[eb];W[bd];B[da];W[ce])");
  await reaches(page, 6);
  await shown(page, ".value.best").waitFor();
  assert.match((await shown(page, ".value.best").textContent()) ?? "", /^\d+%[\d.]+[KM]?$/);
  await cell(page, "a1").click();
  await says(page, "the point is occupied");
  await cell(page, "b1").click();
  await says(page, "suicide");
});

test("Tic-Tac-Toe has the exact value of each cell", async (t) => {
  const page = await visit(t, "analysis");
  await page.getByRole("radio", { name: "Tic-Tac-Toe" }).check();
  await cell(page, "0").click();
  await reaches(page, 1);
  await shown(page, ".value.losing").nth(6).waitFor();
  assert.equal(await cell(page, "4").getAttribute("aria-label"), "4, empty, legal, exactly Draw");
});

test("moving on, and closing the tab, stop the search", async (t) => {
  const page = await visit(t, "analysis");
  const info = new URL("/api/v1/info", page.url());
  /** Gives up long before a search would stop by itself. @param {number} count */
  const settlesAt = async (count) => {
    for (let tries = 0; (await (await fetch(info)).json()).running_searches !== count; tries++) {
      assert(tries < 400, `the searches never came to ${count}`);
      await setTimeout(50);
    }
  };
  await settlesAt(1);
  await cell(page, "f5").click();
  await reaches(page, 1);
  await page.locator("#review-graph:not([aria-busy])").waitFor();
  await settlesAt(1);
  await page.getByRole("link", { name: "Play" }).click();
  await settlesAt(0);
  await page.goBack();
  await settlesAt(1);
  await page.close();
  await settlesAt(0);
});

test("a recorded result is shown beside the count, and copied with its date and event", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;GM[Othello]PC[Club]DT[2024]PB[A]PW[B]RE[-64:r]B[f5]W[d6]B[c3];)");
  await says(page, "On record: White wins by resignation.");
  assert.match(await copied(page, "ggf"), /PC\[Club\]DT\[2024\].*RE\[-64[.0]*:r\]/);
  await give(page, "paste", "(;SZ[5]KM[0.5]RE[B+T];B[aa];W[cc];B[];W[])");
  await says(page, "On record: Black wins on time. On the board: White wins by");
  assert.match(await copied(page, "sgf"), /RE\[B\+T\]/);
});

test("a game of Go with four passes is shown whole", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[5]KM[0.5]RE[W+24.5];B[];W[cc];B[];W[];B[];W[])");
  await reaches(page, 6);
  await says(page, "White wins by 25.5");
  assert.match(await copied(page, "sgf"), /W\[cc\](\s*;[BW]\[\]){4}/);
});

test("moves that are tried at the end of a game are a side line", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "f5d6");
  await reaches(page, 2);
  await play(page, "c3 d3");
  await page.reload();
  await reaches(page, 4);
  assert.equal(await shown(page, ".side-line .move").count(), 2);
  await page.keyboard.press("Escape");
  await reaches(page, 2);
  assert.equal(await copied(page, "transcript"), "f5d6");
});

test("passes have no number in Othello, and empty squares go to the winner", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "d3c3b3b2f5a3a1c1e3");
  await reaches(page, 10);
  assert.deepEqual((await shown(page, ".move small").allTextContents()).slice(-3), ["8", "", "9"]);
  await give(page, "paste", "e6f4e3f6g5d6e7f5c5");
  await says(page, "Black wins by 64 discs. The 51 empty squares go to the winner.");
});

test("the review solves from 20 empties, hedges before, and finds the worst move", async (t) => {
  const page = await visit(t, "analysis");
  await page.getByLabel("Depth of the review").selectOption("Quick");
  await give(page, "paste", OTHELLO_GAME);
  await reviewed(page);
  const titles = await shown(page, ".move").evaluateAll((all) =>
    all.map((it) => it.getAttribute("title") ?? ""),
  );
  const titleOf = (/** @type {number} */ move) => titles.find((it) => it.startsWith(`${move}. `));
  assert.match(titleOf(40) ?? "", /looks/);
  assert.match(titleOf(41) ?? "", / is /);
  const losses = titles.map((it) => Number(/loses (?:about )?([\d.]+)/.exec(it)?.[1] ?? 0));
  await press(page, "Worst move");
  await reaches(page, losses.indexOf(Math.max(...losses)) + 1);
});

test("a position is set up by placing pieces, and an impossible one names its fault", async (t) => {
  const page = await visit(t, "analysis");
  await reaches(page, 0);
  await press(page, "Set up");
  for (const name of ["Clear the board", "Restore"]) await press(page, name);
  assert.equal(await shown(page, "[data-owner]").count(), 4);
  await press(page, "Clear the board");
  await cell(page, "b1").click();
  await page.getByLabel("Place White").check();
  for (const move of ["a1", "h8", "h8"]) await cell(page, move).click();
  await page.getByLabel("White to move").check();
  await press(page, "Done");
  await says(page, "White to move.");
  assert.equal(await copied(page, "position"), `OX${"-".repeat(62)} O`);
  await press(page, "Play from here");
  await says(page, "Your move");
  await play(page, "c1");
  await says(page, "You win by 64 discs");

  await turnTo(page, "Analyse");
  await turnTo(page, "Go");
  await cell(page, "j9").waitFor();
  await press(page, "Set up");
  await cell(page, "a1").click();
  await page.getByLabel("Place Black").check();
  for (const move of ["a2", "b1"]) await cell(page, move).click();
  await press(page, "Done");
  await says(page, "a1 has none");
});

test("a WTHOR file gets its names from the list beside it, and can be searched", async (t) => {
  const page = await visit(t, "analysis");
  /** @type {(games: number, names: number, body: number[]) => Buffer} */
  const wthor = (games, names, body) =>
    Buffer.from([20, 1, 1, 1, games, 0, 0, 0, names, 0, 191, 7, 8, 0, 0, 0, ...body]);
  /** @type {(length: number, bytes: Iterable<number>) => number[]} */
  const padded = (length, bytes) => [...bytes, ...Array(length).fill(0)].slice(0, length);
  const games = [
    [0, 0, 0, 0, 1, 0, 40, 0, 56],
    [0, 0, 2, 0, 0, 0, 20, 0, 56, 64],
  ];
  const names = ["Ann", "Bo", "Zoé"].flatMap((name) => padded(20, Buffer.from(name, "latin1")));
  await page.locator("#open-file").setInputFiles([
    { name: "WTH.JOU", mimeType: "", buffer: wthor(0, 3, names) },
    {
      name: "WTH_1983.wtb",
      mimeType: "",
      buffer: wthor(
        2,
        0,
        games.flatMap((it) => padded(68, it)),
      ),
    },
  ]);
  await press(page, "Game 1 of 2 · WTH_1983.wtb");
  await page.getByLabel("Search").fill("zoe 1983");
  assert.equal(await page.locator(".listed").count(), 1);
  await pick(page, /Zoé – Ann\s*W\+24\s*1983/);
  await reaches(page, 2);
});

test("a menu gives the arrow keys back", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[7];B[aa];W[cc])");
  await reaches(page, 2);
  const board = shown(page, ".picker select").first();
  await board.focus();
  await page.keyboard.press("ArrowLeft");
  await reaches(page, 1);
  assert.equal(await board.inputValue(), "7");
});
