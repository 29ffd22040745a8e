// The lessons' widgets with no kernel. tools/live.py stored their states, or the model behind them.
import {
  element,
  refusal,
  textBox,
  tint,
  verdict,
  written,
} from "../../../attention_lessons/walkthrough/browser/elements.js";
import { Network } from "../../../attention_lessons/walkthrough/browser/network.js";
import { walkthrough } from "../../../attention_lessons/walkthrough/browser/walkthrough.js";
import { all, embedded, say } from "./document.js";
import { keyboardRace } from "./keyboards.js";

/** @typedef {{kind: string, caption: string, labels: string[], start: number}} Control */

/**
 * @param {Control} control
 * @param {(index: number) => void} choose
 */
function controlElement({ kind, caption, labels, start }, choose) {
  if (kind === "toggle" || kind === "presets") {
    const buttons = (kind === "toggle" ? [caption] : labels).map((text, index) => {
      const button = element(
        "button",
        { "aria-pressed": String(kind === "toggle" ? start === 1 : index === start) },
        text,
      );
      button.onclick = () => {
        const isOn = kind === "presets" || button.ariaPressed === "false";
        for (const other of buttons) other.ariaPressed = String(other === button && isOn);
        choose(kind === "toggle" ? Number(isOn) : index);
      };
      return button;
    });
    return element("span", { class: kind }, ...buttons);
  }
  if (kind === "switch") {
    const box = element("input", { type: "checkbox" });
    box.checked = start === 1;
    box.onchange = () => choose(Number(box.checked));
    return element("label", {}, box, caption);
  }
  if (kind === "list") {
    const list = element("select", {}, ...labels.map((text) => element("option", {}, text)));
    list.selectedIndex = start;
    list.onchange = () => choose(list.selectedIndex);
    return element("label", {}, caption, list);
  }
  const slider = element("input", { type: "range", min: 0, max: labels.length - 1, value: start });
  slider.dataset.labels = JSON.stringify(labels); // a deck sets it by its label
  const value = element("span", { class: "value", "aria-hidden": "true" });
  const show = () => {
    value.textContent = slider.ariaValueText = labels[slider.valueAsNumber];
  };
  slider.oninput = () => {
    show();
    choose(slider.valueAsNumber);
  };
  show();
  return element("label", {}, caption, slider, value);
}

/**
 * @param {HTMLElement} parent
 * @param {{controls: Control[], presets: string[], views: string, unwanted?: string}} widget
 */
async function states(parent, { controls, presets, views, unwanted }) {
  const packed = new Blob([Uint8Array.from(atob(views), (c) => c.charCodeAt(0))]).stream();
  /** @type {string[]} */
  const htmls = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
  const chosen = controls.map((control) => control.start);
  const view = element("div", { class: "view", tabindex: 0 });
  const draw = () => {
    // The lesson's own render function wrote this. Nothing that a visitor types gets here.
    view.innerHTML = htmls[chosen.reduce((at, index, n) => at * controls[n].labels.length + index, 0)];
    for (const note of all(":scope > div", view)) if (unwanted && note.textContent.startsWith(unwanted)) note.remove();
  };
  const inputs = controls.map((control, n) =>
    controlElement(control, (index) => {
      chosen[n] = index;
      draw();
    }),
  );
  const limits = presets.length ? [element("p", { class: "aside" }, say.presets_only)] : [];
  draw();
  parent.replaceChildren(element("div", { class: "inputs" }, ...inputs), view, ...limits);
}

/**
 * The model's answer to any sentence, with each token's weight.
 * @param {HTMLElement} parent
 * @param {import("../../../attention_lessons/walkthrough/browser/types").Settings} settings
 */
function explorer(parent, { model, presets, words }) {
  const network = new Network(model);
  const [answer, chips] = [element("b", { role: "status" }), element("div", { class: "chips" })];
  const { box, buttons } = textBox(presets, words, update);
  function update() {
    const problem = refusal(box.value, words);
    const trace = network.run(problem ? "" : box.value);
    const boxes = trace.tokens.map((token, t) => {
      const below = [written(trace.weights[t]), trace.ids[t] ? "" : words.unknown].join(" ").trim();
      return element(
        "span",
        { class: trace.ids[t] ? "" : "unknown", style: tint(trace.weights[t]) },
        token,
        element("small", {}, below),
      );
    });
    const warning = trace.ids.some(Boolean) ? [] : [element("p", { class: "aside" }, words.all_unknown)];
    answer.textContent = problem || verdict(trace, model.labels, words);
    chips.replaceChildren(...(problem ? [] : [...boxes, ...warning]));
  }
  update();
  parent.replaceChildren(
    element("div", { class: "walk explorer" }, element("div", { class: "walk-line" }, box, buttons), answer, chips),
  );
}

/**
 * Put a widget, as it starts, in the place of what `parent` shows.
 * @param {HTMLElement} parent
 */
export async function startLive(parent, data = embedded("live")) {
  const widget = data.widgets[parent.dataset.live ?? ""];
  const settings = { ...(widget.settings ?? data.settings), presets: widget.presets }; // a deck has several models
  if (widget.kind === "states") return states(parent, widget);
  if (widget.kind === "keyboards") return keyboardRace(parent, widget);
  if (widget.kind === "explorer") return explorer(parent, settings);
  parent.replaceChildren();
  return walkthrough(parent, settings).go("showcase" in parent.dataset ? "scores" : "tokens");
}

/** Replace each snapshot for which the page has data. */
export function goLive() {
  const data = embedded("live");
  return Promise.all(all("[data-live]").map((parent) => startLive(parent, data)));
}
