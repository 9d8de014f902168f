// The controls that every screen is made of. Text only ever becomes text, so nothing imported can be markup.

import { say } from "../core/language.js";
import { h } from "../vendor/preact.js";

/** @import {Draft} from "../core/saved.js" */
/** @typedef {import("../vendor/preact.js").ComponentChildren} Content */

/** The key code of any key that an input method takes. */
const COMPOSING = 229;

/**
 * @param {string} classes
 * @param {Content[]} content
 */
export function box(classes, ...content) {
  return h("div", { class: classes }, ...content);
}

/** @param {Content} text */
export function faint(text) {
  return h("span", { class: "faint" }, text);
}

/**
 * A disabled one keeps the focus, unlike the browser's own.
 * @param {Content} label
 * @param {() => void} press
 * @param {{disabled?: boolean, [attribute: string]: unknown}} attributes
 */
export function button(label, press, { disabled, ...attributes } = {}) {
  const onClick = () => disabled || press();
  return h("button", { type: "button", onClick, "aria-disabled": disabled || undefined, ...attributes }, label);
}

/**
 * @template {string | number} Value
 * @param {string} label
 * @param {readonly Value[]} values
 * @param {(value: Value) => string} nameOf
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 * @param {(value: Value) => string | null | undefined} groupOf The values of a group must stand together.
 */
export function select(label, values, nameOf, chosen, choose, groupOf = () => null) {
  /** @param {Event} event */
  const onChange = (event) => choose(values[/** @type {HTMLSelectElement} */ (event.target).selectedIndex]);
  /** @param {Value} value */
  const option = (value) => h("option", { value }, nameOf(value));
  const options = values.map((value, index) => {
    const group = groupOf(value);
    const members = () => values.filter((other) => groupOf(other) === group).map(option);
    return group ? group !== groupOf(values[index - 1]) && h("optgroup", { label: group }, members()) : option(value);
  });
  return h(
    "label",
    { class: "choice" },
    faint(label),
    h("select", { "aria-label": label, value: chosen, onChange }, options),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} choose
 */
export function checkbox(label, checked, choose) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onChange: () => choose(!checked) }),
    label,
  );
}

/**
 * A line of text with its button.
 * @param {Draft} draft
 * @param {{prompt: string, action: string, send: (text: string) => void, disabled?: boolean}} options
 */
export function textField(draft, { prompt, action, send, disabled }) {
  const submit = () => disabled || send(draft.text.trim());
  const input = h("input", {
    type: "text",
    value: draft.text,
    placeholder: prompt,
    "aria-label": prompt,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterkeyhint: "send",
    onInput: (event) => (draft.text = /** @type {HTMLInputElement} */ (event.target).value),
    // Safari reports the Enter that ends a composition after its end, with the code of a composing key.
    onKeyDown: (event) => {
      if (event.key === "Enter" && !event.isComposing && event.keyCode !== COMPOSING && !event.repeat) {
        event.preventDefault();
        submit();
      }
    },
  });
  /** @param {Event} event */
  const keepKeyboardOpen = (event) => event.preventDefault();
  return box("field", input, button(action, submit, { class: "primary", disabled, onMouseDown: keepKeyboardOpen }));
}

/**
 * @param {string} prompt
 * @param {string} value
 * @param {(text: string) => void} change
 * @param {number} rows With one, it is a plain field.
 */
export function textBox(prompt, value, change, rows = 1) {
  /** @param {Event} event */
  const onInput = (event) => change(/** @type {HTMLInputElement} */ (event.target).value);
  const common = {
    value,
    placeholder: prompt,
    "aria-label": prompt,
    autocapitalize: /** @type {const} */ ("off"),
    spellcheck: false,
    onInput,
  };
  return rows === 1 ? h("input", { type: "text", ...common }) : h("textarea", { rows, ...common });
}

/**
 * @param {"plain" | "good" | "warning"} mood
 * @param {string} text
 * @param {Content[]} buttons
 */
export function notice(mood, text, ...buttons) {
  return h("div", { class: `notice ${mood}`, role: "status" }, h("span", null, text), ...buttons);
}

/**
 * Says what the last step discarded, and offers it back.
 * @param {{notice?: import("../core/saved.js").Notice}} saved
 * @param {() => void} undo
 */
export function undoNotice({ notice: discarded }, undo) {
  return (
    discarded &&
    notice("plain", say(discarded.key, discarded.values), button(say("page.undo"), undo, { class: "undo" }))
  );
}

/**
 * Why what was entered is refused.
 * @param {string | null | undefined} text
 */
export function complaint(text) {
  return text ? h("p", { class: "complaint", role: "alert" }, text) : null;
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function section(title, ...content) {
  return box("card stack", h("h3", null, title), ...content);
}

/**
 * @param {string[]} header
 * @param {Content[][]} rows
 * @param {string} classes
 */
export function table(header, rows, classes) {
  const head = h(
    "tr",
    null,
    header.map((name) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      null,
      row.map((cell) => h("td", null, cell)),
    ),
  );
  return h("table", { class: classes }, h("thead", null, head), h("tbody", null, body));
}
