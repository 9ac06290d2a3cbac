// Files come in, go out, and are there after a reload.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { libraryIn, ROOT, winded, withFile, withGame } from "./harness.js";

const PLAY_TAB = [204, 24];
const LIBRARY_TAB = [141, 24];
const FIRST_CARD = [170, 240];
const FIRST_CARD_MENU = [296, 209];
const AS_A_FILE = [320, 383];
const KEEP_AND_RECOVER = [286, 156];
const SAVE_EVERYTHING = [300, 190];
const BRING_BACK = [300, 214];
const FROM_THIS_DEVICE = [324, 420];
const GO_ON = [100, 156];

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

test("a dropped sheet joins a fight, which is kept, downloaded, and brought back in another browser", async () => {
  let backup = { name: "", text: "" };
  await withGame({}, async (game, site) => {
    await game.open(site);
    await game.drop({ "guard.gcs": SHEET, "refused.gcs": "{}" });
    await game.title(/My Champion · Edit/);
    await game.open();
    await game.title(/My Champion · Edit/);
    await game.click(LIBRARY_TAB);
    await game.click(FIRST_CARD_MENU);
    const scenario = await game.download(() => game.click(AS_A_FILE));
    const { fighters } = withFile(scenario, (path) => JSON.parse(winded(["sim", path, "--bouts", "1", "--json"])));
    assert.ok(fighters.some((/** @type {any} */ { name }) => name === "Gate guard"));
    assert.deepEqual(libraryIn(await game.stored()), ["Winded/guard.gcs"]);

    await game.click(KEEP_AND_RECOVER);
    backup = await game.download(() => game.click(SAVE_EVERYTHING));
  });
  await withGame({}, async (game, site) => {
    await game.open(site);
    await game.click(KEEP_AND_RECOVER);
    await game.click(BRING_BACK);
    const [picker] = await Promise.all([game.page.waitForEvent("filechooser"), game.click(FROM_THIS_DEVICE)]);
    await picker.setFiles({ name: backup.name, mimeType: "application/json", buffer: Buffer.from(backup.text) });
    await game.until("the sheet is back", async () => libraryIn(await game.stored()).length);
    await game.click(FIRST_CARD);
    await game.click(PLAY_TAB);
    await game.title(/My Champion · Round/);
  });
});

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
