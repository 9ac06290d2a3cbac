// Files come in, go out, and are there after a reload.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, winded, withFile, withGame } from "./harness.js";

const PLAY_TAB = [204, 24];
const EDIT_TAB = [368, 24];
const OPEN = [372, 660];
const FROM_THIS_DEVICE = [324, 434];
const SAVE_AS = [456, 660];
const SAVE_AND_DOWNLOAD = [386, 433];
const GO_ON = [520, 24];

const ATTRIBUTES = { st: 12, dx: 11, iq: 9, ht: 13, hp: 14, fp: 15, will: 10, basic_speed: 6.25 };
const SHEET = JSON.stringify({
  version: 5,
  profile: { name: "Gate guard" },
  attributes: Object.entries(ATTRIBUTES).map(([attr_id, value]) => ({ attr_id, calc: { value } })),
  equipment: [
    {
      description: "Axe",
      equipped: true,
      weapons: [{ id: "w1", usage: "Swung", reach: "1", calc: { level: 14, damage: "2d+1 cut", parry: "12U" } }],
    },
  ],
  calc: { basic_lift: "29 lb", move: [6, 4, 3, 2, 1], dodge: [11, 10, 9, 8, 7] },
});

test("a dropped sheet joins a scenario, which is downloaded, kept, and opened again by the picker", () =>
  withGame({}, async (game, site) => {
    await game.open(site);
    await game.drop({ "guard.gcs": SHEET });
    await game.title(/Champion · Edit/);
    await game.click(SAVE_AS);
    const scenario = await game.download(() => game.click(SAVE_AND_DOWNLOAD));
    const { fighters } = withFile(scenario, (path) => JSON.parse(winded(["sim", path, "--bouts", "1", "--json"])));
    assert.ok(fighters.some((/** @type {any} */ { name }) => name === "Gate guard"));

    await game.open();
    await game.click(EDIT_TAB);
    await game.click(OPEN);
    const [picker] = await Promise.all([game.page.waitForEvent("filechooser"), game.click(FROM_THIS_DEVICE)]);
    // It loads only if the library has come through the reload.
    const text = `name = "Gatehouse"
      sides = [{ name = "A", fighters = [{ from = "guard.gcs", at = [1, 0] }] }, { name = "B", fighters = [{ from = "orc", at = [-1, 0] }] }]`;
    await picker.setFiles({ name: "champion.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
    await game.settle();
    await game.press("Enter");
    await game.title(/Gatehouse · Round/);
    const stored = await game.stored();
    assert.deepEqual([stored["Winded/champion.toml"], stored["Winded/champion-2.toml"]], [text, scenario.text]);
  }));

test("settings and an unfinished bout survive a reload", () =>
  withGame({}, async (game, site) => {
    await game.open(`${site}?json&seed=7`);
    await game.click(PLAY_TAB);
    await game.press("u");
    for (let step = 0; step < 6; step++) await game.press("]");
    await game.title(/Round 1 · Fi Tor to act/);
    await game.press("r");
    await game.title(/Round 2 · Fi Tor to act/);

    await game.open();
    await game.click(GO_ON);
    await game.title(/Round 2 · Fi Tor to act/);
    await game.until("the tuning panel is out, and gives its verdict", () => game.eventsOf("verdict").length);
  }));

// These names are what users' browsers hold, so they are written out here and must never change.
test("what a browser stored in format 1 is still found", () =>
  withGame({}, async (game, site) => {
    const text = readFileSync(join(ROOT, "tests/samples/replays/format-1-unfinished.json"), "utf8");
    await game.page.route(`${site}empty`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await game.page.goto(`${site}empty`);
    await game.page.evaluate(async (text) => {
      const opening = indexedDB.open("winded", 1);
      opening.onupgradeneeded = () =>
        opening.result
          .createObjectStore("files", { keyPath: "path" })
          .put({ path: "data/unfinished-bout.json", bytes: new TextEncoder().encode(text) });
      await new Promise((resolve) => (opening.onsuccess = resolve));
    }, text);

    await game.open(site);
    await game.click(GO_ON);
    await game.title(/Brawl · Round/);
  }));
