// A playtest from end to end, on a tablet.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { libraryIn, ROOT, winded, withFile, withGame } from "./harness.js";

const FIGHT = [251, 545];
const BLUE = [733, 400];
const FIRST_BUTTON = [200, 690];
const FUN_YES = [644, 209];
const FIDDLY_NO = [812, 268];
const NOTE = [800, 396];
const SAVE_A_FILE = [831, 676];
const COPY_A_LINK = [680, 676];
const NEXT_RULE = [680, 718];
const PLAY_TAB = [204, 24];

/** @param {string} site */
function sparLink(site) {
  const flags = ["--set", "victory.touches=1", "--rules", "stamina-die,house-pool", "--note", "<b>Hi</b>"];
  return winded(["share", join(ROOT, "benches/spar.toml"), ...flags, "--link", `${site}?json&seed=4`]).trim();
}

test("a link is fought to the end by touch, through a reload, and its result is pooled", () =>
  withGame({ hasTouch: true }, async (game, site) => {
    // The player has a bout of his own under way.
    await game.open(site);
    await game.tap(PLAY_TAB);
    await game.title(/to act/);
    await game.tap(FIRST_BUTTON);
    const ownBout = () =>
      game
        .stored()
        .then((files) => Object.entries(files).find(([path]) => path.startsWith("data/unfinished-bout"))?.[1]);
    // That bout has no fixed seed, so a goblin may strike before his second turn.
    await game.title(/Round 2 · Fi Tor to act|Fi Tor to defend/);
    const own = await game.until("his bout is kept", ownBout);

    await game.open(sparLink(site));
    await game.tap(FIGHT);
    await game.title(/Sparring · Round 1 · Red to act/);
    await game.tap(BLUE);
    assert.deepEqual(game.eventsOf("roll"), [], "the first tap only shows the odds");
    await game.tap(BLUE);
    const place = await game.title(/to defend|Round 2 · Red to act/);

    await game.open();
    await game.tap(FIGHT);
    assert.equal(await game.title(/to (act|defend)/), place);
    for (let taps = 0; !(await game.title(/to (act|defend)|over/)).endsWith("over"); taps++) {
      assert.ok(taps < 12, "the bout does not end");
      await game.tap(FIRST_BUTTON);
    }

    // A player thinks for long enough that the game stops drawing, and his next tap must still count.
    await game.page.waitForTimeout(17_000);
    await game.tap(FUN_YES);
    await game.tap(FIDDLY_NO);
    await game.tap(NOTE);
    await game.page.getByLabel("Type here").fill("Resting felt <safe>.");
    await game.page.getByRole("button", { name: "Done" }).tap();
    await game.settle();
    const result = await game.download(() => game.tap(SAVE_A_FILE));
    await game.tap(COPY_A_LINK);
    const resultLink = await game.page.evaluate(() => navigator.clipboard.readText());

    const pooled = withFile(result, (path) => {
      assert.match(winded(["replay", path, "--verify"]), /matches all/);
      return withFile({ name: "mail.txt", text: resultLink }, (mail) =>
        JSON.parse(winded(["playtests", dirname(path), mail, "--json", "--bouts", "2"])),
      );
    });
    const [{ scenario, rules, bouts, files }] = pooled.groups;
    assert.deepEqual([scenario, rules, bouts, pooled.copies], ["Sparring", "stamina-die", 1, 1]);
    assert.deepEqual([files[0].note, files[0].answers], ["Resting felt <safe>.", { fun: "yes", fiddly: "no" }]);

    await game.tap(NEXT_RULE);
    await game.press("Enter");
    await game.title(/Round 1 · Red to act/);
    await game.tap(FIRST_BUTTON);
    await game.until("he pays from the other rule's pool", () => game.eventsOf("track").length);
    assert.equal(await ownBout(), own);

    await game.open(resultLink);
    await game.title(/Lab$/);
    await game.drop({ "from-ann.json": result.text, "broken.json": "{" });
    assert.deepEqual(libraryIn(await game.stored()), [`Winded/Playtests/${result.name}`]);
    assert.equal(game.page.url(), site);
  }));

test("a link that has been cut short opens no fight, and the game goes on", () =>
  withGame({}, async (game, site) => {
    await game.open(sparLink(site).slice(0, -40));
    await game.click(PLAY_TAB);
    assert.equal(await game.page.title(), "Winded", "the click closes the message");
    await game.click(PLAY_TAB);
    await game.title(/Champion/);
  }));
