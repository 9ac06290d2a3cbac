// What the page says when the game cannot, each time with a way to download the user's work.

import { element } from "./element.js";
import { download, keys, nameOf } from "./files.js";

/** @type {[RegExp, string][]} The files that hold somebody's work, and what to call each kind. */
const KINDS_OF_WORK = [
  [/^temporary\/unsaved\//, "Unsaved changes"],
  [/\/unfinished-bout[\w-]*\.json$/, "An unfinished bout"],
  [/^Winded\//, "Your library"],
  [/^data\/history\/\d+\.json$/, "A finished bout"],
];

let hasFailed = false;
let lastWarning = "";

/**
 * @param {string} title
 * @param {string} text
 * @param {string} [cause]
 */
function showMessage(title, text, cause = "") {
  const items = KINDS_OF_WORK.flatMap(([pattern, kind]) =>
    keys()
      .filter((path) => pattern.test(path))
      .map((path) => downloadItem(kind, path)),
  );
  element("message-title", HTMLElement).textContent = title;
  element("message-text", HTMLElement).textContent =
    text + (items.length > 0 ? " You can download your work as files that Winded opens:" : "");
  element("message-files", HTMLElement).replaceChildren(...items);
  element("message-details", HTMLElement).hidden = cause === "";
  element("message-cause", HTMLElement).textContent = cause;

  const dialog = element("message", HTMLDialogElement);
  const button = element("message-button", HTMLElement);
  button.textContent = hasFailed ? "Reload the page" : "Close";
  button.onclick = () => (hasFailed ? location.reload() : dialog.close());
  // There is no game behind it to go back to.
  dialog.onclose = () => hasFailed && dialog.showModal();
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {string} kind
 * @param {string} path
 */
function downloadItem(kind, path) {
  const link = document.createElement("a");
  link.href = "#";
  link.textContent = nameOf(path);
  link.onclick = (event) => {
    event.preventDefault();
    download(path);
  };
  const item = document.createElement("li");
  item.append(`${kind}: `, link);
  return item;
}

/**
 * Says why the game cannot go on. One failure leads to others, so only the first is told.
 * @param {string} title
 * @param {string} text
 * @param {string} [cause]
 */
export function showFailure(title, text, cause) {
  if (hasFailed) return;
  hasFailed = true;
  element("loading", HTMLElement).hidden = true;
  showMessage(title, text, cause);
}

/** @param {string} text */
export function warn(text) {
  const warning = element("warning", HTMLElement);
  element("warning-text", HTMLElement).textContent = text;
  element("warning-close", HTMLElement).onclick = () => (warning.hidden = true);
  element("warning-files", HTMLElement).onclick = () =>
    showMessage("Your work", "Whatever you save or change in the game is listed here.");
  warning.hidden = false;
}

/** @param {unknown} cause */
export function warnOfStorage(cause) {
  const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
  const text = isFull
    ? "This browser's storage is full, so new work will be lost when you leave the page."
    : "This browser does not let Winded store anything, so your work will be lost when you leave the page.";
  // A bout is saved at every turn, and a warning that has been dismissed must not come back each time.
  if (text !== lastWarning) warn(text);
  lastWarning = text;
}
