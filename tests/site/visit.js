// One visit, run by the page itself, for the browsers that no test drives. It reports to its host.

const report = (result) => fetch(`report?${encodeURIComponent(JSON.stringify(result))}`);
const found = async (selector) => {
  while (!document.querySelector(selector)) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return document.querySelector(selector);
};

async function visit() {
  const miti = await (await import("./miti.js")).open();
  if (!localStorage.visited) {
    localStorage.visited = "once";
    (await found(".solitaire button.primary")).click();
    await found(".chain li");
    await navigator.serviceWorker.ready;
    await report({ step: "go offline" });
    return location.reload();
  }
  const opening = (await found(".chain li")).dataset.word;
  const { guess } = await miti.call("wordle/next", { clues: ["春风得意 2022 0000 0020 0000", "hint 蛇"] });
  const signal = AbortSignal.timeout(300);
  const search = miti.call("solitaire/analyze", { history: ["一心一意"], time_ms: 86_400_000 }, { signal });
  const stopped = await search.catch((error) => error.message);
  const { words } = await miti.call("crossword/make", { seed: 1 });
  const file = await miti.call("paper", { words });
  const started = performance.now();
  const { found: hand } = await miti.call("hand/try", { digest: "e5054cebdfc9b0e67be3c9515e65e033", time_ms: 90_000 });
  const seconds = (performance.now() - started) / 1000;
  const warning = document.querySelector(".host .warning")?.textContent ?? null;
  await report({ step: "done", opening, guess, stopped, words, bytes: file.size, hand: hand.hand, seconds, warning });
}

visit().catch((error) => report({ step: "failed", error: `${error} ${error.stack}` }));
