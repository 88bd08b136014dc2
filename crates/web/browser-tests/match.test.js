import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { press, reaches, says, shown, start, temporaryFolder, visitor } from "./harness.js";

const visit = await visitor(after);

/**
 * Plays a match, and gives its folder.
 * @param {import("node:test").TestContext} t
 * @param {string[]} words
 */
async function played(t, ...words) {
  const folder = temporaryFolder(t);
  const [status] = await once(start("ply-match", ["run", ...words, "--out", folder]), "exit");
  assert.equal(status, 0);
  return folder;
}

/** @param {string} folder */
function loggedGames(folder) {
  const lines = readFileSync(join(folder, "games.jsonl"), "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

test("the standings follow a running match, and any game can be replayed", async (t) => {
  const name = "<img src=x>";
  const folder = await played(t, "othello", `random:name=${name}`, "random", "--games", "24");
  const log = join(folder, "games.jsonl");
  const lines = readFileSync(log, "utf8").split(/(?<=\n)/);
  writeFileSync(log, "");
  const page = await visit(t, "", { flags: ["--match", folder] });
  await page.getByText("0 of 24 games").waitFor();
  await page.getByText("Stopped").waitFor();
  appendFileSync(log, lines.join(""));
  await page.getByText("Finished").waitFor();

  const games = lines.map((line) => JSON.parse(line));
  const wins = games.filter((it) => (it.black === name ? it.margin : -it.margin) > 0).length;
  const row = await page.getByRole("row", { name }).locator("th, td").allTextContents();
  assert.deepEqual([row[0], row[3]], [name, String(wins)]);
  assert.equal(await page.locator("main img").count(), 0);
  await page.locator("#elo-graph .estimate").waitFor();

  await page.getByLabel("Go to game").fill("22");
  await page.getByLabel("Go to game").press("Enter");
  await shown(page, ".game[aria-current]").filter({ hasText: /^22/ }).waitFor();
  await says(page, `wins by ${Math.abs(games[22].margin)} discs`);
  await page.keyboard.press("Home");
  await reaches(page, 0);
  assert.match(page.url(), /#match\/22$/);
  await page.reload();
  await says(page, `wins by ${Math.abs(games[22].margin)} discs`);
  await press(page, "Start");
  await page.keyboard.press("ArrowRight");
  await reaches(page, 1);
  await press(page, "Analyse this game");
  await page.locator("#review-graph .lead").waitFor();
  await reaches(page, 1);
});

test("a match with GNU Go shows rightly as it runs, is killed, resumes and is remade", async (t) => {
  const folder = join(temporaryFolder(t), "match");
  const page = await visit(t, "", { flags: ["--match", folder] });
  /** @type {(opponent: string, games: number) => import("node:child_process").ChildProcess} */
  const run = (opponent, games) => {
    const gnuGo = "gtp:cmd=gnugo --mode gtp --level 1 --chinese-rules --positional-superko";
    const flags = `--size 7 --threads 3 --rules chinese --games ${games} --out`.split(" ");
    const runner = start("ply-match", ["run", "go", gnuGo, opponent, ...flags, folder]);
    t.after(() => runner.kill());
    return runner;
  };
  /** @type {(state: string, total: string) => Promise<void>} */
  const agreesWithTheLog = async (state, total) => {
    await page.locator("#match-state").getByText(state).waitFor();
    const games = loggedGames(folder);
    const wins = games.filter(({ game, margin }) => (game % 2 ? -margin : margin) > 0).length;
    await page.locator("#match-facts").getByText(`${games.length} of ${total} games`).waitFor();
    const row = page.getByRole("row", { name: "GNU Go" }).locator("td");
    assert.equal(await row.nth(2).innerText(), String(wins));
    await shown(page, ".game").first().getByText(games[0].white).waitFor();
  };
  await page.getByText("No match yet").waitFor();
  const first = run("uct:playouts=300", 1000);
  await page.getByText("In progress").waitFor();
  await shown(page, ".game").nth(3).waitFor();
  first.kill("SIGKILL");
  await agreesWithTheLog("Stopped", "1,000");

  const listed = await page.locator("#match-facts").innerText();
  const resumed = run("uct:playouts=300", 1000);
  await page.getByText("In progress").waitFor();
  await page.locator("#match-facts").filter({ hasNotText: listed }).waitFor();
  resumed.kill();
  await agreesWithTheLog("Stopped", "1,000");

  rmSync(folder, { recursive: true });
  await once(run("random", 4), "exit");
  await agreesWithTheLog("Finished", "4");
});

test("games are filtered, numbered as in the report, and show a crash's last words", async (t) => {
  const folder = temporaryFolder(t);
  const crashing = join(folder, "crash.sh");
  const answers =
    'case $line in genmove*) echo "<b>no memory" >&2; exit 3;; *) printf "=\\n\\n";; esac';
  writeFileSync(crashing, `while read -r line; do ${answers}; done`);
  const players = ["random:name=a", "random:name=b", `gtp:name=c,cmd=sh ${crashing}`];
  const flags = ["--games", "4", "--shard", "1/2", "--out", join(folder, "m")];
  await once(start("ply-match", ["run", "othello", ...players, ...flags]), "exit");
  const games = loggedGames(join(folder, "m"));

  const page = await visit(t, "", { flags: ["--match", join(folder, "m")] });
  await page.getByText("against the mean of all the players").waitFor();
  await page.getByLabel("Forfeits").check();
  await page.locator("#replay-words").getByText("<b>no memory").waitFor();
  const forfeits = games.filter(({ ending }) => ending).map(({ game }) => String(game));
  assert.deepEqual(await shown(page, ".game small").allTextContents(), forfeits);
  await page.getByLabel("Forfeits").uncheck();
  await page.getByRole("combobox", { name: "Player" }).selectOption("c");
  await page.getByLabel("Result").selectOption("c won");
  await page.locator("#games-note").getByText("0 games").waitFor();
});

test("a test states its bounds, and that it ended with no verdict", async (t) => {
  const folder = await played(t, "othello", "random", "random", "--sprt", "0,5", "--games", "4");
  const page = await visit(t, "", { flags: ["--match", folder] });
  await page.getByText(/SPRT of \[0, 5\] normalized Elo.*ended with no verdict/).waitFor();
});

test("eight long names stay apart, and their cross-table fits a small screen", async (t) => {
  const players = [1, 2, 3, 4, 5, 6, 7, 8].map((it) => `uct:playouts=${it},c=1.4142135623730951`);
  const folder = await played(t, "tictactoe", ...players, "--games", "30");
  const viewport = { width: 1366, height: 650 };
  const page = await visit(t, "", { flags: ["--match", folder], viewport });
  const table = page.getByRole("table", { name: "Cross-table" });
  const { right, bottom } = await table.evaluate((it) => it.getBoundingClientRect().toJSON());
  assert(right <= viewport.width && bottom <= viewport.height, `${right}, ${bottom}`);
  await shown(page, ".game").first().waitFor();
  const isCut = (/** @type {Element[]} */ all) => all.some((it) => it.scrollWidth > it.clientWidth);
  assert(!(await shown(page, ":is(.game > span, .tables, .seat .name)").evaluateAll(isCut)));
  const names = await table.locator("tbody th").allTextContents();
  assert.equal(new Set(names.map((name) => name.slice(3))).size, 8);
});

for (const [game, ...rules] of [["go", "--size", "5"], ["tictactoe", "--size", "4"], ["coins"]]) {
  test(`a tournament of ${game} has a cross-table and replays`, async (t) => {
    const players = ["random", "minimax:depth=1", "uct:playouts=20"];
    const folder = await played(t, String(game), ...players, "--games", "2", ...rules);
    const page = await visit(t, "", { flags: ["--match", folder] });
    await says(page, /wins|drawn/i);
    assert.equal(await page.getByRole("table", { name: "Cross-table" }).locator("td").count(), 9);
    assert((await shown(page, "[data-owner]").count()) > 0);
  });
}

test("the address names the game on show, or one that is still to come", async (t) => {
  const folder = await played(t, "othello", "random", "random", "--games", "24", "--threads", "1");
  const log = join(folder, "games.jsonl");
  const lines = readFileSync(log, "utf8").split(/(?<=\n)/);
  writeFileSync(log, lines.slice(0, 12).join(""));
  const page = await visit(t, "match", { flags: ["--match", folder] });
  await page.waitForURL(/#match\/0$/);
  await page.goto(page.url().replace(/0$/, "20"));
  await page.getByText("Game 20 has not been played").waitFor();
  appendFileSync(log, lines.slice(12).join(""));
  await shown(page, ".game[aria-current]").filter({ hasText: /^20/ }).waitFor();

  await page.getByLabel("Result").selectOption("white");
  await says(page, "wins");
  await page.waitForURL((url) => !url.hash.endsWith("/20"));
  await press(page, "Analyse this game");
  await page.locator("#view-analysis").waitFor();
  await page.goBack();
  await shown(page, ".game").first().waitFor();
  assert.equal(await page.getByLabel("Result").inputValue(), "white");
  await page.getByLabel("Forfeits").check();
  await page.waitForURL(/#match$/);
  assert.equal(await shown(page, ":is([data-owner], .move)").count(), 0);
});

test("a link to a forfeit shows its reason and the program's very last words", async (t) => {
  const crashing = join(temporaryFolder(t), "crash.sh");
  const answers = 'case $line in genmove*) seq 40 >&2; exit 3;; *) printf "=\\n\\n";; esac';
  writeFileSync(crashing, `while read -r line; do ${answers}; done`);
  const folder = temporaryFolder(t);
  const words = ["run", "othello", "random", `gtp:name=c,cmd=sh ${crashing}`, "--games", "2"];
  await once(start("ply-match", [...words, "--out", folder]), "exit");
  const page = await visit(t, "match/1", {
    flags: ["--match", folder],
    viewport: { width: 1366, height: 768 },
  });
  await says(page, "forfeits");
  await page.locator("#elo-graph").getByText("The graph begins").waitFor();
  const isInSight = (/** @type {Element} */ it) =>
    it.getBoundingClientRect().top >= 0 &&
    it.getBoundingClientRect().bottom <= innerHeight &&
    it.scrollTop + it.clientHeight >= it.scrollHeight - 1;
  for (const part of ["#replay-reason", "#replay-words"])
    assert(await page.locator(part).evaluate(isInSight), part);
});

test("a verdict names its bound, and an adjudicated game stays one in the analysis", async (t) => {
  const folder = await played(
    t,
    "othello",
    "engine:depth=3",
    "engine:depth=1",
    "--sprt",
    "0,50",
    "--adjudicate-score",
    "10",
  );
  const page = await visit(t, "", { flags: ["--match", folder] });
  await page.getByText(/LLR \+[\d.]+, past its bound of \+2\.94\. It accepts H1/).waitFor();
  await shown(page, ".game").filter({ hasText: "+A" }).first().click();
  await says(page, "adjudication");
  await press(page, "Analyse this game");
  await says(page, /On record: \w+ wins by adjudication/);
});

test("the report's tables fit a window of 1280 pixels", async (t) => {
  const players = [1, 2, 3].map((it) => `uct:playouts=${it},c=1.4142135623730951`);
  const folder = await played(t, "tictactoe", ...players, "--games", "30");
  const report = join(folder, "report.html");
  await once(start("ply-match", ["report", folder, "--html", report]), "exit");
  const page = await visit(t, "play", { viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(report).href);
  const widths = await page
    .locator(".table")
    .evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
  assert.deepEqual(new Set(widths), new Set([0]));
});
