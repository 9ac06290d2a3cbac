// The user's files. The program reads them from memory, and each change is passed on to IndexedDB.

/** What is under this lasts only as long as the page. */
export const TEMPORARY = "temporary/";
const STORE = "files";
/** Some browsers never answer a request to open their storage. */
const PATIENCE_MS = 10_000;

/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const files = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {(cause: unknown) => void} */
let reportFailure = () => {};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new Error("the browser's storage does not answer")), PATIENCE_MS);
  });
}

/** @param {(cause: unknown) => void} onFailure Called whenever something cannot be stored. */
export async function loadStoredFiles(onFailure) {
  reportFailure = onFailure;
  try {
    const opening = indexedDB.open("winded", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    const opened = await resultOf(opening);
    const stored = await resultOf(opened.transaction(STORE).objectStore(STORE).getAll());
    for (const { path, bytes } of stored) files.set(path, bytes);
    // Only now: a write to storage that could not be read might replace a file that is in it.
    database = opened;
  } catch (cause) {
    onFailure(cause);
  }
}

/**
 * @param {string} path
 * @param {(store: IDBObjectStore) => unknown} change
 */
function store(path, change) {
  if (!database || path.startsWith(TEMPORARY)) return;
  try {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => reportFailure(transaction.error);
    change(transaction.objectStore(STORE));
    transaction.commit();
  } catch (cause) {
    reportFailure(cause);
  }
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
  const bytes = contents.slice();
  files.set(path, bytes);
  store(path, (files) => files.put({ path, bytes }));
}

/** @param {string} path */
export function remove(path) {
  if (files.delete(path)) store(path, (files) => files.delete(path));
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
