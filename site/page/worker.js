// Runs the engine, and keeps its user's games.

import { Keeper } from "./keeper.js";
import { load } from "./loading.js";

/** @import {Engine} from "./engine.js" */

const TIME_BETWEEN_LOOKS_MS = 100;

let isReady = false;
let permit = "";
let nextLook = 0;
let isStopped = false;
/** @type {boolean | undefined} A browser that reads no such address at all must not seem to stop everything. */
let canLook;

/** @param {string} address */
function isReadable(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** The engine asks this all the time. */
function mitiShouldStop() {
  if (!isStopped && performance.now() > nextLook) {
    canLook ??= isReadable(URL.createObjectURL(new Blob(["1"])));
    isStopped = canLook && !isReadable(permit);
    nextLook = performance.now() + TIME_BETWEEN_LOOKS_MS;
  }
  return isStopped;
}
Object.assign(self, { mitiShouldStop });

/**
 * The engine throws its errors as JSON. After anything else it cannot be trusted.
 * @param {unknown} error
 */
function report(error) {
  const code = error instanceof TypeError && !isReady ? "unreachable" : "no-engine";
  postMessage(
    typeof error === "string" && isReady ? { error: JSON.parse(error) } : { fatal: { code, message: String(error) } },
  );
}

/**
 * If another tab has saved meanwhile, the call is made again after that.
 * @param {Engine} engine
 * @param {Keeper} keeper
 * @param {{name: string, request: string, permit: string}} call
 */
async function answer(engine, keeper, call) {
  for (;;) {
    await keeper.catchUp();
    [permit, nextLook, isStopped] = [call.permit, performance.now() + TIME_BETWEEN_LOOKS_MS, false];
    const reply = engine.call(call.name, call.request);
    const { media_type: type, body, may_have_written } = reply;
    reply.free();
    if (!may_have_written || (await keeper.save())) {
      return postMessage({ type, body }, { transfer: [body.buffer] });
    }
  }
}

async function start() {
  const engine = await load((loaded) => postMessage({ status: { loaded } }));
  const keeper = new Keeper(engine, (keepsGames) => postMessage({ status: { keepsGames } }));
  self.onmessage = ({ data }) => answer(engine, keeper, data).catch(report);
  isReady = true;
  postMessage({ status: { loaded: null } });
}

start().catch(report);
