// The browser's storage, which every tab shares and which the browser may close at any time.

const STORE = "files";
/** Some browsers never answer a request to open their storage. */
const PATIENCE_MS = 10_000;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @type {IDBDatabase | undefined} */
let database;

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

/** Opens a new connection, in place of any other. */
export async function connect() {
  const opening = indexedDB.open("winded", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
  const opened = await resultOf(opening);
  database?.close();
  database = opened;
}

/** @param {IDBTransactionMode} mode */
function begin(mode) {
  if (!database) throw new Error("the browser's storage is not open");
  return database.transaction(STORE, mode);
}

/**
 * What is stored at `path` or, with none, everything.
 * @param {string} [path]
 * @returns {Promise<Map<string, Bytes>>}
 */
export async function load(path) {
  const stored = await resultOf(begin("readonly").objectStore(STORE).getAll(path));
  return new Map(stored.map(({ path, bytes }) => [path, bytes]));
}

/**
 * Stores `bytes` or, with none, removes the file. It is all asked for at once, so that closing the
 * page cannot stop it half-way.
 * @param {string} path
 * @param {Bytes | undefined} bytes
 * @returns {Promise<Bytes | undefined>} What was there before.
 */
export function replace(path, bytes) {
  return new Promise((resolve, reject) => {
    const transaction = begin("readwrite");
    const store = transaction.objectStore(STORE);
    const before = store.get(path);
    transaction.oncomplete = () => resolve(before.result?.bytes);
    transaction.onabort = () => reject(transaction.error);
    if (bytes) store.put({ path, bytes });
    else store.delete(path);
    transaction.commit();
  });
}
