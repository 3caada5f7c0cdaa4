// Starts the page: checks the browser, has the worker load the scenario, and opens the first view.

import { App } from "./page/app";
import { byId, say } from "./page/dom";
import { createHook, type Hook } from "./page/hook";
import { startWorker } from "./page/remote";
import { createRenderer } from "./view/theatre";

declare global {
  interface Window {
    amble: Hook;
  }
}

async function start(): Promise<App> {
  const renderer = createRenderer(byId("canvas"));
  if (!renderer) {
    throw new Error(
      "This page needs WebGL 2, which this browser lacks or has turned off. " +
        "Turn on its hardware acceleration, or try another browser.",
    );
  }
  const cargo = document.getElementById("scenario");
  if (!cargo?.textContent) {
    throw new Error("This page is cut short. Write it again with amble view.");
  }

  const remote = startWorker();
  say("status", "Building the map…");
  const overview = await remote("load", ENGINE_BINARY, cargo.textContent);
  cargo.remove();
  say("status", `Placing ${overview.settings.agents.toLocaleString("en")} people…`);
  const app = new App(overview, remote, renderer);
  await app.open(cargo.dataset.show);
  document.body.dataset.state = "ready";
  return app;
}

const started = start();
window.amble = createHook(started);
window.amble.ready.catch((error: Error) => {
  document.body.dataset.state = "failed";
  say("status", error.message);
});
