// Says why the page did not start. It is no module, and uses no new syntax, so that it runs when they do not.

/** @param {unknown} error */
function showScriptError(error) {
  document.documentElement.dataset.fallback = "script";
  const detail = document.getElementById("fallback-detail");
  if (detail) {
    detail.textContent = String(error);
  }
}

// A file's failure to load does not bubble.
window.addEventListener(
  "error",
  (event) => {
    if (event.target instanceof HTMLScriptElement || event.target instanceof HTMLLinkElement) {
      document.documentElement.dataset.incomplete = "";
    } else {
      showScriptError(event.message);
    }
  },
  true,
);
window.addEventListener("unhandledrejection", (event) => showScriptError(event.reason));
window.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#fallback-retry")) {
    location.reload();
  }
});
