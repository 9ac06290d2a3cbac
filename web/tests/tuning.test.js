// The browser gives what the desktop gives.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { winded, withFile, withGame } from "./harness.js";

const WATCH_TAB = [262, 24];
const LAB_TAB = [320, 24];
/** The far end of the slider for "Drops on". */
const SLIDER = [916, 197];
const COMPARE = [138, 116];
const ADD_A_GOAL = [75, 247];
const BREATHERS = [120, 302];
/** The box for "Drops on", below one goal. */
const DROPS_ON = [31, 370];
const BOUTS_FIELD = [96, 632];
const RUN = [100, 669];
const FIND_THE_NUMBERS = [260, 669];
const SAVE_THE_PAGE = [90, 704];

test("a seed gives the desktop's bout, and a slider the desktop's verdict, from a worker for each spare core", () =>
  withGame({}, async (game, site) => {
    await game.page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
    await game.open(`${site}?json&seed=7`);
    await game.click(WATCH_TAB);
    for (let step = 0; step < 6; step++) await game.press("]");
    await game.until("blows have been struck", () => game.eventsOf("stamina_roll").length > 3);
    await game.press("Space");
    const shown = game.events.filter(({ event }) => event !== "verdict");
    const lines = winded(["bout", "champion", "--seed", "7", "--json"]).trim().split("\n");
    assert.deepEqual(
      shown,
      lines.slice(0, shown.length).map((line) => JSON.parse(line)),
    );

    await game.click(SLIDER);
    const isOfChange = (/** @type {any} */ { variants }) => variants.length === 2 && variants[0].bouts >= 40;
    const verdict = await game.until("there is a verdict", () => game.eventsOf("verdict").find(isOfChange));
    await game.press("Space");
    const edit = await game.until("the change is logged", () => game.eventsOf("edit").at(-1));
    const change = `stamina.drop_on=${edit.change.split(" ").at(-1)}`;
    const flags = ["--set", change, "--seed", "7", "--bouts", `${verdict.variants[0].bouts}`, "--json"];
    const figures = (/** @type {any} */ { variants }) =>
      variants.map((/** @type {any} */ { sides, measures, fighters, lengths }) => ({
        sides,
        measures,
        fighters,
        lengths,
      }));
    assert.deepEqual(figures(verdict), figures(JSON.parse(winded(["compare", "champion", ...flags]))));
    assert.equal(game.page.workers().length, 2);
  }));

test("a foe who looks ahead does so in a worker", () =>
  withGame({}, async (game, site) => {
    await game.open(winded(["share", "duel", "--ai", "Sword=tactician", "--link", `${site}?json&seed=4`]).trim());
    await game.press("Enter");
    await game.until("he has taken a turn", () => game.eventsOf("turn").length);
    const lines = winded(["bout", "duel", "--ai", "Sword=tactician", "--seed", "4", "--json"]).trim().split("\n");
    const desktop = lines.map((line) => JSON.parse(line)).find(({ event }) => event === "turn");
    assert.deepEqual(game.eventsOf("turn")[0], desktop);
    assert.ok(game.page.workers().length > 0);
  }));

/**
 * Presses `button` on a study of 30 bouts, and gives its page once that has all of `words`.
 * @param {Parameters<Parameters<typeof withGame>[1]>[0]} game
 * @param {number[]} button
 * @param {string} words
 */
async function pageOfStudy(game, button, words) {
  await game.click(BOUTS_FIELD);
  await game.page.keyboard.type("30");
  await game.press("Enter");
  await game.click(button);
  /** @type {string[]} */
  const pages = [];
  game.page.on("download", async (download) => pages.push(await readFile(await download.path(), "utf8")));
  // The button appears once the first bouts have been played, and the page then grows.
  const saveAndLook = () => game.click(SAVE_THE_PAGE).then(() => pages.find((page) => page.includes(words)));
  return game.until(`the page says "${words}"`, saveAndLook);
}

test("the Lab compares rulesets, and its page is downloaded", () =>
  withGame({}, async (game, site) => {
    await game.open(site);
    await game.click(LAB_TAB);
    await game.click(COMPARE);
    const page = await pageOfStudy(game, RUN, "Who wins");
    const { variants } = JSON.parse(
      winded(["compare", "champion", "--rules", "none,stamina-die", "--bouts", "30", "--json"]),
    );
    for (const { sides } of variants) assert.ok(page.includes(`${(100 * sides[0].win_rate).toFixed(1)}%`));
  }));

test("the search for a rule's numbers finds what the desktop finds", () =>
  withGame({}, async (game, site) => {
    await game.open(site);
    for (const control of [LAB_TAB, ADD_A_GOAL, BREATHERS, DROPS_ON]) await game.click(control);
    const page = await pageOfStudy(game, FIND_THE_NUMBERS, "The rule meets");
    const goals = {
      name: "goals.toml",
      text: 'goals = [{ scenario = "duel", measure = "breather_every", between = [4, 6] }]',
    };
    withFile(goals, (file) => {
      const flags = ["--goals", file, "--fit", "stamina.drop_on=0..3", "--bouts", "30", "--quick", "--json"];
      const { verdict } = JSON.parse(winded(["scorecard", "stamina-die", ...flags]));
      // The first two sentences are about the search, which a page to post leaves out.
      for (const sentence of verdict.slice(2)) assert.ok(page.includes(sentence), sentence);
    });
  }));
