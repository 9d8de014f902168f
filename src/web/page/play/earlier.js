// The page once kept a round's answer and guesses by itself. Such a round is played over to miti.

/** @import {Call} from "../core/transport.js" */

/**
 * Only the number of hints was saved. They count as taken before the last guess, which may have ended the round.
 * @param {Call} call
 * @param {{answer: string, guesses?: string[], hints?: number, hasGivenUp?: boolean}} stored
 */
export async function replay(call, { answer, guesses = [], hints = 0, hasGivenUp = false }) {
  const { round } = await call("round/start", { answer });
  for (const guess of guesses.slice(0, -1)) {
    await call("round/guess", { round, guess });
  }
  await call("round/hint", { round, hints });
  for (const guess of guesses.slice(-1)) {
    await call("round/guess", { round, guess });
  }
  return hasGivenUp ? call("round/resign", { round }) : { round };
}
