import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  cell,
  library,
  OTHELLO_GAME,
  pick,
  play,
  press,
  reaches,
  says,
  script,
  shown,
  temporaryFolder,
  turnTo,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

const ARCHIVE = `black,white,year,moves
Ann,Bo,2001,${OTHELLO_GAME}
Bo,Cy,2002,c4e3f6
Cy,Ann,2003,f5f6
`;

/** @param {import("node:test").TestContext} t */
function archiveFile(t) {
  const path = join(temporaryFolder(t), "club.csv");
  writeFileSync(path, ARCHIVE);
  return path;
}

test("the explorer has the book and the names, and an archive once one is opened", async (t) => {
  const page = await visit(t, "analysis");
  const row = (/** @type {RegExp} */ text) =>
    page.locator("#explorer-moves:not([aria-busy]) button").filter({ hasText: text });
  await turnTo(page, "Openings");
  await play(page, "f5");
  await row(/^f4−\d\.\dParallel$/).waitFor();
  await page.locator("#explorer-files").setInputFiles(archiveFile(t));
  await page.getByRole("button", { name: "3 games" }).waitFor();
  await page.reload();
  await row(/^d6.?\d\.\d2\d+%Perpendicular$/).click();
  await reaches(page, 2);
  await page.getByRole("searchbox", { name: "Player" }).fill("cy");
  await press(page, "1 game");
  await pick(page, "Bo – Cy");
  await shown(page, ".seat").getByText("Bo").waitFor();
  assert.deepEqual(
    await shown(page, "[role=gridcell]:has(.suggested)").getAttribute("data-move"),
    "c3",
  );
});

test("practice starts from a balanced opening, or from an archive's endgame", async (t) => {
  const page = await visit(t, "play", { flags: ["--archive", archiveFile(t)] });
  await page.getByLabel("Start from").selectOption("opening");
  await reaches(page, 8);
  await page.getByLabel("Start from").selectOption("endgame");
  await page.getByLabel("Empty squares").fill("12");
  await press(page, "New game");
  await says(page, /From Ann – Bo, 2001\. The best moves .* Your move/);
  assert.equal(await shown(page, "[data-owner]").count(), 52);
  await press(page, "Hint");
  await shown(page, "[role=gridcell]:has(.suggested)").click();
  await says(page, /is (best|as good as \w\d)\. .*Your move/);
});

test("practice finds a mistake in one's own game", async (t) => {
  const page = await visit(t, "play");
  await page.getByLabel("Start from").selectOption("mistake");
  await page.getByText("Your games have no mistake").waitFor();

  const moves = OTHELLO_GAME.match(/../g)?.slice(0, 52) ?? [];
  await script(page, [...moves, "", null]);
  await play(page, "f5");
  for (const [index, move] of moves.entries()) {
    if (index === 0 || index % 2 === 1) continue;
    await reaches(page, index);
    await cell(page, move).and(page.locator("[data-legal]")).click();
  }
  await page.getByLabel("Empty squares").fill("20");
  await press(page, "New game");
  await says(page, "The best moves");
  assert((await shown(page, "[data-owner]").count()) >= 44);
});

test("practice keeps its marks, and compares the result with its target", async (t) => {
  const page = await visit(t, "play", { flags: ["--archive", archiveFile(t)] });
  await page.getByLabel("Start from").selectOption("endgame");
  await says(page, "The best moves");
  while (
    !/wins?\b.* by \d+ discs\. (?!Your)|drawn/.test(await shown(page, ".caption").innerText())
  ) {
    const moves = Number(await shown(page, ".stage").getAttribute("data-moves"));
    await shown(page, "[data-legal]").last().click();
    await shown(page, `.stage:not([data-moves="${moves}"])`).waitFor();
    await says(page, /Your move|short|best there was/);
  }
  await page.reload();
  await says(page, /The best moves .*, so you are \d+ short: \w\d lost \d+/);
  assert((await shown(page, ".move[title*=loses]").count()) > 0);
  assert.match((await library(page)).join(), /^Practice/);
});
