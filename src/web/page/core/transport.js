// Takes a request to miti. Nothing else in the page knows that there is a server.

/** @typedef {import("miti-api").paths} Paths */
/** @typedef {import("miti-api").components["schemas"]} Api */
/** @typedef {keyof Paths extends `/api/${infer Rest}` ? Rest : never} Name */
/**
 * @template {Name} N
 * @typedef {Paths[`/api/${N}`] extends {post: {requestBody: {content: {"application/json": infer Body}}}} ? Body : {lang: string}} Request
 */
/**
 * @template {Name} N
 * @typedef {NonNullable<Paths[`/api/${N}`]["post" | "get"]> extends {responses: {200: {content: {"application/json": infer Body}}}} ? Body : Blob} Answer
 */
/** @typedef {<N extends Name>(name: N, request: Request<N>) => Promise<Answer<N>>} Call */

/** One of miti's errors, or `unreachable`. Anything else that is thrown is a fault of the page. */
export class Failure extends Error {
  /** @param {{code: string, [fact: string]: unknown}} facts */
  constructor(facts) {
    super(facts.code);
    this.code = facts.code;
    this.facts = facts;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof Failure && codes.includes(error.code);
}

/** @typedef {"zh" | "zh-TW" | "en"} Language */
/** @type {Language} That of every answer. In `zh-TW` its words are traditional too. */
export let language = "zh";

/** @param {Language} chosen */
export function answerIn(chosen) {
  language = chosen;
}

/**
 * Runs an operation of miti's table, or gets the `catalogue`.
 * @template {Name} N
 * @param {N} name
 * @param {Request<N>} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answer<N>>}
 */
export async function call(name, request, signal) {
  const unreachable = () => Promise.reject(new Failure({ code: "unreachable" }));
  const headers = { "Content-Type": "application/json" };
  const wording = { lang: language, all_traditional: language === "zh-TW" };
  // Relative, since a proxy may serve the page under a path.
  const sent =
    name === "catalogue"
      ? fetch(`api/${name}?${new URLSearchParams(/** @type {Request<"catalogue">} */ (request))}`, { signal })
      : fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify({ ...wording, .../** @type {object} */ (request) }), signal });
  const reply = await sent.catch(unreachable);
  // A page of HTML comes from something in between, such as a proxy or a network's sign-in.
  const isFile = reply.ok && !/json|html/.test(reply.headers.get("Content-Type") ?? "");
  const body = await (isFile ? reply.blob() : reply.json()).catch(unreachable);
  if (reply.ok) {
    return body;
  }
  return body?.error?.code ? Promise.reject(new Failure(body.error)) : unreachable();
}
