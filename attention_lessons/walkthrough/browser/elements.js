// The small parts that the views are made of. Strings become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  // Otherwise Back or a reload refills a control without telling its view, which then shows another value's result.
  if (tag === "input" || tag === "select") made.setAttribute("autocomplete", "off");
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} message with fields such as {name}
 * @param {Record<string, string | number>} values
 */
export const fill = (message, values) => message.replace(/\{(\w+)[^}]*\}/g, (_, name) => String(values[name]));

/** @param {number} value */
export const written = (value, digits = 2) =>
  value === -Infinity
    ? "−∞"
    : value
        .toFixed(digits)
        .replace(/^-(?=[0.]*$)/, "")
        .replace("-", "−");

/** @param {number} share */
export const chance = (share) =>
  share > 0.999 ? "> 99.9%" : share < 0.001 ? "< 0.1%" : `${(100 * share).toFixed(1)}%`;

// The colours of helpers/theme.py, made light enough for black text.
const COLOURS = {
  embeddings: [70, 190, 150],
  states: [176, 151, 205],
  queries: [240, 140, 60],
  values: [230, 160, 197],
  weights: [70, 155, 220],
};
/** @typedef {keyof typeof COLOURS} Kind */

/**
 * The kind's colour above zero, and grey below.
 * @param {number} value full colour at ±1
 * @param {Kind} kind
 */
export function tint(value, kind = "weights") {
  const full = value < 0 ? [160, 160, 160] : COLOURS[kind];
  const share = Math.min(Math.abs(value), 1);
  return `background:rgb(${full.map((part) => Math.round(250 + (part - 250) * share))});color:#000`;
}

/**
 * A text box under a button for each preset.
 * @param {string[]} presets
 * @param {import("./types").Words} words
 * @param {() => void} changed
 */
export function textBox(presets, words, changed) {
  const box = element("input", { type: "text", "aria-label": words.sentence, spellcheck: "false" });
  box.value = presets[0] ?? "";
  box.oninput = changed;
  const buttons = presets.map((text) => {
    const button = element("button", { type: "button" }, text);
    button.onclick = () => {
      box.value = text;
      changed();
    };
    return button;
  });
  return { box, buttons: element("div", { class: "walk-presets" }, ...buttons) };
}

/**
 * Why `text` is not shown, if it is not.
 * @param {string} text
 * @param {import("./types").Words} words
 */
export function refusal(text, words) {
  const [length, limit] = [[...text].length, Number(words.limit)];
  if (length > limit) return fill(words.too_long, { length, limit });
  return text.trim() ? "" : words.empty;
}

/**
 * @param {import("./types").Trace} trace
 * @param {string[]} labels
 * @param {import("./types").Words} words
 */
export function verdict({ probabilities }, labels, words) {
  const best = probabilities.indexOf(Math.max(...probabilities));
  return fill(words.prediction, { label: labels[best], probability: chance(probabilities[best]) });
}
