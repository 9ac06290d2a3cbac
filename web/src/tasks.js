// The workers that play bouts, one for each core but the page's, and the queue of requests for them.

import { reportCrash } from "./start.js";

/** A worker that is still on a withdrawn job after this long is replaced. */
const PATIENCE_MS = 1000;
/** The longest that background work keeps the page's own thread. */
const SLICE_MS = 20;
/** Each has its own copy of the program's memory. */
const MOST_WORKERS = 8;

/** @type {WebAssembly.Module | undefined} */
let program;
/** @type {Job[]} */
let waiting = [];
/** @type {Set<BoutWorker>} */
const workers = new Set();
let lastPause = 0;

/** @param {WebAssembly.Module} module */
export function useProgram(module) {
  program = module;
}

export function workerCount() {
  return program ? Math.min(Math.max(1, (navigator.hardwareConcurrency || 2) - 1), MOST_WORKERS) : 0;
}

export class Job {
  isWithdrawn = false;

  /** @param {string} request */
  constructor(request) {
    this.request = request;
    /** @type {(answer?: Uint8Array) => void} */
    this.finish = () => {};
    /** @type {Promise<Uint8Array | undefined>} Nothing, if it fails or is withdrawn. */
    this.answer = new Promise((resolve) => (this.finish = resolve));
    waiting.push(this);
    shareOutJobs();
  }

  withdraw() {
    this.isWithdrawn = true;
    this.finish();
    waiting = waiting.filter((job) => job !== this);
    const worker = [...workers].find((it) => it.jobs.includes(this));
    if (worker) setTimeout(() => worker.jobs.includes(this) && worker.stop(), PATIENCE_MS);
  }
}

class BoutWorker {
  isReady = false;
  /** @type {Job[]} The one that it is on, and then the next. */
  jobs = [];
  #thread = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  constructor() {
    this.#thread.onerror = (event) => (this.isReady ? reportCrash(event.message) : giveUpWorkers());
    this.#thread.onmessage = ({ data }) => {
      if (data.crash) return this.isReady ? reportCrash(data.crash) : giveUpWorkers();
      this.isReady = true;
      if (data.answer) this.jobs.shift()?.finish(data.answer);
      shareOutJobs();
    };
    this.#thread.postMessage(program);
  }

  /** @param {Job} job */
  take(job) {
    this.jobs.push(job);
    this.#thread.postMessage(job.request);
  }

  /** Its other job goes back to the front of the queue, unless that has been withdrawn too. */
  stop() {
    this.#thread.terminate();
    workers.delete(this);
    waiting.unshift(...this.jobs.splice(0).filter((job) => !job.isWithdrawn));
    shareOutJobs();
  }
}

/** One could not be started, as when the site has been replaced since the page was loaded. The page plays its own bouts. */
function giveUpWorkers() {
  program = undefined;
  for (const worker of workers) worker.stop();
  shareOutJobs();
}

/**
 * Each worker holds a second job, so that it does not wait for a busy page to hand it one.
 * @returns {void}
 */
function shareOutJobs() {
  if (!program) return waiting.splice(0).forEach((job) => job.finish());
  const busy = [...workers].filter((worker) => worker.jobs.length > 0).length;
  try {
    while (workers.size < Math.min(workerCount(), busy + waiting.length)) workers.add(new BoutWorker());
  } catch {
    return giveUpWorkers();
  }
  for (const held of [0, 1]) {
    for (const worker of workers) {
      const job = worker.isReady && worker.jobs.length === held && waiting.shift();
      if (job) worker.take(job);
    }
  }
}

/** Something to wait for, if background work has had the page's thread for long enough. */
export function pauseIfDue() {
  if (performance.now() < lastPause + SLICE_MS) return undefined;
  // Unlike a timer, a message is not held back while the page is in another tab.
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve((lastPause = performance.now()));
    };
  });
}
