// The size of the built site, and how fast one worker plays bouts beside one thread of the desktop's release build.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, winded, withFile, withGame } from "./harness.js";

const SAMPLES = 5;
const DIST = join(ROOT, "web/dist");
/** Each takes a second or two on a desktop. */
const FIGHTS = { duel: 2000, champion: 1000, warband: 150 };

/** @param {() => unknown} work */
async function bestSeconds(work) {
  let best = Infinity;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const started = performance.now();
    await work();
    best = Math.min(best, (performance.now() - started) / 1000);
  }
  return best;
}

/**
 * A replay holds the design in the form that a worker is sent.
 * @param {string} scenario
 */
function designOf(scenario) {
  return withFile({ name: "bout.json", text: "" }, (path) => {
    winded(["bout", scenario, "--save", path], "release");
    return JSON.parse(readFileSync(path, "utf8")).design;
  });
}

const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const gzipped = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
console.log(`The site is ${(gzipped / 1e6).toFixed(1)} MB gzipped.\n`);

await withGame({}, async (game, site) => {
  await game.open(site);
  console.log("| Scenario | Desktop, bouts a second | A worker, times that |\n| --- | ---: | ---: |");
  for (const [scenario, bouts] of Object.entries(FIGHTS)) {
    const request = JSON.stringify({ designs: [designOf(scenario)], seed: 1, first: 0, bouts });
    const worker = await bestSeconds(() =>
      game.page.evaluate(async (request) => {
        const { Job } = await import(new URL("tasks.js", document.scripts[0].src).href);
        await new Job(request).answer;
      }, request),
    );
    const desktop = await bestSeconds(() =>
      winded(["sim", scenario, "--bouts", `${bouts}`, "--threads", "1"], "release"),
    );
    console.log(`| ${scenario} | ${Math.round(bouts / desktop)} | ${(desktop / worker).toFixed(2)} |`);
  }
});
