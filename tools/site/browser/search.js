// The search box. The library and the entries load when it is first used.
import { element, fill } from "../../../attention_lessons/walkthrough/browser/elements.js";
import { all, say } from "./document.js";

/** @param {string} src */
const load = (src) =>
  new Promise((resolve) => {
    document.head.append(Object.assign(element("script", { src }), { onload: resolve }));
  });

/**
 * Chinese has no spaces, so it is cut into overlapping pairs of characters. An entry also gives each one alone.
 * @param {string} text
 */
function terms(text, alone = false) {
  const runs = text.normalize("NFKC").match(/\p{Script=Han}+|[^\P{L}\p{Script=Han}]+|\d+/gu) ?? [];
  return runs.flatMap((run) => {
    const characters = [...run];
    if (!/\p{Script=Han}/u.test(run) || characters.length === 1) return [run];
    return [...characters.slice(1).map((second, i) => characters[i] + second), ...(alone ? characters : [])];
  });
}

/**
 * @param {string} text
 * @param {string[]} words
 */
function excerpt(text, words) {
  const lower = text.toLowerCase();
  const word = words.find((each) => each && lower.includes(each)) ?? "";
  const [at, end] = [lower.indexOf(word), lower.indexOf(word) + word.length];
  const before = (at > 40 ? "…" : "") + text.slice(Math.max(0, at - 40), at);
  return element("small", {}, before, element("mark", {}, text.slice(at, end)), `${text.slice(end, end + 80)}…`);
}

export function searchBox() {
  const [form] = all("form[role=search]");
  const [results, status, list] = all(".results, [role=status], ol", form);
  const box = /** @type {HTMLInputElement} */ (all("input", form)[0]);
  const { entries = "", library = "" } = form.dataset;
  /** @type {Promise<import("minisearch").default> | undefined} */
  let ready;
  const index = () =>
    (ready ??= Promise.all([load(entries), load(library)]).then(() => {
      const made = new MiniSearch({ fields: ["page", "heading", "text"], tokenize: (text) => terms(text, true) });
      made.addAll(window.searchEntries.map((entry, id) => ({ id, ...entry })));
      return made;
    }));

  async function search() {
    const options = { prefix: true, boost: { heading: 4, page: 2 } };
    const found = (await index()).search(box.value, {
      ...options,
      tokenize: (text) => terms(text),
      combineWith: "AND",
    });
    const items = found.slice(0, 20).map((hit) => {
      const { page, heading, url, text } = window.searchEntries[hit.id];
      const href = new URL(`../${url}`, new URL(entries, location.href)).href;
      const title = element("b", {}, heading ? `${page} › ${heading}` : page);
      return element(
        "li",
        {},
        element("a", { href }, title, excerpt(text, [box.value.trim().toLowerCase(), ...hit.terms])),
      );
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
