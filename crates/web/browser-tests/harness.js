// Starts `ply-web` and a headless Chromium that can reach nothing else.
// PLYWOOD_BIN names the folder of the binaries, and CHROMIUM the browser.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BIN = process.env.PLYWOOD_BIN ?? fileURLToPath(import.meta.resolve("../../../target/debug"));

/** A whole game between two weak players, with a pass near its end. */
export const OTHELLO_GAME =
  "f5d6c4g5c6c3h5b4c7f4d3e3f2f3g4c5d2e2e1e6f6g6h6d7b6g3h4b5a4b3a3f7a5c8f8c2b1a6e7a2d8h2h3h7b8c1d1e8b7g1b2a1f1g7h1g2h8g8a8a7";

/**
 * Starts one of the binaries.
 * @param {string} name
 * @param {string[]} words
 */
export function start(name, words) {
  return spawn(resolve(BIN, name), words, { stdio: ["ignore", "pipe", "inherit"] });
}

/** @param {string[]} flags */
export async function serve(...flags) {
  const server = start("ply-web", ["--port", "0", ...flags]);
  const [url] = await once(createInterface(server.stdout), "line");
  return { url: String(url), stop: () => server.kill() };
}

export function launch() {
  const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath?.find(existsSync);
  assert(executablePath, "chromium is not on PATH, and CHROMIUM is not set");
  const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({ executablePath, args: ["--disable-gpu", onlyLoopback] });
}

/**
 * A browser for the tests of one file, each of which gets a server and a tab of its own.
 * @param {(cleanUp: () => Promise<void>) => void} after
 */
export async function visitor(after) {
  const browser = await launch();
  after(() => browser.close());
  /**
   * @param {TestContext} test
   * @param {string} view
   * @param {{ flags?: string[] } & BrowserContextOptions} options
   */
  return async (test, view, { flags = [], ...options } = {}) => {
    const { url, stop } = await serve("--threads", "1", ...flags);
    const page = await (
      await browser.newContext({ reducedMotion: "reduce", ...options })
    ).newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
      await page.context().close();
      stop();
      assert.deepEqual(errors, []);
    });
    await page.goto(`${url}/#${view}`);
    return page;
  };
}

/** @param {{ after(cleanUp: () => void): void }} test */
export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "plywood-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** @type {(page: Page, selector: string) => import("playwright-core").Locator} */
export const shown = (page, selector) => page.locator(`section:not([hidden]) ${selector}`);

/** @type {(page: Page, move: string) => import("playwright-core").Locator} */
export const cell = (page, move) => shown(page, `[data-move="${move}"]`);

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const says = (page, text) => shown(page, ".caption").filter({ hasText: text }).waitFor();

/** @type {(page: Page, moves: number) => Promise<void>} */
export const reaches = (page, moves) => shown(page, `.stage[data-moves="${moves}"]`).waitFor();

/** @type {(page: Page, moves: number) => Promise<unknown>} Waits for so many legal moves. */
export const offers = (page, moves) =>
  page.waitForFunction(
    (moves) => document.querySelectorAll("[data-legal]").length === moves,
    moves,
  );

/** @type {(page: Page) => Promise<void>} Waits until every move is judged. */
export const reviewed = (page) => page.locator("#review-graph:not([aria-busy]) .lead").waitFor();

/** @type {(page: Page, name: string) => Promise<void>} Goes to a view, or chooses a game. */
export async function turnTo(page, name) {
  const isView = ["Play", "Analyse", "Match"].includes(name);
  await page.getByRole(isView ? "link" : "radio", { name, exact: true }).click();
  if (isView) await page.locator("[aria-current=page]", { hasText: name }).waitFor();
}

/**
 * Has the opponent answer each position of one game with that game's next move.
 * @param {Page} page
 * @param {(string | null)[]} moves A null resigns.
 */
export const script = (page, moves) =>
  page.route("**/api/v1/move", (route) => {
    return route.fulfill({
      json: { move: moves[route.request().postDataJSON().game.moves.length] },
    });
  });

/**
 * Makes moves in the view that is shown, each when it is allowed.
 * @param {Page} page
 * @param {string} moves
 */
export async function play(page, moves) {
  for (const move of moves.split(" ")) {
    const before = await shown(page, ".stage[data-moves]").getAttribute("data-moves");
    await cell(page, move).and(page.locator("[data-legal]")).click();
    await shown(page, `.stage[data-moves]:not([data-moves="${before}"])`).waitFor();
  }
}

/**
 * What Copy gives.
 * @param {Page} page
 * @param {string} format
 */
export async function copied(page, format) {
  await press(page, "Copy");
  await page.getByLabel("Format").selectOption(format);
  await page.waitForFunction(() => document.querySelector("#copy-text:not(:placeholder-shown)"));
  const text = await page.getByLabel("The game as text").inputValue();
  await press(page, "Close");
  return text;
}

/**
 * The rows of the library.
 * @param {Page} page
 */
export async function library(page) {
  await press(page, "Library");
  const rows = await page.locator("#list-rows .listed").allInnerTexts();
  await press(page, "Close");
  return rows.map((row) => row.replace(/\s+/g, " "));
}

/** @type {(page: Page, text: string | RegExp) => Promise<void>} Opens a game of the list that is shown. */
export const pick = (page, text) => page.locator(".listed").filter({ hasText: text }).click();

/**
 * Pastes text, or drops it as a file.
 * @param {Page} page
 * @param {"paste" | "drop"} way
 * @param {string} text
 */
export async function give(page, way, text) {
  await shown(page, ".board [role=gridcell]").first().waitFor();
  await page.evaluate(
    ({ way, text }) => {
      const data = new DataTransfer();
      if (way === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "game"));
      const pasting = new ClipboardEvent(way, { clipboardData: data });
      document.dispatchEvent(
        way === "paste" ? pasting : new DragEvent(way, { dataTransfer: data }),
      );
    },
    { way, text },
  );
}
