// Whatever is done in two tabs, a game stays in the library until it is removed.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { says, visitor } from "./harness.js";

const visit = await visitor(after);

const STEPS = 2000;
const ACTIONS =
  "play play play play play remove remove restore restore undo paste new view focus".split(" ");
const RELOAD_EVERY = 50;
const PASTES = ["f5d6", "f5f6e6", "d3c5", "c4e3f4", "e6f4"];

/** @typedef {{ key: string, lines: string[] }} Stored */

/**
 * Does one thing as a person would, and waits until the page has no more to ask the server.
 * @param {{ action: string, choice: number, text: string }} step
 * @returns {Promise<{ before: Stored[], after: Stored[] }>}
 */
async function act({ action, choice, text }) {
  const stored = () =>
    Object.keys(localStorage)
      .filter((key) => /^plywood\.v2\.(game|study)\./.test(key))
      .map((key) => {
        const { content } = JSON.parse(localStorage[key]);
        const lines = content.lines ?? [content.game.moves];
        return {
          key,
          lines: lines.map(
            (/** @type {string[]} */ line) => `${content.seed ?? "study"} ${line.join("")}`,
          ),
        };
      });
  /** @param {string} selector */
  const click = (selector) => {
    const all = document.querySelectorAll(selector);
    all[choice % all.length]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  };
  const before = stored();
  if (action === "play") click("section:not([hidden]) [data-legal]");
  if (action === "new") click("section:not([hidden]) :is(#play-new, #analysis-new)");
  if (action === "undo") click("section:not([hidden]) #play-undo");
  if (action === "view") location.hash = choice % 3 ? "play" : "analysis";
  if (action === "focus") dispatchEvent(new Event("focus"));
  if (action === "restore")
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  if (action === "remove") {
    click("#library");
    click("#list-rows li:nth-child(-n + 2) [title=Remove]");
    document.querySelector("dialog")?.close();
  }
  if (action === "paste") {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }
  for (let quiet = 0; quiet < 2; quiet = Reflect.get(window, "requests") ? 0 : quiet + 1) {
    await new Promise((resume) => setTimeout(resume, 2));
  }
  return { before, after: stored() };
}

/** Counts the requests that can change the library. Searches cannot, and are never answered. */
function countRequests() {
  const [send, page] = [fetch, Object.assign(window, { requests: 0 })];
  /** @type {<T>(work: Promise<T>) => Promise<T>} */
  const counted = (work) => {
    page.requests++;
    return work.finally(() => page.requests--);
  };
  page.fetch = async (url, request) => {
    if (/analysis|review/.test(String(url))) return new Promise(() => {});
    const response = await counted(send(url, request));
    const read = response.json.bind(response);
    return Object.assign(response, { json: () => counted(read()) });
  };
}

/**
 * What one tab stores takes a moment to reach another, though less than a person does.
 * @param {Page} from
 * @param {Page} to
 * @param {string} step
 */
async function change(from, to, step) {
  await from.evaluate((step) => localStorage.setItem("step", step), step);
  await to.waitForFunction((step) => localStorage.getItem("step") === step, step, { polling: 2 });
  return to;
}

test("no game is missing after thousands of random steps in two tabs", async (t) => {
  const first = await visit(t, "play", { viewport: { width: 320, height: 200 } });
  await first.context().addInitScript(countRequests);
  const tabs = [first, await first.context().newPage()];
  for (const tab of tabs)
    await tab.goto(first.url().replace("/#", "/?#")).then(() => says(tab, "move"));
  let state = 1;
  /** @param {number} count */
  const random = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  /** @type {Stored[]} */
  let known = [];
  let [tab, most] = [first, 0];
  for (let step = 1; step <= STEPS; step++) {
    if (random(6) === 0) tab = await change(tab, tabs[random(2)] ?? first, String(step));
    if (step % RELOAD_EVERY === 0) await tab.reload().then(() => says(tab, /./));
    const [action = "", text = ""] = [
      ACTIONS[random(ACTIONS.length)],
      PASTES[random(PASTES.length)],
    ];
    const { before, after } = await tab.evaluate(act, { action, choice: random(64), text });
    // A line may have grown, and it may be kept under another key.
    const lines = after.flatMap((it) => it.lines);
    const isKept = (/** @type {string} */ line) =>
      line.endsWith(" ") || lines.some((it) => it.startsWith(line));
    const missing = new Set(
      [...known, ...before].filter((it) => !it.lines.every(isKept)).map(({ key }) => key),
    );
    const shortened = after.filter(({ key }) => missing.has(key)).length;
    const allowed = action === "undo" ? shortened : Number(action === "remove") - shortened;
    assert(missing.size <= Math.min(1, allowed), `step ${step}, ${action}: ${[...missing]}`);
    [known, most] = [after, Math.max(most, after.length)];
  }
  assert(most >= 20, `the library never had more than ${most} games`);
});
