// The search box. The library and the entries load when it is first used.
import { element, fill } from "../../../attention_lessons/walkthrough/browser/elements.js";
import { all, say } from "./document.js";
import { ranker } from "./ranking.js";

/** @param {string} src */
const load = (src) =>
  new Promise((resolve) => {
    document.head.append(Object.assign(element("script", { src }), { onload: resolve }));
  });

/**
 * @param {string} text
 * @param {string[]} words
 */
function excerpt(text, words) {
  const [lower, ...sought] = [text, ...words].map((each) => each.toLowerCase().replaceAll("z", "s"));
  const word = sought.find((each) => each && lower.includes(each)) ?? "";
  const [at, end] = [lower.indexOf(word), lower.indexOf(word) + word.length];
  const before = (at > 40 ? "…" : "") + text.slice(Math.max(0, at - 40), at);
  return element("small", {}, before, element("mark", {}, text.slice(at, end)), `${text.slice(end, end + 80)}…`);
}

export function searchBox() {
  const [form] = all("form[role=search]");
  const [results, status, list] = all(".results, [role=status], ol", form);
  const box = /** @type {HTMLInputElement} */ (all("input", form)[0]);
  const { entries = "", library = "" } = form.dataset;
  /** @type {Promise<ReturnType<typeof ranker>> | undefined} */
  let ready;

  async function search() {
    ready ??= Promise.all([load(entries), load(library)]).then(() => ranker(window.searchEntries));
    const found = (await ready)(box.value);
    const items = found.slice(0, 20).map((hit) => {
      const { page, heading, url, text } = window.searchEntries[hit.id];
      const href = new URL(`../${url}`, new URL(entries, location.href)).href;
      const title = element("b", {}, heading ? `${page} › ${heading}` : page);
      return element("li", {}, element("a", { href }, title, excerpt(text, [box.value.trim(), ...hit.terms])));
    });
    status.textContent = fill(found.length ? say.found : say.not_found, { count: found.length });
    list.replaceChildren(...items);
    results.hidden = !box.value.trim();
  }

  box.oninput = box.onfocus = search;
  form.onsubmit = (event) => {
    event.preventDefault();
    all("a", list)[0]?.click();
  };
  form.onkeydown = (event) => {
    const stops = [box, ...all("a", list)];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by && !event.isComposing) {
      stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + by]?.focus();
      event.preventDefault();
    }
    if (event.key === "Escape") {
      box.value = "";
      box.focus();
      results.hidden = true;
    }
  };
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, ({ target }) => {
      const isLink = kind === "click" && target instanceof Element && target.closest("a");
      if (isLink || (target instanceof Node && !form.contains(target))) results.hidden = true;
    });
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || /** @type {Element} */ (event.target).matches("input, select")) return;
    event.preventDefault();
    box.focus();
  });
}
