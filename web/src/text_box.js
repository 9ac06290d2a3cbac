// A text box of the page's own: for typing on a tablet, and for copying where the browser refuses its clipboard.

import { element } from "./element.js";

let wasTapped = false;
/** @type {string | undefined} */
let edited;
let wake = () => {};

/**
 * @param {string} title
 * @param {string} text
 * @param {(text: string) => void} onDone
 */
function showTextBox(title, text, onDone) {
  const dialog = element("text-box", HTMLDialogElement);
  const field = element("text-box-field", HTMLTextAreaElement);
  element("text-box-title", HTMLElement).textContent = title;
  element("text-box-done", HTMLElement).onclick = () => dialog.close();
  field.value = text;
  dialog.onclose = () => {
    element("game", HTMLCanvasElement).focus();
    onDone(field.value);
    wake();
  };
  dialog.showModal();
  return field;
}

/** @param {() => void} wakeGame */
export function prepareTextBox(wakeGame) {
  wake = wakeGame;
  const canvas = element("game", HTMLCanvasElement);
  canvas.addEventListener("pointerup", ({ pointerType }) => (wasTapped = pointerType === "touch"));
  canvas.addEventListener("keydown", () => (wasTapped = false));

  // A page that did not come by HTTPS has no clipboard, and Safari may refuse one that did.
  const clipboard = navigator.clipboard ?? {};
  const write = clipboard.writeText?.bind(clipboard);
  /** @param {string} text */
  async function writeText(text) {
    try {
      await write(text);
    } catch {
      showTextBox("This browser would not copy it. Please copy it from here.", text, () => {}).select();
    }
  }
  Object.defineProperty(navigator, "clipboard", { value: Object.assign(clipboard, { writeText }) });
}

/** @param {string} text What is in the game's field that has just been selected. */
export function editIfTapped(text) {
  if (wasTapped) showTextBox("Type here", text, (text) => (edited = text));
  wasTapped = false;
}

export function takeEditedText() {
  const text = edited;
  edited = undefined;
  return text;
}
