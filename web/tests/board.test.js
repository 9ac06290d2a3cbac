// What only a browser does differently on the board: its wheel, its sound, and a phone's screen.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, winded, withGame } from "./harness.js";

const BLUE = [733, 400];
const SETTINGS = [924, 24];
const MUTE = [830, 84];
const PHONE_FIGHT = [80, 810];
const PHONE_FIRST_BUTTON = [195, 616];

test("the wheel zooms, and a blow is heard until the sound is muted", () =>
  withGame({}, async (game, site) => {
    await game.page.addInitScript(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () {
        console.log(JSON.stringify({ event: "sound" }));
        start.call(this);
      };
    });
    await game.open(winded(["share", join(ROOT, "benches/spar.toml"), "--link", `${site}?json&seed=4`]).trim());
    await game.press("Enter");
    await game.title(/Red to act/);

    // A zoom keeps Blue under the pointer, where a pan would take him from it.
    await game.page.mouse.move(BLUE[0], BLUE[1]);
    await game.settle();
    const corner = { clip: { x: 280, y: 480, width: 120, height: 100 } };
    const before = await game.page.screenshot(corner);
    await game.page.mouse.wheel(0, -300);
    await game.settle();
    assert.notDeepEqual(await game.page.screenshot(corner), before);
    await game.click(BLUE);
    await game.until("he attacks", () => game.eventsOf("turn").some(({ action }) => action === "attack"));
    await game.until("it is heard", () => game.eventsOf("sound").length);

    await game.click(SETTINGS);
    await game.click(MUTE);
    await game.until("that is kept", async () =>
      Object.values(await game.stored())
        .join()
        .includes('"muted": true'),
    );
    await game.open();
    await game.press("Enter");
    const rolls = game.eventsOf("roll").length;
    await game.press((await game.title(/to (act|defend)/)).endsWith("act") ? "a" : "1");
    await game.until("he rolls again", () => game.eventsOf("roll").length > rolls);
    assert.deepEqual(game.eventsOf("sound"), []);
  }));

test("on a phone with a pixel ratio of 3, a challenge is begun and fought by touch", () =>
  withGame(
    {
      flags: ["--force-device-scale-factor=3"],
      deviceScaleFactor: 3,
      viewport: { width: 390, height: 844 },
      hasTouch: true,
    },
    async (game, site) => {
      await game.open(`${site}?json&seed=4`);
      await game.tap(PHONE_FIGHT);
      await game.title(/Outlast the ogre/);
      await game.press("Enter");
      await game.title(/to act/);
      await game.tap(PHONE_FIRST_BUTTON);
      await game.until("he attacks", () =>
        game.eventsOf("turn").some(({ who, action }) => who === "Fi Tor" && action === "attack"),
      );
    },
  ));
