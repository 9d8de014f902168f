// What a request fails with.

/** One of miti's errors, or `unreachable`. Anything else that is thrown is a fault of the page. */
export class Failure extends Error {
  /** @param {{code: string, [fact: string]: unknown}} facts */
  constructor(facts) {
    super(facts.code);
    this.code = facts.code;
    this.facts = facts;
  }
}
