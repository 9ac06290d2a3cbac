// The site in Firefox. Playwright drives only its own build of that, so this test uses Puppeteer.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram, PATIENCE_MS, serve, winded } from "./harness.js";

const WATCH_TAB = /** @type {const} */ ([262, 24]);
const FIGHT = `name = "Cave"
  sides = [{ name = "A", fighters = [{ from = "orc", at = [1, 0] }] }, { name = "B", fighters = [{ from = "goblin", at = [-1, 0] }] }]`;

/**
 * @param {string} what
 * @param {() => unknown} isTrue
 */
async function until(what, isTrue) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isTrue()); await sleep(200)) {
    assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
  }
}

test("Firefox plays the desktop's bout, gets a verdict, and keeps a dropped fight through a reload", async (t) => {
  const site = await serve();
  // Without a display, Firefox has no WebGL.
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  /** @type {import("puppeteer-core").Browser | undefined} */
  let browser = undefined;
  t.after(async () => {
    await browser?.close();
    xvfb.kill();
    site.close();
  });
  const [display] = await once(xvfb.stdout, "data");
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram(["firefox-esr", "firefox"]),
    headless: false,
    env: { ...process.env, DISPLAY: `:${String(display).trim()}` },
    extraPrefsFirefox: { "webgl.force-enabled": true },
    defaultViewport: { width: 1024, height: 768 },
    timeout: PATIENCE_MS,
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {any[]} */
  const events = [];
  page.on("console", (message) => message.text().startsWith('{"') && events.push(JSON.parse(message.text())));
  const hasTitle = (/** @type {RegExp} */ pattern) => async () => pattern.test(await page.title());

  await page.goto(`${site.address}?json&seed=7`);
  await page.waitForSelector("#loading", { hidden: true });
  assert.equal(await page.$eval("#message-title", (it) => it.textContent), "");
  await until("it is on Watch", () => page.mouse.click(...WATCH_TAB).then(hasTitle(/Round/)));
  await until("there is a verdict", () => events.some(({ event }) => event === "verdict"));
  const shown = () => events.filter(({ event }) => event !== "verdict");
  await until("some turns have been shown", () => shown().length > 12);
  const lines = winded(["bout", "champion", "--seed", "7", "--json"]).split("\n").slice(0, 12);
  assert.deepEqual(
    shown().slice(0, 12),
    lines.map((line) => JSON.parse(line)),
  );

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "cave.toml"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, FIGHT);
  await until("the fight is open", hasTitle(/Cave · Edit/));
  await page.reload();
  await until("it is open again", hasTitle(/Cave · Edit/));
});
