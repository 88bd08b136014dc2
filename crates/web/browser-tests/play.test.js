/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  cell,
  offers,
  play,
  press,
  reaches,
  says,
  script,
  shown,
  turnTo,
  visitor,
} from "./harness.js";

const visit = await visitor(after);

/**
 * Plays until the game is over, and gives all that the page said on the way.
 * @param {Page} page
 * @param {() => Promise<void>} move
 */
async function playOut(page, move) {
  const said = [];
  for (let least = 0; ; ) {
    const turn = await page.waitForFunction((least) => {
      const stage = document.getElementById("play-stage");
      const [moves, caption] = [Number(stage?.dataset.moves), stage?.querySelector(".caption")];
      const isOver = caption?.matches("[data-tone=result]");
      const text = caption?.textContent ?? "";
      return moves >= least && (isOver || text.endsWith("Your move.")) && { moves, text, isOver };
    }, least);
    const { moves, text, isOver } = (await turn.jsonValue()) || assert.fail();
    said.push(text);
    if (isOver) return said;
    least = moves + 1;
    await move();
  }
}

/** @type {(page: Page) => Promise<void>} */
const playFirstLegal = (page) => shown(page, "[data-legal]").first().click({ force: true });

test("a whole game of Othello", async (t) => {
  const page = await visit(t, "play");
  await page.getByLabel("Opponent").selectOption("Casual");
  const said = await playOut(page, () => playFirstLegal(page));
  const [black = 0, white = 0] = (await shown(page, ".seat strong").allTextContents()).map(Number);
  assert.equal(await shown(page, "[data-owner=black]").count(), black);
  const result = black === white ? /draw/i : RegExp(`by ${64 - 2 * Math.min(black, white)} discs`);
  assert.match(said.at(-1) ?? "", result);

  await press(page, "Analyse this game");
  await shown(page, "#review-graph .lead").waitFor();
});

test("a forced pass is made and explained", async (t) => {
  const page = await visit(t, "play");
  const replies = ["c3", "b2", "a3", "c1", "e3"];
  await page.route("**/api/v1/move", (route) => route.fulfill({ json: { move: replies.shift() } }));
  for (const [index, move] of ["d3", "b3", "f5", "a1"].entries()) {
    await reaches(page, 2 * index);
    await says(page, "Your move");
    await cell(page, move).click();
  }
  await says(page, "had no legal move and passed");
  await reaches(page, 10);
});

test("Go begins with the server's rules, and a game keeps those that it began with", async (t) => {
  const page = await visit(t, "play");
  const komi = shown(page, ".picker input[type=number]");
  const board = shown(page, ".picker select").first();
  await turnTo(page, "Go");
  assert.deepEqual([await board.inputValue(), await komi.inputValue()], ["9", "7.5"]);
  await script(page, ["", "pass"]);
  await cell(page, "j9").waitFor();
  await play(page, "e5");
  await says(page, "Your move");
  await press(page, "Pass");
  await press(page, "Accept");
  await says(page, /^You win by 73.5 points. The game is unfinished: .* more\.$/);
  await komi.fill("0.3");
  await page.getByText("in steps of 0.5").waitFor();
  await komi.fill("81");
  await komi.blur();
  await board.selectOption("5");
  await page.getByText("That is for the next game").waitFor();
  await page.reload();
  await says(page, /^You win by 73.5 points. The game is unfinished: .* more\.$/);
  await press(page, "New game");
  await offers(page, 25);
  assert.equal(await komi.inputValue(), "81");
});

test("another side or opponent changes no result", async (t) => {
  const page = await visit(t, "play");
  await script(page, ["", null]);
  await play(page, "f5");
  await says(page, "Casual resigns. You win.");
  await page.getByLabel("Opponent").selectOption("Expert");
  await page.getByLabel("You play").selectOption("White");
  await page.reload();
  await says(page, "Casual resigns. You win.");
  await press(page, "Analyse this game");
  await says(page, "On record: Black wins by resignation.");
});

test("a whole game of Go", async (t) => {
  const page = await visit(t, "play");
  await page.getByRole("radio", { name: "Go" }).check();
  await shown(page, ".picker select").first().selectOption("5");
  await shown(page, ".picker select").last().selectOption("Tromp-Taylor");
  await page.getByLabel("Opponent").selectOption("Beginner");
  await offers(page, 25);
  let stones = 0;
  const said = await playOut(page, () =>
    stones++ < 4 ? playFirstLegal(page) : press(page, "Pass"),
  );
  assert.match(said.at(-1) ?? "", /^Beginner wins by \d+\.5 points\./);
  assert.equal(await shown(page, ".seat strong:not(:empty)").count(), 2);
});

test("a whole game of Tic-Tac-Toe, by keyboard alone", async (t) => {
  const page = await visit(t, "play");
  await page.getByRole("radio", { name: "Tic-Tac-Toe" }).check();
  await page.getByLabel("Opponent").selectOption("Perfect");
  await page.locator("#theme").focus();
  await page.keyboard.press("Tab");
  const said = await playOut(page, async () => {
    const move = Number(await shown(page, "[data-legal]").first().getAttribute("data-move"));
    const keys = ["Up", "Up", "Left", "Left"];
    keys.push(...Array(Math.floor(move / 3)).fill("Down"), ...Array(move % 3).fill("Right"));
    for (const key of keys) await page.keyboard.press(`Arrow${key}`);
    await page.keyboard.press("Enter");
  });
  assert.equal(said.at(-1), "Perfect wins.");
  assert.equal(await shown(page, ".scoring.white").count(), 3);
  assert.equal(await cell(page, "0").getAttribute("aria-label"), "0, X");
});

test("a hint, a refusal, an undo and a reload", async (t) => {
  const page = await visit(t, "play");
  await says(page, "Your move");
  await cell(page, "a1").click();
  await says(page, "a1 is illegal; Black can play d3, c4, f5, e6");
  await press(page, "Hint");
  await says(page, /Try (d3|c4|f5|e6)/);
  await shown(page, "[role=gridcell]:has(.suggested)").click();
  await reaches(page, 2);
  await page.reload();
  await reaches(page, 2);
  assert.equal(await shown(page, ".last").count(), 1);
  await page.keyboard.press("u");
  await reaches(page, 0);
});

test("only built-in players are offered, and markup in a name is text", async (t) => {
  const page = await visit(t, "play");
  await page.getByLabel("You play").selectOption("White");
  await says(page, "Your move");
  await page.getByText("Any other built-in player").click();
  const field = page.getByLabel("Its specification");
  await field.fill("random:name=<b>bold</b>");
  await field.press("Enter");
  await shown(page, ".seat").filter({ hasText: "<b>bold</b>" }).waitFor();

  await field.fill("gtp:cmd=true");
  await field.press("Enter");
  await page.getByText("other programs cannot be run from here").waitFor();
  await playFirstLegal(page);
  await reaches(page, 3);
});
