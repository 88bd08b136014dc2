// Light or dark. This runs as it is imported, so that it does not wait for the server.

import { button, set } from "./dom.js";
import { recall, remember } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
set(root, { "data-theme": recall("v1.theme", null) });
button("theme", () => {
  const usual = system.matches ? "dark" : "light";
  const next = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
  // Back at the system's theme, the page follows the system again.
  const theme = next === usual ? null : next;
  set(root, { "data-theme": theme });
  remember("v1.theme", theme);
});
