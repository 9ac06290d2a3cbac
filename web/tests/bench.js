// The size of the built site, and how fast one worker plays bouts beside one thread of the desktop's release build.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Game, launch, serve, winded } from "./harness.js";

const SAMPLES = 5;
const DIST = fileURLToPath(new URL("../dist", import.meta.url));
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
  const folder = mkdtempSync(join(tmpdir(), "winded-"));
  winded(["bout", scenario, "--save", join(folder, "bout.json")], "release");
  const { design } = JSON.parse(readFileSync(join(folder, "bout.json"), "utf8"));
  rmSync(folder, { recursive: true });
  return design;
}

const gzipped = readdirSync(DIST).reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
console.log(`The site is ${(gzipped / 1e6).toFixed(1)} MB gzipped.\n`);

const [site, browser] = [await serve(), await launch()];
const game = new Game(await browser.newPage());
await game.open(site.address);
console.log("| Scenario | Desktop, bouts a second | A worker, times that |\n| --- | ---: | ---: |");
for (const [scenario, bouts] of Object.entries(FIGHTS)) {
  const request = JSON.stringify({ designs: [designOf(scenario)], seed: 1, first: 0, bouts });
  const worker = await bestSeconds(() =>
    game.page.evaluate(async (request) => {
      const { Job } = await import(new URL("tasks.js", location.href).href);
      await new Job(request).answer;
    }, request),
  );
  const desktop = await bestSeconds(() =>
    winded(["sim", scenario, "--bouts", `${bouts}`, "--threads", "1"], "release"),
  );
  console.log(`| ${scenario} | ${Math.round(bouts / desktop)} | ${(desktop / worker).toFixed(2)} |`);
}
await browser.close();
site.close();
