// One sentence going through a trained model, a stage at a time. JupyterLab, the pages and the decks all run this.
import { detail } from "./detail.js";
import { element, fill, refusal, textBox, verdict } from "./elements.js";
import { mapCells, STAGES } from "./map.js";
import { Network } from "./network.js";

const PADDING = 2; // tokens
const MOST_COLUMNS = 7;

/**
 * Every stop on the way: each reader stops at each token.
 * @param {number} length
 * @returns {{stage: typeof STAGES[number], token?: number}[]}
 */
function route(length) {
  const forward = [...Array(length).keys()];
  /** @type {Record<string, (number | undefined)[]>} */
  const tokens = { forward, backward: [...forward].reverse() };
  return STAGES.flatMap((stage) => (tokens[stage] ?? [undefined]).map((token) => ({ stage, token })));
}

/**
 * @param {HTMLElement} parent
 * @param {import("./types").Settings} settings
 */
export function walkthrough(parent, settings) {
  const { words, model } = settings;
  const network = new Network(model);
  const { box, buttons } = textBox(settings.presets, words, update);
  const [padding, mask] = [0, 1].map(() => element("input", { type: "checkbox" }));
  const back = element("button", { type: "button", class: "walk-back" }, `← ${words.back}`);
  const next = element("button", { type: "button", class: "walk-next" }, `${words.next} →`);
  const [counter, answer] = [element("span"), element("b", { class: "walk-answer", role: "status" })];
  const [side, aside] = [element("div", { class: "walk-detail" }), element("p", { class: "walk-aside" })];
  const earlier = element("button", { type: "button", "aria-label": words.earlier }, "‹");
  const later = element("button", { type: "button", "aria-label": words.later }, "›");
  const pager = element("span", { class: "walk-pager" }, earlier, " ", later);
  const stageButtons = STAGES.map((stage) => element("button", { type: "button" }, words[stage]));
  const rows = stageButtons.map((button) => element("tr", {}, element("th", { scope: "row" }, button)));
  const body = element(
    "div",
    { class: "walk-body" },
    element("div", { class: "walk-map" }, element("table", {}, ...rows), pager, aside),
    side,
  );
  const root = element(
    "div",
    { class: "walk", role: "group", "aria-label": words.title, tabindex: 0 },
    element("div", { class: "walk-line" }, box, buttons),
    element(
      "div",
      { class: "walk-line" },
      back,
      next,
      counter,
      element("label", {}, padding, words.padding),
      element("label", {}, mask, words.mask),
      answer,
    ),
    body,
  );

  /** @type {import("./map.js").Place} */
  const place = { stage: "tokens", token: 0 };
  let trace = network.run("");
  let first = 0; // of the columns that there is room for

  function stop() {
    const stops = route(trace.length);
    const token = Math.min(place.token, trace.length - 1);
    return { stops, at: stops.findIndex((s) => s.stage === place.stage && (s.token ?? token) === token) };
  }

  function update() {
    const problem = refusal(box.value, words);
    mask.disabled = !padding.checked;
    body.style.visibility = problem ? "hidden" : "";
    if (!problem) trace = network.run(box.value, padding.checked ? PADDING : 0, mask.checked);
    answer.textContent = problem || verdict(trace, model.labels, words);
    place.token = Math.min(place.token, trace.ids.length - 1);
    draw();
  }

  function draw() {
    const all = trace.ids.length;
    const room = Math.max(3, Math.min(MOST_COLUMNS, Math.floor((root.clientWidth || 800) / 80)));
    first = Math.max(0, place.token - room + 1, Math.min(first, place.token, all - room));
    pager.hidden = all <= room;
    earlier.onclick = () => moveToken(first - place.token - 1);
    later.onclick = () => moveToken(first + room - place.token);
    const columns = [...trace.ids.keys()].slice(first, first + room);
    mapCells(trace, columns, place, model.labels, words).forEach((cells, row) => {
      while (rows[row].cells.length > 1) rows[row].deleteCell(1);
      rows[row].append(...cells);
      stageButtons[row].setAttribute("aria-current", STAGES[row] === place.stage ? "step" : "false");
    });
    const unknown = trace.ids.filter((id) => id === 0).length;
    const remarks = [
      all > room ? fill(words.some_columns, { first: first + 1, last: first + room, all }) : "",
      unknown === trace.length ? words.all_unknown : unknown ? words.some_unknown : "",
    ];
    aside.textContent = remarks.join(" ").trim() || words.help;
    const { stops, at } = stop();
    counter.textContent = `${at + 1} / ${stops.length}`;
    follow(place.token);
  }

  /** @param {number} token */
  function follow(token) {
    place.token = token;
    side.replaceChildren(...detail(network, trace, place, settings));
    for (const part of root.querySelectorAll("[data-token]")) {
      part.classList.toggle("walk-followed", part.getAttribute("data-token") === String(token));
    }
  }

  /** @param {number} index */
  function go(index) {
    const { stage, token } = stop().stops[index] ?? place;
    Object.assign(place, { stage, token: token ?? place.token });
    draw();
  }

  /** @param {number} by */
  function moveToken(by) {
    place.token = Math.max(0, Math.min(place.token + by, trace.ids.length - 1));
    draw();
  }

  mask.checked = true;
  padding.onchange = mask.onchange = update;
  back.onclick = () => go(stop().at - 1);
  next.onclick = () => go(stop().at + 1);
  stageButtons.forEach((button, row) => {
    button.onclick = () => go(stop().stops.findIndex(({ stage }) => stage === STAGES[row]));
  });
  for (const row of rows) {
    // Not pointerover, which also fires when a step redraws the cell under a resting pointer.
    row.onpointermove = row.onpointerdown = ({ target }) => {
      const token = /** @type {Element} */ (target).closest("[data-token]")?.getAttribute("data-token");
      if (token && Number(token) !== place.token) moveToken(Number(token) - place.token);
    };
  }
  root.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (/^\S$/.test(event.key)) event.stopPropagation(); // or in JupyterLab, a stray X would cut the cell
    /** @type {Record<string, () => void>} */
    const keys =
      event.target === box
        ? { Enter: () => next.focus() }
        : {
            ArrowLeft: () => back.click(),
            ArrowRight: () => next.click(),
            ArrowUp: () => moveToken(-1),
            ArrowDown: () => moveToken(1),
          };
    if (!keys[event.key]) return;
    keys[event.key]();
    event.preventDefault();
    event.stopPropagation(); // or a deck would turn its slide as well
  };
  parent.append(root);
  update();
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(parent);
  return { go: (/** @type {typeof STAGES[number]} */ stage) => stageButtons[STAGES.indexOf(stage)].click() };
}
