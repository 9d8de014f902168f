// Fetches the engine and the dictionary, and keeps both for the next visit.
//
// The dictionary travels packed. Unpacking takes seconds on a phone, so it is kept unpacked too.

import { ENGINE, IMAGE, VECTOR_FUNCTIONS, VERSION } from "./build.js";
import startEngine, { Engine } from "./engine.js";

const UNPACKED = new URL("unpacked.db", import.meta.url);
/** The share of the progress that downloading is. */
const DOWNLOADING = 0.9;
const LONGEST_SILENCE_MS = 30_000;
const WASM = "application/wasm";
/** A module with one vector instruction. */
const WITH_A_VECTOR = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];
const [NOP, UNREACHABLE, I32_CONST, RETURN, END] = [0x01, 0x00, 0x41, 0x0f, 0x0b];

/** It has the name that the service worker gives it. There is none on an insecure page, or where storage is denied. */
async function openCache() {
  try {
    const prefix = `miti ${new URL("../..", import.meta.url)} `;
    const cache = await caches.open(prefix + VERSION);
    // They are listed from the oldest. The version before stays, for the tabs that still run it.
    const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
    names.slice(0, Math.max(0, names.indexOf(prefix + VERSION) - 1)).forEach((name) => caches.delete(name));
    return cache;
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {Promise<T> | undefined} arriving
 * @returns {Promise<T>}
 */
function inTime(arriving) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new TypeError("the network is silent")), LONGEST_SILENCE_MS);
    arriving?.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Fails with a `TypeError`, as `fetch` does, unless the whole file comes.
 * @param {{name: string, bytes: number}} file
 * @param {Cache | null} cache
 * @param {(bytes: number) => void} onMore
 */
async function download({ name, bytes }, cache, onMore) {
  const address = new URL(name, import.meta.url);
  const kept = await cache?.match(address).catch(() => undefined);
  const reply = kept ?? (await inTime(fetch(address)));
  const [content, reader] = [new Uint8Array(bytes), reply.body?.getReader()];
  let length = 0;
  for (let part; reply.ok && (part = (await inTime(reader?.read()))?.value); length += part.length) {
    content.set(part.subarray(0, bytes - Math.min(length, bytes)), Math.min(length, bytes));
    onMore(part.length);
  }
  if (length !== bytes) {
    await cache?.delete(address);
    throw new TypeError(`${name} did not arrive whole`);
  }
  if (!kept) {
    await cache
      ?.put(address, new Response(content, { headers: name === ENGINE.name ? { "Content-Type": WASM } : {} }))
      .catch(() => {});
  }
  return content;
}

/**
 * In a browser that has no vectors, each function that uses one returns 0 instead. `src/simd128.rs` says why that is safe.
 * @param {Uint8Array<ArrayBuffer>} module
 */
function withoutVectors(module) {
  for (const [start, end] of VECTOR_FUNCTIONS) {
    const noLocals = 0;
    module.fill(NOP, start, end).set([noLocals, I32_CONST, 0, RETURN], start);
    module.set([UNREACHABLE, END], end - 2);
  }
  return module;
}

/**
 * A kept module is compiled as it is read, and the browser may remember the result.
 * @param {Cache | null} cache
 * @param {(bytes: number) => void} onMore
 */
async function compile(cache, onMore) {
  const hasVectors = WebAssembly.validate(new Uint8Array(WITH_A_VECTOR));
  const kept = hasVectors && (await cache?.match(new URL(ENGINE.name, import.meta.url)).catch(() => undefined));
  if (kept && kept.headers.get("Content-Type") === WASM) {
    onMore(ENGINE.bytes);
    return WebAssembly.compileStreaming(kept);
  }
  const module = await download(ENGINE, cache, onMore);
  return WebAssembly.compile(hasVectors ? module : withoutVectors(module));
}

/** @param {(share: number) => void} onProgress */
export async function load(onProgress) {
  const cache = await openCache();
  const unpacked = await cache?.match(UNPACKED).catch(() => undefined);
  let arrived = 0;
  /** @param {number} bytes */
  const onMore = (bytes) => unpacked || onProgress((DOWNLOADING * (arrived += bytes)) / (ENGINE.bytes + IMAGE.bytes));
  const starting = compile(cache, onMore).then((module) => startEngine({ module_or_path: module }));
  if (unpacked) {
    try {
      const [image] = await Promise.all([unpacked.arrayBuffer(), starting]);
      return Engine.open(new Uint8Array(image));
    } catch (error) {
      // It may be this copy that is at fault, and the next try then makes another.
      await cache?.delete(UNPACKED);
      throw error;
    }
  }
  const [packed] = await Promise.all([download(IMAGE, cache, onMore), starting]);
  const engine = Engine.unpack(packed, IMAGE.unpackedBytes);
  cache?.put(UNPACKED, new Response(/** @type {Uint8Array<ArrayBuffer>} */ (engine.image(false)))).catch(() => {});
  return engine;
}
