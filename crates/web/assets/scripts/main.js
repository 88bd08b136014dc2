// Starts the page, and shows the view that the address names.

import "./theme.js";
import { AnalysisView } from "./analysis.js";
import { button, byId, set } from "./dom.js";
import { INFO } from "./info.js";
import { showLibrary } from "./library-list.js";
import { MatchView } from "./match.js";
import { migrate } from "./migration.js";
import { PlayView } from "./play.js";

function setUpViews() {
  /** @type {AnalysisView} */
  const analysis = new AnalysisView((game, you) => play.playFrom(game, you));
  const analyse = analysis.open.bind(analysis);
  const play = new PlayView(analyse);
  /** @type {Map<string, { enter(place?: string): void, leave(): void }>} */
  const views = new Map();
  views.set("play", play).set("analysis", analysis);
  if (INFO.has_match) views.set("match", new MatchView(analyse));
  const show = () => {
    const [asked = "", place] = location.hash.slice(1).split("/");
    const shown = views.has(asked) ? asked : INFO.has_match ? "match" : "play";
    for (const [name, view] of views) {
      view.leave();
      byId(`view-${name}`).hidden = name !== shown;
      set(byId(`tab-${name}`), { hidden: false, "aria-current": name === shown && "page" });
    }
    views.get(shown)?.enter(place);
  };
  addEventListener("hashchange", show);
  addEventListener("focus", () => {
    play.catchUp();
    analysis.catchUp();
  });
  button("library", () => showLibrary({ game: play, study: analysis }));
  show();
}

button("help", () => byId("help-dialog", HTMLDialogElement).showModal());
set(byId("busy-port"), { hidden: !INFO.busy_port });
set(byId("busy-port-link"), { href: `//${location.hostname}:${INFO.busy_port}` });
migrate();
setUpViews();
