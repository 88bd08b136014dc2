// A record of Go is shown whole, under its own rules.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  cell,
  copied,
  give,
  press,
  reaches,
  reviewed,
  says,
  shown,
  turnTo,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

const CAPTURE = "(;SZ[5]RU[Japanese]KM[6.5];B[ab];W[aa];B[ba]";

for (const [name, rest, steps] of /** @type {const} */ ([
  ["a side moves twice", ";B[cc];W[dd])", 6],
  ["stones are set up on the way", ";AB[cc]AW[ee];W[dd])", 5],
  ["stones are taken off at the end", ";W[ac];B[];W[];AE[ac]PL[B])", 7],
])) {
  test(`a game in which ${name} keeps its moves and prisoners`, async (t) => {
    const page = await visit(t, "analysis");
    await give(page, "paste", CAPTURE + rest);
    await reaches(page, steps);
    await shown(page, ".seat").filter({ hasText: "1 prisoner" }).waitFor();
    await reviewed(page);
    const text = (await copied(page, "sgf")).replace(/\s/g, "");
    assert(text.endsWith(`;B[ab];W[aa];B[ba]${rest}`), text);
    await press(page, "Start");
    await reaches(page, 0);
  });
}

test("other rules keep a record's komi, and opening it again brings its own back", async (t) => {
  const page = await visit(t, "analysis");
  const [rules, komi] = [
    shown(page, ".picker select").last(),
    shown(page, ".picker [type=number]"),
  ];
  await give(page, "paste", `${CAPTURE};W[];B[])`);
  await says(page, "Black wins by 17.5");
  await rules.selectOption("Chinese");
  await says(page, "Black wins by 18.5");
  assert.equal(await komi.inputValue(), "6.5");
  await give(page, "paste", `${CAPTURE};W[];B[])`);
  await says(page, "Black wins by 17.5");
  assert.equal(await rules.inputValue(), "japanese");
});

test("rules that forbid a move of the record are refused, and the board stays", async (t) => {
  const page = await visit(t, "analysis");
  await give(page, "paste", "(;SZ[2]RU[Japanese];B[aa];W[bb];B[ba];W[ab];B[aa];W[ba];B[aa])");
  await reaches(page, 7);
  await shown(page, ".picker select").last().selectOption("Chinese");
  await page.getByText("So the rules stay as they were").waitFor();
  await page.reload();
  await reaches(page, 7);
});

test("a set-up in progress outlasts a reload and a paste", async (t) => {
  const page = await visit(t, "analysis");
  await turnTo(page, "Go");
  await cell(page, "j9").waitFor();
  await press(page, "Set up");
  await cell(page, "c3").click();
  const stone = cell(page, "c3").and(page.locator("[data-owner=black]"));
  await page.reload();
  await stone.waitFor();
  await give(page, "paste", "f5d6");
  await reaches(page, 2);
  await press(page, "Restore");
  await stone.waitFor();
  await press(page, "Done");
  await says(page, "Black to move");
  await page.reload();
  await says(page, "Black to move");
});
