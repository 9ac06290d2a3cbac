// The page around the game: its size, its keys, and what it says when something fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { winded, withFile, withGame } from "./harness.js";

const PLAY_TAB = [204, 24];
const WATCH_TAB = [262, 24];
const RAISE_DROPS_ON = [989, 197];
const RULESET = { "harsh.toml": "[stamina]\ndrop_on = 3\n" };

// Chromium's emulated pixel ratio is not given to a canvas, but the flag's is.
test("the game fills the page in device pixels, and follows a resize", () =>
  withGame(
    { flags: ["--force-device-scale-factor=2"], deviceScaleFactor: 2, viewport: { width: 700, height: 440 } },
    async (game, site) => {
      const hasSize = (/** @type {string} */ size) => async () =>
        size ===
        (await game.page
          .locator("canvas")
          .evaluate((/** @type {HTMLCanvasElement} */ it) => `${it.width}x${it.height}`));
      await game.open(site);
      await game.until("it fills the page", hasSize("1400x880"));
      await game.page.setViewportSize({ width: 1100, height: 300 });
      await game.until("it fills the resized page", hasSize("2200x600"));
    },
  ));

test("the browser's shortcuts are left to it, and give no order", () =>
  withGame({}, async (game, site) => {
    await game.open(`${site}?json&seed=7`);
    await game.click(PLAY_TAB);
    const waiting = await game.title(/to act/);
    const isPrevented = (/** @type {KeyboardEventInit} */ keys) =>
      game.page.locator("canvas").evaluate((canvas, keys) => {
        const send = (/** @type {string} */ kind) =>
          canvas.dispatchEvent(new KeyboardEvent(kind, { ...keys, bubbles: true, cancelable: true }));
        return ![send("keydown"), send("keyup")][0];
      }, keys);
    for (const keys of [
      { code: "F5", key: "F5" },
      { code: "KeyR", key: "r", ctrlKey: true },
      { code: "KeyW", key: "w", metaKey: true },
      { code: "ArrowLeft", key: "ArrowLeft", altKey: true },
    ]) {
      assert.equal(await isPrevented(keys), false, keys.code);
      await game.settle();
      assert.equal(await game.page.title(), waiting, keys.code);
    }
    assert.equal(await isPrevented({ code: "ArrowLeft", key: "ArrowLeft" }), true);
    await isPrevented({ code: "KeyR", key: "r" });
    await game.until("R by itself is an order", () => game.eventsOf("turn").some(({ who }) => who === "Fi Tor"));
  }));

test("a browser with no WebGL2 is told so", () =>
  withGame({ flags: ["--disable-webgl2"] }, async (game, site) => {
    await game.open(site);
    assert.match(await game.page.getByRole("dialog").innerText(), /needs WebGL2/);
  }));

test("with storage blocked the game still runs, and work can be downloaded", () =>
  withGame({}, async (game, site) => {
    await game.page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("denied", "SecurityError");
      };
    });
    await game.open(site);
    assert.match(await game.page.getByRole("alert").innerText(), /does not let Winded store/);
    await game.drop(RULESET);
    await game.page.getByRole("button", { name: "Download my work" }).click();
    const { text } = await game.download(() => game.page.getByRole("link", { name: "harsh.toml" }).click());
    assert.equal(text, RULESET["harsh.toml"]);
  }));

test("full storage is reported, and after a crash unsaved work can be downloaded", () =>
  withGame({}, async (game, site) => {
    const browser = await game.page.context().newCDPSession(game.page);
    await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize: 100_000 });
    await game.open(site);
    await game.drop(RULESET);
    const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(60_000))).toString("base64");
    await game.drop({ "large.toml": `# ${noise}\n`.repeat(8) + RULESET["harsh.toml"] });
    assert.match(await game.page.getByRole("alert").innerText(), /storage is full/);

    await game.click(WATCH_TAB);
    await game.click(RAISE_DROPS_ON);
    // A worker panics at a request that the game would never send.
    await game.page.evaluate(
      async () => void new (await import(new URL("tasks.js", document.scripts[0].src).href)).Job("nonsense"),
    );
    assert.match(await game.page.getByRole("dialog").innerText(), /Winded has stopped/);
    const unsaved = await game.download(() => game.page.getByRole("link", { name: "open-rule.toml" }).click());
    assert.match(
      withFile(unsaved, (path) => winded(["share", "duel", "--rules", path])),
      /drop_on = 4/,
    );
    assert.match(game.errors.splice(0).join(), /panicked/);
  }));
