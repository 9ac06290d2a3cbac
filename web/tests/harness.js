// Serves the built site as any plain file server would, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createReadStream, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** Drawing in software is slow, and slower on a busy machine. */
export const PATIENCE_MS = 120_000;

/** The site is served from a folder, as GitHub Pages serves it. */
export async function serve() {
  const server = createServer((request, response) => {
    const name = new URL(request.url ?? "", "http://localhost").pathname.match(
      /^\/winded\/((?:files-\d+\/)?[\w.-]*)$/,
    )?.[1];
    const file = join(ROOT, "web/dist", name || "index.html");
    if (name === undefined || !existsSync(file)) return void response.writeHead(404).end();
    createReadStream(file).pipe(response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream"));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}/winded/`, close: () => server.close().closeAllConnections() };
}

/** @param {string[]} names The first program of any of these names. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** @param {string[]} [flags] */
function launch(flags = []) {
  const executablePath = process.env.CHROMIUM ?? findProgram(["chromium", "google-chrome"]);
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
  });
}

/**
 * What the desktop's `winded` prints.
 * @param {string[]} words
 * @param {string} [profile]
 */
export function winded(words, profile = "debug") {
  const program = process.env.WINDED ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), profile, "winded");
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/**
 * Runs `work` on a page of a fresh browser, as a first visitor would have it.
 * @param {import("playwright-core").BrowserContextOptions & { flags?: string[] }} options
 * @param {(game: Game, site: string) => Promise<void>} work
 */
export async function withGame({ flags, ...options }, work) {
  const [site, browser] = [await serve(), await launch(flags)];
  try {
    const viewport = { width: 1024, height: 768 };
    const context = await browser.newContext({
      viewport,
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const game = new Game(await context.newPage());
    await work(game, site.address).catch(async (failure) => {
      const path = join(tmpdir(), `winded-failure-${Date.now()}.png`);
      console.error(`The page at the failure is in ${path}`);
      await game.page.screenshot({ path });
      throw failure;
    });
    assert.deepEqual(game.errors, []);
    assert.deepEqual(
      game.requests.filter((it) => !it.replace(/^blob:/, "").startsWith(new URL(site.address).origin)),
      [],
    );
  } finally {
    await browser.close();
    site.close();
  }
}

/**
 * Gives `work` the path of a file, which lasts until it returns.
 * @template T
 * @param {{ name: string, text: string }} file
 * @param {(path: string) => T} work
 */
export function withFile({ name, text }, work) {
  const folder = mkdtempSync(join(tmpdir(), "winded-"));
  try {
    writeFileSync(join(folder, name), text);
    return work(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * The paths of the user's library.
 * @param {Record<string, string>} stored
 */
export function libraryIn(stored) {
  return Object.keys(stored).filter((path) => path.startsWith("Winded/"));
}

/** One page of the game. What is on its canvas is known by its title, and by the events that it prints. */
class Game {
  /** @type {any[]} */
  events = [];
  /** @type {string[]} */
  errors = [];
  /** @type {string[]} */
  requests = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      if (message.text().startsWith('{"')) this.events.push(JSON.parse(message.text()));
      else if (message.type() === "error") this.errors.push(message.text());
    });
  }

  /** Another tab of the same browser. Its errors count as this one's. */
  async newTab() {
    return Object.assign(new Game(await this.page.context().newPage()), { errors: this.errors });
  }

  /** @param {string} [address] Without one, the page is reloaded. */
  async open(address) {
    this.events = [];
    await (address ? this.page.goto(address) : this.page.reload());
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    await this.settle();
  }

  /** Waits for the frames in which the game takes in an input, and lays out what comes of it. */
  async settle(frames = 6) {
    for (let frame = 0; frame < frames; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /**
   * @template T
   * @param {string} what
   * @param {() => T | Promise<T>} find
   * @returns {Promise<NonNullable<T>>}
   */
  async until(what, find) {
    for (
      const deadline = Date.now() + PATIENCE_MS;
      Date.now() < deadline && this.errors.length === 0;
      await sleep(100)
    ) {
      const found = await find();
      if (found) return found;
    }
    throw new Error(`gave up waiting until ${what}, at “${await this.page.title()}”. ${this.errors.join("\n")}`);
  }

  /** @param {string} kind */
  eventsOf(kind) {
    return this.events.filter(({ event }) => event === kind);
  }

  /** @param {RegExp} pattern */
  title(pattern) {
    return this.until(`the title matches ${pattern}`, async () => (await this.page.title()).match(pattern)?.input);
  }

  /** @param {number[]} place */
  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.settle(3);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** @param {number[]} place */
  async tap([x, y]) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  /** @param {Record<string, string>} files The text of each, by name. */
  async drop(files) {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
    await this.settle();
  }

  /**
   * The name and text of the file that `act` has the browser download.
   * @param {() => Promise<unknown>} act
   */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const text = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
    return { name: download.suggestedFilename(), text };
  }

  /**
   * The text of each file in the browser's storage, by path.
   * @returns {Promise<Record<string, string>>}
   */
  stored() {
    return this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("winded");
          opening.onsuccess = () => {
            const reading = opening.result.transaction("files").objectStore("files").getAll();
            reading.onsuccess = () =>
              resolve(
                Object.fromEntries(reading.result.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)])),
              );
          };
        }),
    );
  }
}
