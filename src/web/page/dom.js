// Builds elements. Text only ever goes in as text nodes, so nothing that was imported can become markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * A name that starts with `on` adds a listener. An attribute that is false or missing is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | EventListener>} attributes
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      made.addEventListener(name.slice("on".length), value);
    } else if (value !== false && value !== null && value !== undefined) {
      made.setAttribute(name, String(value));
    }
  }
  fill(made, ...children);
  return made;
}

/**
 * Replaces an element's children. The keyboard's focus stays with whatever has the same `data-key`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  parent.replaceChildren(...children.flat().filter((child) => typeof child === "string" || child instanceof Node));
  const successor = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (successor instanceof HTMLElement) {
    successor.focus({ preventScroll: true });
  }
}

/**
 * @param {string} classes
 * @param {(Child | Child[])[]} children
 */
export function box(classes, ...children) {
  return element("div", { class: classes }, ...children);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Record<string, string | boolean>} attributes
 */
export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/**
 * @template {string | number} Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function select(label, options, chosen, choose) {
  const items = options.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  const onchange = () => choose(options[list.selectedIndex][0]);
  const list = element("select", { "data-key": label, "aria-label": label, onchange }, items);
  return element("label", {}, element("span", {}, label), list);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} choose
 */
export function checkbox(label, checked, choose) {
  const input = element("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: () => choose(input.checked),
  });
  return element("label", {}, input, label);
}

/** The key code of any key that an input method takes. */
const COMPOSING = 229;

/**
 * A line of text with its button. The Enter that ends a composition sends nothing; Safari reports
 * that one only after the composition is over, with the code of a composing key.
 * @param {string} placeholder
 * @param {string} action
 * @param {(text: string, input: HTMLInputElement) => void} send
 * @param {string} buttonClass
 */
export function textField(placeholder, action, send, buttonClass = "primary") {
  const submit = () => send(input.value.trim(), input);
  const input = element("input", {
    type: "text",
    placeholder,
    "aria-label": placeholder,
    "data-key": "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== COMPOSING) {
      submit();
    }
  });
  return { input, field: box("field", input, button(action, submit, { class: buttonClass })) };
}

/**
 * @param {string[]} header
 * @param {string[][]} rows
 * @param {string} classes
 */
export function table(header, rows, classes = "") {
  const head = element(
    "tr",
    {},
    header.map((name) => element("th", { scope: "col" }, name)),
  );
  const body = rows.map((row) =>
    element(
      "tr",
      {},
      row.map((cell) => element("td", {}, cell)),
    ),
  );
  return element("table", { class: classes }, element("thead", {}, head), element("tbody", {}, body));
}
