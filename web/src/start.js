// What the program is told when it starts, in the page or in one of its workers.

import { showFailure } from "./messages.js";

export function isWorker() {
  return typeof document === "undefined";
}

/** @param {string} name */
export function parameter(name) {
  return new URLSearchParams(location.search).get(name);
}

export function fragment() {
  return location.hash;
}

/** @param {string} cause */
export function reportCrash(cause) {
  if (isWorker()) {
    postMessage({ crash: cause });
  } else {
    console.error(cause);
    showFailure("Winded has stopped", "Something went wrong in the game itself. Reload the page to go on.", cause);
  }
}

/**
 * The program answers for itself, once it has started in a worker.
 * @param {(request: string) => Uint8Array} answer
 */
export function answerRequestsWith(answer) {
  addEventListener("message", ({ data }) => postMessage({ answer: answer(data) }));
  postMessage({ ready: true });
}
