// The part of what `wasm-bindgen` generates that the page uses.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
