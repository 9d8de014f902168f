// miti in a worker, for the page and for other people's scripts. It runs one call at a time.

/** @typedef {{code: string, message?: string, [fact: string]: unknown}} Facts */
/** @typedef {{loaded: number | null, keepsGames: boolean}} Status `loaded` is a share, until miti is ready. */

/** A call that is told to stop and has not by then loses its worker. */
const TIME_TO_STOP_MS = 3000;

/** It has the keys of miti's error: `code`, `message` and its facts. */
export class MitiError extends Error {
  /** @param {Facts} facts */
  constructor(facts) {
    super(facts.message ?? facts.code);
    this.code = facts.code;
    Object.assign(this, facts);
  }
}

/** A worker's script must be of the page's own origin, so for another site one line imports it. */
function startWorker() {
  const address = new URL("worker.js", import.meta.url);
  const importing = () =>
    URL.createObjectURL(new Blob([`import ${JSON.stringify(address)}`], { type: "text/javascript" }));
  return new Worker(address.origin === location.origin ? address : importing(), { type: "module" });
}

class Miti {
  /** @type {Status} */
  status = { loaded: 0, keepsGames: true };
  /** @type {Set<(status: Status) => void>} */
  listeners = new Set();
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {(message: Record<string, any>) => void} */
  #onReply = () => {};
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  /** After a failure, it starts anew. */
  ready() {
    this.#worker ??= new Promise((resolve, reject) => {
      const worker = startWorker();
      /** @param {Facts} error */
      const fail = (error) => {
        worker.terminate();
        this.#worker = null;
        this.#tell({ loaded: null });
        reject(new MitiError(error));
        this.#onReply({ error });
      };
      worker.onerror = () => fail({ code: "unreachable" });
      worker.onmessage = ({ data }) => {
        if (data.fatal) {
          fail(data.fatal);
        } else if (data.status) {
          this.#tell(data.status);
          if (data.status.loaded === null) {
            resolve(worker);
          }
        } else {
          this.#onReply(data);
        }
      };
    });
    return this.#worker;
  }

  /**
   * Runs an operation. It gives JSON's data, or a `Blob` for a file.
   * @param {string} name
   * @param {object} request
   * @param {{signal?: AbortSignal}} options
   */
  call(name, request = {}, { signal } = {}) {
    const text = JSON.stringify(request);
    const answer = this.#lastCall.then(() => this.#run(name, text, signal));
    this.#lastCall = answer.catch(() => {});
    return answer;
  }

  /**
   * A busy worker hears no message, but it can see that an address has been revoked.
   * @param {string} name
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<unknown>}
   */
  async #run(name, request, signal) {
    const worker = await this.ready();
    if (signal?.aborted) {
      throw new MitiError({ code: "cancelled" });
    }
    const permit = URL.createObjectURL(new Blob(["1"]));
    let timer = 0;
    const stop = () => {
      URL.revokeObjectURL(permit);
      timer = setTimeout(
        () => worker.dispatchEvent(new MessageEvent("message", { data: { fatal: { code: "cancelled" } } })),
        TIME_TO_STOP_MS,
      );
    };
    signal?.addEventListener("abort", stop);
    worker.postMessage({ name, request, permit });
    const { error, type, body } = await new Promise((resolve) => (this.#onReply = resolve));
    signal?.removeEventListener("abort", stop);
    clearTimeout(timer);
    URL.revokeObjectURL(permit);
    if (error) {
      throw new MitiError(error);
    }
    return type === "application/json" ? JSON.parse(new TextDecoder().decode(body)) : new Blob([body], { type });
  }

  /** @param {Partial<Status>} change */
  #tell(change) {
    this.status = { ...this.status, ...change };
    this.listeners.forEach((listener) => listener(this.status));
  }
}

export const miti = new Miti();

/**
 * Resolves once the dictionary is loaded. Every call gives the same engine.
 * @param {{onStatus?: (status: Status) => void}} options
 */
export async function open({ onStatus } = {}) {
  if (onStatus) {
    miti.listeners.add(onStatus);
  }
  await miti.ready();
  return { call: miti.call.bind(miti) };
}
