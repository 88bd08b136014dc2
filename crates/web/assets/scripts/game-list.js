// The dialog that lists games to choose from: those of the library, of a file or of an archive.

/** @import { NamedGame } from "#types" */
import { byId, html, icon, set } from "./dom.js";
import { counted, players, shortResult } from "./words.js";

/**
 * @typedef {object} Row
 * @property {NamedGame} record
 * @property {string} label What stands first, such as its number.
 * @property {string} [facts] In place of the event and the date.
 * @property {boolean} [isCurrent]
 * @property {() => void} open
 * @property {() => void} [remove]
 */

/** The rest are found by searching. */
const MAX_ROWS = 300;

const dialog = byId("list-dialog", HTMLDialogElement);
const search = byId("list-search", HTMLInputElement);
/** @type {() => Row[]} */
let source = () => [];

search.addEventListener("input", refreshList);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("list-rows").querySelector("button")?.click();
});

/**
 * @param {string} title
 * @param {() => Row[]} rows
 */
export function showList(title, rows) {
  source = rows;
  byId("list-title").textContent = title;
  search.value = "";
  refreshList();
  dialog.showModal();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

export function refreshList() {
  const words = plain(search.value).split(/\s+/);
  const all = source();
  const found = all.filter((row) => {
    const text = plain(cells(row).join(" "));
    return words.every((word) => text.includes(word));
  });
  const current = found.findIndex((row) => row.isCurrent);
  const first = current < MAX_ROWS ? 0 : current - MAX_ROWS / 2;
  byId("list-rows").replaceChildren(...found.slice(first, first + MAX_ROWS).map(element));
  const some = found.length < all.length ? `${found.length.toLocaleString("en")} of ` : "";
  const cut = found.length > MAX_ROWS ? `; ${MAX_ROWS} are shown` : "";
  byId("list-count").textContent = `${some}${counted(all.length, "game")}${cut}`;
}

/** @type {(text: string) => string} In lower case, and with no accents. */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Row} row */
function cells({ record, label, facts }) {
  const { game, details } = record;
  const occasion = [details?.date, details?.event].filter(Boolean).join(" · ");
  return [label, players(record), shortResult(game.name, details?.result), facts ?? occasion];
}

/** @param {Row} row */
function element(row) {
  const [label = "", names = "", result = "", facts = ""] = cells(row);
  const opener = html(
    "button",
    { type: "button", class: "listed", "aria-current": row.isCurrent },
    html("small", {}, label),
    html("span", {}, names),
    html("b", {}, result),
    html("span", { class: "note" }, facts),
  );
  opener.addEventListener("click", () => {
    dialog.close();
    row.open();
  });
  const remover = html("button", { type: "button", class: "quiet" }, icon("close"));
  set(remover, { title: "Remove", "aria-label": `Remove ${names}`, hidden: !row.remove });
  remover.addEventListener("click", () => row.remove?.());
  return html("li", {}, opener, remover);
}
