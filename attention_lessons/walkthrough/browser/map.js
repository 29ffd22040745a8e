// The walk-through's left side: the whole model, with a row for each stage and a column for each token.
import { chance, element, tint, written } from "./elements.js";

export const STAGES = /** @type {const} */ ([
  "tokens",
  "ids",
  "vectors",
  "forward",
  "backward",
  "query",
  "scores",
  "weights",
  "context",
  "logits",
  "probabilities",
]);
export const FEATURES = 5; // shown of a vector, or of each direction's half of one

/** @typedef {{stage: typeof STAGES[number], token: number}} Place */

/** @param {ArrayLike<number>} vector */
export const firstFeatures = (vector) => Array.from(vector).slice(0, FEATURES);

/** @param {ArrayLike<number>} vector [2 * hidden] */
export const bothHalves = (vector) =>
  [0, vector.length / 2].flatMap((at) => firstFeatures(Array.from(vector).slice(at, at + vector.length / 2)));

/** @param {number[]} values */
export const largest = (values) => Math.max(1, ...values.filter(Number.isFinite).map(Math.abs));

/** @type {(values: number[], kind: import("./elements.js").Kind, scale?: number) => HTMLElement} */
const strip = (values, kind, scale = 1) =>
  element(
    "span",
    { class: "walk-strip", role: "img", "aria-label": values.map((value) => written(value)).join(", ") },
    ...values.map((value) => element("i", { style: tint(value / scale, kind) })),
  );

/** @type {(share: number, text: string) => HTMLElement} */
const bar = (share, text) => element("span", { class: "walk-bar", style: `--share:${100 * share}%` }, text);

/**
 * @param {import("./types").Trace} trace
 * @param {number[]} columns the tokens that there is room for
 * @param {Place} place
 * @param {string[]} labels
 * @param {import("./types").Words} words
 * @returns {HTMLElement[][]} the cells of each stage
 */
export function mapCells(trace, columns, place, labels, words) {
  /** @type {(draw: (t: number) => Node | string) => HTMLElement[]} */
  const each = (draw) =>
    columns.map((t) => {
      const kind = t >= trace.length ? "walk-pad" : trace.ids[t] === 0 ? "walk-unknown" : "";
      return element("td", { "data-token": t, class: kind }, draw(t));
    });
  /** @type {(...parts: Node[]) => HTMLElement[]} */
  const whole = (...parts) => [
    element("td", { colspan: columns.length }, element("div", { class: "walk-whole" }, ...parts)),
  ];
  /** @type {(direction: number, isAhead: (t: number) => boolean) => HTMLElement[]} */
  const pass = (direction, isAhead) =>
    each((t) => {
      if (t >= trace.length) return "0";
      const isUnread = place.stage === STAGES[3 + direction] && isAhead(t);
      return isUnread ? "→←"[direction] : strip(firstFeatures(trace.passes[direction][t].state), "states");
    });
  /** @type {(text: string, value: number) => HTMLElement} */
  const number = (text, value) => element("span", { class: "walk-number", style: tint(value) }, text);

  return [
    each((t) => element("b", trace.ids[t] ? {} : { title: words.unknown }, trace.tokens[t])),
    each((t) => String(trace.ids[t])),
    each((t) => strip(firstFeatures(trace.vectors[t]), "embeddings", 2)),
    pass(0, (t) => t > place.token),
    pass(1, (t) => t < place.token),
    whole(strip(bothHalves(trace.query), "queries")),
    each((t) => {
      const score = trace.scores[t];
      return score === -Infinity ? written(score) : number(written(score), score / largest(trace.scores));
    }),
    each((t) => bar(trace.weights[t], written(trace.weights[t]))),
    whole(strip(bothHalves(trace.context), "values")),
    whole(...trace.logits.map((logit, c) => number(`${labels[c]} ${written(logit)}`, logit / largest(trace.logits)))),
    whole(...trace.probabilities.map((share, c) => bar(share, `${labels[c]} ${chance(share)}`))),
  ];
}
