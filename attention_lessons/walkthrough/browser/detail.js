// The walk-through's right side: one stage's shape, numbers and line of code.
import { chance, element, fill, tint, written } from "./elements.js";
import { bothHalves, FEATURES, firstFeatures, largest } from "./map.js";

const GATES = ["forget", "input", "output", "reset", "update"];
const MOST_ROWS = 5; // of tokens

/** @typedef {import("./elements.js").Kind} Kind */
/** @typedef {{name: string, cells: (number | string)[], token?: number, kind?: Kind, scale?: number}} Row */

/**
 * The shape of a stage's tensor, its table, and the widths of the vectors in that.
 * @param {import("./network.js").Network} network
 * @param {import("./types").Trace} trace
 * @param {import("./map.js").Place} place
 * @param {import("./types").Words} words
 * @returns {{shape: number[], rows: Row[], head?: string[], widths?: number[]}}
 */
function numbersOf({ hidden, model, output }, trace, { stage, token }, words) {
  const time = trace.ids.length;
  const first = Math.max(0, Math.min(token - 2, time - MOST_ROWS));
  /** @type {(cells: (t: number) => Row["cells"], kind?: Kind, scale?: number) => Row[]} */
  const byToken = (cells, kind = "states", scale = 1) =>
    trace.tokens
      .slice(first, first + MOST_ROWS)
      .map((name, i) => ({ name, cells: cells(first + i), token: first + i, kind, scale }));
  /** @type {(name: string, kind: Kind, vector: ArrayLike<number>, ...more: string[]) => Row} */
  const wide = (name, kind, vector, ...more) => ({ name, kind, cells: [...bothHalves(vector), ...more] });
  const [width, halves] = [trace.vectors[0].length, [hidden, hidden]];
  const batch = model.cell === "lstm" ? [1] : []; // lesson 05 has no batch axis before the query

  switch (stage) {
    case "tokens":
      return { shape: [time], head: [words.position], rows: byToken((t) => [String(t)]) };
    case "ids": {
      const rows = byToken((t) => [String(trace.ids[t]), model.tokens[trace.ids[t]]]);
      return { shape: [...batch, time], head: [words.id, words.entry], rows };
    }
    case "vectors":
      return {
        shape: [...batch, time, width],
        rows: byToken((t) => firstFeatures(trace.vectors[t]), "embeddings", 2),
        widths: [width],
      };
    case "forward":
    case "backward": {
      const step = trace.passes[stage === "forward" ? 0 : 1][Math.min(token, trace.length - 1)];
      const rows = Object.entries(step).map(([name, vector]) => ({
        name: words[name],
        cells: firstFeatures(vector),
        kind: /** @type {Kind} */ (GATES.includes(name) ? "weights" : "states"),
      }));
      return { shape: [...batch, time, hidden], rows, widths: [hidden] };
    }
    case "query": {
      const [ahead, back] = [trace.passes[0][trace.length - 1], trace.passes[1][0]].map((s) => firstFeatures(s.state));
      const gap = ahead.map(() => "");
      const rows = [
        { name: `${trace.tokens[trace.length - 1]} →`, cells: [...ahead, ...gap], token: trace.length - 1 },
        { name: `← ${trace.tokens[0]}`, cells: [...gap, ...back], token: 0 },
        wide(words.query, "queries", trace.query),
      ];
      return { shape: [1, 2 * hidden], rows, widths: halves };
    }
    case "scores": {
      const rows = byToken((t) => [...bothHalves(trace.states[t]), written(trace.scores[t])]);
      return {
        shape: [1, time],
        rows: [wide(words.query, "queries", trace.query, words.score), ...rows],
        widths: halves,
      };
    }
    case "weights": {
      const power = (/** @type {number} */ t) => Math.exp(trace.scores[t]);
      const rows = byToken(
        (t) => [
          written(trace.scores[t]),
          power(t) < 1e5 ? written(power(t)) : power(t).toExponential(1),
          trace.weights[t],
        ],
        "weights",
      );
      return { shape: [1, time], head: [words.score, "exp", words.weight], rows };
    }
    case "context": {
      const rows = byToken((t) => [...bothHalves(trace.states[t]), `×${written(trace.weights[t])}`]);
      return { shape: [1, 2 * hidden], rows: [...rows, wide(words.sum, "values", trace.context, "")], widths: halves };
    }
    case "logits": {
      const rows = model.labels.map((label, c) => ({
        ...wide(
          label,
          "weights",
          output.weight.subarray(2 * hidden * c, 2 * hidden * (c + 1)),
          written(trace.logits[c]),
        ),
        scale: largest([...output.weight]),
      }));
      return {
        shape: [1, rows.length],
        rows: [wide(words.context, "values", trace.context, "logit"), ...rows],
        widths: halves,
      };
    }
    case "probabilities": {
      const rows = model.labels.map((name, c) => ({
        name,
        kind: /** @type {Kind} */ ("weights"),
        cells: [written(trace.logits[c]), trace.probabilities[c]],
      }));
      return { shape: [rows.length], head: ["logit", words.probability], rows };
    }
  }
}

/** @param {Row} row */
function rowElement({ name, cells, token, kind = "states", scale = 1 }) {
  // A long row has room for two digits a number.
  const short = (/** @type {number} */ value) =>
    Math.abs(value) < 0.995 ? written(value).replace("0.", ".") : value.toFixed(1).replace("-", "−");
  const write = cells.length > 6 ? short : written;
  return element(
    "tr",
    token === undefined ? {} : { "data-token": token },
    element("th", { scope: "row" }, name),
    ...cells.map((cell) =>
      typeof cell === "string"
        ? element("td", { class: "walk-result" }, cell)
        : element("td", { style: tint(cell / scale, kind) }, write(cell)),
    ),
  );
}

/**
 * @param {import("./network.js").Network} network
 * @param {import("./types").Trace} trace
 * @param {import("./map.js").Place} place
 * @param {import("./types").Settings} settings
 */
export function detail(network, trace, place, { words, code }) {
  const { stage, token } = place;
  const { shape, rows, head, widths = [] } = numbersOf(network, trace, place, words);
  const isPadded = trace.length < trace.ids.length;
  const variant = !isPadded ? "" : trace.scores.includes(-Infinity) ? "masked " : "unmasked ";
  const about = words[`${variant}about ${stage}`] ?? words[`about ${stage}`];
  const share = chance(trace.weights.slice(trace.length).reduce((sum, weight) => sum + weight, 0));
  const heading = head
    ? [element("tr", {}, element("td"), ...head.map((name) => element("th", { scope: "col" }, name)))]
    : [];
  const parts = [];
  if (widths[0] > FEATURES) {
    const counts = { shown: FEATURES * widths.length, all: widths[0] * widths.length };
    parts.push(fill(widths.length > 1 ? words.part_of_halves : words.part, counts));
  }
  if (trace.ids.length > MOST_ROWS && rows.filter((row) => row.token !== undefined).length === MOST_ROWS) {
    parts.push(fill(words.some_tokens, { shown: MOST_ROWS, all: trace.ids.length }));
  }
  return [
    element(
      "div",
      { class: "walk-title" },
      element("b", {}, words[stage]),
      element("code", {}, `${words.shape} [${shape.join(", ")}]`),
    ),
    element("p", {}, fill(about, { token: trace.tokens[Math.min(token, trace.length - 1)], share })),
    element("table", { class: rows[0].cells.length > 6 ? "walk-long" : "" }, ...heading, ...rows.map(rowElement)),
    element("p", { class: "walk-aside" }, parts.join(" ")),
    element("pre", {}, code[variant + stage] ?? code[stage]),
  ];
}
