// The user's files. The program reads them from memory, which is kept in step with the browser's storage.

import { connect, load, replace } from "./database.js";

/** @typedef {import("./database.js").Bytes} Bytes */

/** What is under this lasts only as long as the page. */
export const TEMPORARY = "temporary/";
/** His library and his drafts, of which no version may be lost. */
const WORK = /^(Winded|data\/\w+-drafts)\//;
const RETRY_MS = 5000;

/** @type {Map<string, Bytes>} */
const files = new Map();
/** @type {Map<string, number>} How often each file has changed, and anything in each folder. */
const changeCounts = new Map();
/** @type {Map<string, (Bytes | undefined)[]>} For each file that is not yet stored, the versions that this tab has seen. */
const unstored = new Map();
/** @type {BroadcastChannel | undefined} It is there once the stored files have been read. */
let otherTabs;
/** @type {Promise<void> | undefined} */
let recovery;
let hasAskedToPersist = false;
/** @type {(cause: unknown) => void} */
let reportFailure = () => {};
let reportChange = () => {};

/**
 * @param {(cause: unknown) => void} onFailure Called whenever something cannot be stored.
 * @param {() => void} onChange Called when another tab has changed a file.
 */
export async function loadStoredFiles(onFailure, onChange) {
  [reportFailure, reportChange] = [onFailure, onChange];
  try {
    await connect();
    await takeIn();
  } catch (cause) {
    // Nothing is stored from then on, since it might replace a file that could not be read.
    return onFailure(cause);
  }
  otherTabs = new BroadcastChannel("winded files");
  otherTabs.onmessage = ({ data: path }) => takeIn(path).catch(recover);
  // A tab that the browser had put to sleep may have missed some messages.
  document.addEventListener("visibilitychange", () => document.hidden || takeIn().catch(recover));
}

/**
 * Reads one stored file, or all of them. What this tab has changed meanwhile is left alone.
 * @param {string} [only]
 */
async function takeIn(only) {
  const countsBefore = new Map(changeCounts);
  const stored = await load(only);
  for (const path of only ? [only] : new Set([...stored.keys(), ...files.keys()])) {
    const isAhead = unstored.has(path) || changeCounts.get(path) !== countsBefore.get(path);
    if (!isAhead && !path.startsWith(TEMPORARY) && !isSame(files.get(path), stored.get(path))) {
      set(path, stored.get(path));
      reportChange();
    }
  }
}

/**
 * @param {Bytes | undefined} one
 * @param {Bytes | undefined} other
 */
function isSame(one, other) {
  return one && other ? indexedDB.cmp(one, other) === 0 : one === other;
}

/**
 * @param {string} path
 * @param {Bytes | undefined} bytes
 */
function set(path, bytes) {
  if (bytes) files.set(path, bytes);
  else files.delete(path);
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
    changeCounts.set(path.slice(0, end), changeCount(path.slice(0, end)) + 1);
  }
}

/**
 * @param {string} path
 * @param {Bytes | undefined} bytes
 */
function change(path, bytes) {
  const seen = [...(unstored.get(path) ?? [files.get(path)]), bytes];
  set(path, bytes);
  if (!otherTabs || path.startsWith(TEMPORARY)) return;
  unstored.set(path, seen);
  store(path).catch(recover);
  if (WORK.test(path) && !hasAskedToPersist) {
    // Otherwise a browser may clear a site's storage when it is short of room, or after a week unused.
    hasAskedToPersist = true;
    navigator.storage?.persist?.();
  }
}

/**
 * If it turns out to have replaced work that this tab never saw, that is kept under another name.
 * @param {string} path
 */
async function store(path) {
  const seen = unstored.get(path) ?? [];
  const replaced = await replace(path, files.get(path));
  if (unstored.get(path) === seen) unstored.delete(path);
  otherTabs?.postMessage(path);
  if (replaced && WORK.test(path) && !seen.some((version) => isSame(version, replaced))) {
    change(
      path.replace(/\.\w+$|$/, (extension) => `-${Date.now()}${extension}`),
      replaced,
    );
    reportChange();
  }
}

/** Safari closes the connection of a tab in the background. All that waits is stored over a new one. */
function recover() {
  recovery ??= connect()
    .then(() => Promise.all([...unstored.keys()].map(store)))
    .then(() => takeIn())
    .catch((cause) => {
      reportFailure(cause);
      setTimeout(recover, RETRY_MS);
    })
    .finally(() => (recovery = undefined));
}

/** @param {string} path A file or a folder. */
export function changeCount(path) {
  return changeCounts.get(path) ?? 0;
}

export function keys() {
  return [...files.keys()];
}

/** @param {string} path */
export function sizeOf(path) {
  return files.get(path)?.length;
}

/**
 * @param {string} path
 * @param {number} limit
 */
export function read(path, limit) {
  return files.get(path)?.subarray(0, limit);
}

/**
 * @param {string} path
 * @param {Uint8Array} contents
 */
export function write(path, contents) {
  // What is given is a view of the program's own memory.
  change(path, contents.slice());
}

/** @param {string} path */
export function remove(path) {
  if (files.has(path)) change(path, undefined);
}

/** @param {string} path */
export function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {string} path */
export function download(path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([files.get(path) ?? ""], { type: "application/octet-stream" }));
  link.download = nameOf(path);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
