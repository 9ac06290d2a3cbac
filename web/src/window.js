// Between the page and the game's canvas: keys, dropped and picked files, the title and the address.

import { element } from "./element.js";
import { TEMPORARY, write } from "./files.js";
import { showFailure, warn } from "./messages.js";
import { prepareTextBox } from "./text_box.js";

/** The largest file of any kind that Winded reads. */
const MAX_FILE_MIB = 256;
/** With Ctrl or Command, these edit text or undo. Every other such shortcut is the browser's. */
const EDITING_KEYS = /^(Key[ACVXYZ]|Backspace|Delete|Arrow\w+|Home|End|(Control|Meta|Shift)\w+)$/;
/** The game has a use for these, and by themselves they would scroll, search or leave the canvas. */
const KEYS_TO_HOLD_BACK = /^(Tab|Space|Backspace|Slash|Quote|Arrow\w+)$/;
/** The key under which the tab keeps where he is in the game. */
const PLACE = "winded place";

/** @type {string[]} */
const dropped = [];
/** @type {string[]} */
const picked = [];
let wake = () => {};
let filesReceived = 0;

/**
 * @param {string} code
 * @param {boolean} ctrl
 */
export function isBrowserKey(code, ctrl) {
  return /^F\d+$/.test(code) || (ctrl && !EDITING_KEYS.test(code));
}

/** @param {KeyboardEvent} event */
function routeKey(event) {
  // Apple's Option types letters, and so does AltGr, which comes as Ctrl and Alt together.
  const typesLetters = /Mac|iPad|iPhone/.test(navigator.userAgent) || event.getModifierState("AltGraph");
  const isShortcut = event.altKey && !event.ctrlKey && !typesLetters;
  const ctrl = (event.ctrlKey && !event.altKey) || event.metaKey;
  // A shortcut goes by its letter, wherever the keyboard has that.
  const code = ctrl && /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  if (isShortcut || isBrowserKey(code, ctrl)) {
    event.stopPropagation();
  } else if (event.target instanceof HTMLCanvasElement && KEYS_TO_HOLD_BACK.test(event.code)) {
    event.preventDefault();
  }
}

/**
 * Puts files where the game can read them, and their paths in `queue`.
 * @param {File[]} files
 * @param {string[]} queue
 */
async function receive(files, queue) {
  const paths = [];
  for (const file of files) {
    try {
      if (file.size > MAX_FILE_MIB * 2 ** 20) throw new Error(`it is over the limit of ${MAX_FILE_MIB} MiB`);
      // A folder each, since two players' files may have one name.
      const path = `${TEMPORARY}${++filesReceived}/${file.name}`;
      write(path, new Uint8Array(await file.arrayBuffer()));
      paths.push(path);
    } catch (cause) {
      warn(`${file.name} cannot be read: ${cause instanceof Error ? cause.message : cause}`);
    }
  }
  queue.push(...paths);
  element("game", HTMLCanvasElement).focus();
  wake();
}

/**
 * A dropped file, or the files in a dropped folder.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    return [await new Promise((...done) => /** @type {FileSystemFileEntry} */ (entry).file(...done))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...done) => reader.readEntries(...done));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

/** @param {DragEvent} event */
async function receiveDrop(event) {
  event.preventDefault();
  const items = [...(event.dataTransfer?.items ?? [])].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [file] : [];
  });
  await receive((await Promise.all(items)).flat(), dropped);
}

export function listenToPage() {
  const canvas = element("game", HTMLCanvasElement);
  const picker = element("picker", HTMLInputElement);
  // These come before the canvas's own listeners, so that what the browser keeps never reaches the game.
  addEventListener("keydown", routeKey, { capture: true });
  addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), { capture: true });
  // The right button pans the board.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () =>
    showFailure("Winded has stopped", "The browser took the game's graphics away. Reload the page to go on."),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", receiveDrop);
  picker.addEventListener("change", () => receive([...(picker.files ?? [])], picked));
  // Another link has been pasted over this one.
  addEventListener("hashchange", () => location.reload());
  prepareTextBox(wakeGame);
}

/** @param {() => void} callback Has the game draw a frame. */
export function wakeWith(callback) {
  wake = callback;
}

export function wakeGame() {
  wake();
}

export function takeDroppedFiles() {
  return dropped.splice(0);
}

export function takePickedFiles() {
  return picked.splice(0);
}

/**
 * @param {string} extensions
 * @param {boolean} several
 */
export function openPicker(extensions, several) {
  const picker = element("picker", HTMLInputElement);
  // Safari on a tablet greys out any file whose extension it does not know.
  picker.accept = navigator.maxTouchPoints > 0 ? "" : extensions;
  picker.multiple = several;
  picker.value = "";
  picker.click();
}

export function hideProgress() {
  element("loading", HTMLElement).hidden = true;
  element("game", HTMLCanvasElement).focus();
}

/** @param {string} title */
export function showTitle(title) {
  if (document.title !== title) document.title = title;
}

/** @param {string} line */
export function printLine(line) {
  console.log(line);
}

export function address() {
  return location.origin + location.pathname;
}

export function forgetLink() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} text */
export function keepForReload(text) {
  try {
    sessionStorage.setItem(PLACE, text);
  } catch {
    // Storage is blocked or full, and he has been told so.
  }
}

export function keptForReload() {
  try {
    return sessionStorage.getItem(PLACE);
  } catch {
    return null;
  }
}
