// Plays the game's sounds.

/** @type {AudioContext | undefined} */
let context;

// A browser lets a page make sound only from a press, and Safari only while that is being handled.
// A worker loads this module too, and never hears one.
for (const press of ["pointerup", "keydown"]) {
  addEventListener(press, () => void (context ??= new AudioContext()).resume(), { capture: true });
}

/**
 * @param {Float32Array} samples
 * @param {number} rate In samples a second.
 */
export function play(samples, rate) {
  if (context?.state !== "running") return;
  const buffer = context.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
