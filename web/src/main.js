// Checks the browser, loads the user's files and the program, and starts it.

import { element } from "./element.js";
import { loadStoredFiles } from "./files.js";
import { showFailure, warnOfStorage } from "./messages.js";
import { reportCrash } from "./start.js";
import { useProgram } from "./tasks.js";
import { listenToPage, wakeGame } from "./window.js";
import start from "./winded.js";

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function downloadProgram() {
  const response = await fetch(new URL("winded_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // The bar's length comes from the build: a server that compresses gives a smaller one.
  const progress = element("progress", HTMLProgressElement);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(bytes, output) {
      progress.value += bytes.length;
      output.enqueue(bytes);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

async function run() {
  await loadStoredFiles(warnOfStorage, wakeGame);
  if (!hasWebGl2()) {
    showFailure(
      "This browser cannot draw the game",
      "Winded needs WebGL2. Switch on hardware acceleration in the browser's settings, or try another browser.",
    );
    return;
  }
  const program = await downloadProgram().catch((cause) => {
    showFailure("The game could not be loaded", "Check your connection, and try again.", String(cause));
  });
  if (!program) return;
  element("stage", HTMLElement).textContent = "Starting…";
  useProgram(program);
  listenToPage();
  await start({ module_or_path: program });
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) reportCrash(String(error));
});
run().catch((cause) => reportCrash(String(cause)));
