// What the page remembers between visits.

const PREFIX = "miti.1.";

/**
 * A browser may refuse storage, and the page then only forgets.
 * @template {object} State
 * @param {string} name
 * @param {State} fresh
 * @returns {State}
 */
export function load(name, fresh) {
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(PREFIX + name) ?? "{}") };
  } catch {
    return fresh;
  }
}

/**
 * @param {string} name
 * @param {object} state
 */
export function save(name, state) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(state));
  } catch {
    // See `load`.
  }
}

/** @type {{language: "zh" | "en", theme: "light" | "dark" | null}} */
export const settings = load("settings", { language: "zh", theme: null });
