// Two tabs on one library, and a browser that takes things away.

import assert from "node:assert/strict";
import { test } from "node:test";
import { libraryIn, withGame } from "./harness.js";

const WATCH_TAB = [262, 24];
const TITLE_FIELD = [960, 141];

/** @param {string} name */
const fight = (name) => `name = "${name}"
  sides = [{ name = "A", fighters = [{ from = "orc", at = [1, 0] }] }, { name = "B", fighters = [{ from = "goblin", at = [-1, 0] }] }]`;

test("a tab sees the other's changes, and a file of the same name replaces nothing", () =>
  withGame({}, async (first, site) => {
    await first.open(site);
    await first.drop({ "cave.toml": fight("Cave") });
    await first.title(/Cave · Edit/);
    const second = await first.newTab();
    await second.open(site);
    await second.drop({ "cave.toml": fight("Cave") });
    await second.click(TITLE_FIELD);
    await second.page.keyboard.type(" mouth");
    await second.press("Enter");
    await first.page.bringToFront();
    await first.title(/Cave mouth · Edit/);

    await first.drop({ "cave.toml": fight("Another cave") });
    await first.title(/Another cave · Edit/);
    const stored = await first.stored();
    assert.deepEqual(libraryIn(stored), ["Winded/cave-2.toml", "Winded/cave.toml"]);
    assert.equal(stored["Winded/cave.toml"], fight("Cave"));
  }));

test("work that a tab had not heard of is kept when it saves over it", () =>
  withGame({}, async (game, site) => {
    await game.open(site);
    await game.page.evaluate(async (text) => {
      const { replace } = await import(new URL("database.js", document.scripts[0].src).href);
      await replace("Winded/cave.toml", new TextEncoder().encode(text));
    }, fight("Theirs"));
    await game.drop({ "cave.toml": fight("Mine") });
    await game.until("both are kept", async () => libraryIn(await game.stored()).length === 2);
    const stored = await game.stored();
    assert.deepEqual(
      libraryIn(stored).map((path) => stored[path]),
      [fight("Theirs"), fight("Mine")],
    );
  }));

test("work is stored for good, even after the browser has dropped the connection", () =>
  withGame({}, async (game, site) => {
    await game.page.addInitScript(() => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...options) {
        addEventListener("drop", () => this.close(), { capture: true, once: true });
        return transaction.apply(this, options);
      };
      navigator.storage.persist = async () => (console.log('{"event": "persist"}'), true);
    });
    await game.open(site);
    await game.drop({ "cave.toml": fight("Cave") });
    await game.until("it is stored", async () => libraryIn(await game.stored()).length);
    assert.equal(game.eventsOf("persist").length, 1);
    assert.ok(await game.page.getByRole("alert").isHidden());
  }));

test("when the site has been replaced under the tab, a verdict comes with no workers", () =>
  withGame({}, async (game, site) => {
    await game.open(`${site}?json`);
    await game.page.context().route("**/files-*/*", (route) => route.fulfill({ status: 404 }));
    await game.click(WATCH_TAB);
    await game.until("there is a verdict", () => game.eventsOf("verdict").length);
    assert.ok(await game.page.getByRole("dialog").isHidden());
    assert.equal(game.page.workers().length, 0);
  }));
