// The two pinyin keyboards of lesson 03, as attention_lessons/keyboards/ has them. A test holds the two equal.
import { element, fill } from "../../../attention_lessons/walkthrough/browser/elements.js";
import { gruStep, linear, lstmStep, softmax } from "../../../attention_lessons/walkthrough/browser/network.js";

const [FIRST_LETTER_ID, START_ID, END_ID] = [2, 2, 3];

/** @typedef {{caption: string, characters: string, pinyin: string, meaning: string}} Sentence */

/** @param {string} base64 of 16-bit floats */
function halves(base64) {
  const bits = new Uint16Array(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)).buffer);
  return Float32Array.from(bits, (half) => {
    const [power, rest] = [(half >> 10) & 31, (half & 1023) / 1024];
    return (half >> 15 ? -1 : 1) * (power ? 2 ** (power - 15) * (1 + rest) : 2 ** -14 * rest);
  });
}

class Keyboard {
  /**
   * @param {Window["keyboards"]} stored
   * @param {string} kind
   */
  constructor(stored, kind) {
    const own = Object.entries(stored.tensors).filter(([name]) => name.startsWith(kind));
    this.tensors = Object.fromEntries(own.map(([name, data]) => [name.slice(kind.length + 1), halves(data)]));
    this.stored = stored;
    this.looksBack = kind === "attention";
  }

  /** @type {(layer: string, x: ArrayLike<number>, ending?: string) => Float32Array} */
  through(layer, x, ending = "") {
    return linear(this.tensors[`${layer}.weight${ending}`], this.tensors[`${layer}.bias${ending}`], x);
  }

  /** @type {(layer: string, id: number, rows: number) => Float32Array} */
  row(layer, id, rows) {
    const width = this.tensors[`${layer}.weight`].length / rows;
    return this.tensors[`${layer}.weight`].subarray(id * width, (id + 1) * width);
  }

  /** @type {(vectors: Float32Array[], ending: string) => Float32Array[]} */
  read(vectors, ending) {
    const zeros = new Float32Array(this.tensors["lstm.bias_ih_l0"].length / 4);
    /** @type {import("../../../attention_lessons/walkthrough/browser/types").Step} */
    let step = { state: zeros, memory: zeros };
    return vectors.map((x) => {
      step = lstmStep(this.through("lstm", x, `_ih${ending}`), this.through("lstm", step.state, `_hh${ending}`), step);
      return step.state;
    });
  }

  /** @param {number[]} joined the state and the context */
  choose(joined) {
    const hidden = this.through("decoder.output.0", joined).map((x) => Math.max(x, 0));
    const mean = hidden.reduce((a, b) => a + b) / hidden.length;
    const spread = Math.sqrt(hidden.reduce((sum, x) => sum + (x - mean) ** 2, 0) / hidden.length + 1e-5);
    const [scale, shift] = [this.tensors["decoder.output.2.weight"], this.tensors["decoder.output.2.bias"]];
    const normed = hidden.map((x, i) => ((x - mean) / spread) * scale[i] + shift[i]);
    const logits = this.through("decoder.output.3", normed);
    return logits.indexOf(Math.max(...logits));
  }

  /** @param {string} letters */
  write(letters) {
    const { tokens, steps } = this.stored;
    const ids = [...letters].map((letter) => FIRST_LETTER_ID + letter.charCodeAt(0) - "a".charCodeAt(0));
    const vectors = ids.map((id) => this.row("embedding", id, FIRST_LETTER_ID + 26));
    const forward = this.read(vectors, "_l0");
    const backward = this.read([...vectors].reverse(), "_l0_reverse").reverse();
    /** @type {Float32Array} */
    let state = Float32Array.of(...forward[ids.length - 1], ...backward[0]);
    const seen = this.looksBack ? forward.map((own, t) => Float32Array.of(...own, ...backward[t])) : [state];
    const characters = [];
    for (let id = START_ID; characters.length < steps; ) {
      const x = this.row("decoder.embedding", id, tokens.length);
      state = gruStep(this.through("decoder.cell", x, "_ih"), this.through("decoder.cell", state, "_hh"), {
        state,
      }).state;
      const weights = softmax(seen.map((key) => key.reduce((sum, value, i) => sum + value * state[i], 0)));
      id = this.choose([...state, ...state.map((_, i) => seen.reduce((sum, key, t) => sum + weights[t] * key[i], 0))]);
      if (id === END_ID) break;
      characters.push(id > END_ID ? tokens[id] : "?");
    }
    return characters;
  }
}

/** @param {string} text */
const lettersOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("u\u0308", "v")
    .replace(/[^a-z]/g, "");

/** @type {(spellings: string[][], target: string) => boolean[]} */
function marksOf(spellings, target) {
  /** @type {Map<string, [number, boolean[]]>} */
  const known = new Map();
  /** @type {(done: number, place: number) => [number, boolean[]]} */
  function best(done, place) {
    if (done === spellings.length || place === target.length) return [0, spellings.slice(done).map(() => false)];
    let found = known.get(`${done} ${place}`);
    if (!found) {
      const gains = spellings[done].filter((own) => target.startsWith(own, place)).map((own) => own.length);
      /** @type {[number, boolean[]][]} */
      const options = [...gains, 0].map((gain) => {
        const [score, rest] = best(done + 1, place + gain);
        return [gain + score, [gain > 0, ...rest]];
      });
      found = [...options, best(done, place + 1)].reduce((a, b) => (b[0] > a[0] ? b : a));
      known.set(`${done} ${place}`, found);
    }
    return found;
  }
  return best(0, 0)[1];
}

/** @type {{kind: string, keyboard: Keyboard}[]} */
let racers; // unpacked once, since a deck starts the widget again at each press

/** The weights are some megabytes, so only a page that needs them loads them. */
function storedKeyboards() {
  if (window.keyboards) return window.keyboards;
  const styles = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]"));
  const script = element("script", { src: new URL("keyboards.js", styles.href).href });
  return new Promise((done, failed) => {
    [script.onload, script.onerror] = [done, failed];
    document.head.append(script);
  }).then(() => window.keyboards);
}

/**
 * @param {HTMLElement} parent
 * @param {{sentences: Sentence[], words: Record<string, string>, most: number}} widget
 */
export async function keyboardRace(parent, { sentences, words, most }) {
  const stored = await storedKeyboards();
  racers ??= stored.kinds.map((kind) => ({ kind, keyboard: new Keyboard(stored, kind) }));
  const box = element("input", { type: "text", "aria-label": words.box, spellcheck: "false" });
  const view = element("div", { class: "race", "aria-live": "polite" });
  /** @type {(caption: string, characters: string[], right?: boolean[]) => HTMLElement[]} */
  const row = (caption, characters, right) => {
    const boxes = characters.map((character, i) => {
      const [look, sign] = right ? (right[i] ? ["right", "✓"] : ["wrong", "✗"]) : ["", ""];
      return element(
        "span",
        { class: look },
        character + sign,
        element("small", {}, stored.sounds[character]?.[0] ?? "?"),
      );
    });
    return [element("p", {}, caption), element("div", { class: "chips" }, ...boxes)];
  };
  function rows() {
    const letters = lettersOf(box.value);
    if (/[\u3400-\u9fff]/.test(box.value) || !letters) return row(words.letters, []);
    if (letters.length > most) return row(fill(words.too_long, { length: letters.length, most }), []);
    const known = sentences.find((sentence) => lettersOf(sentence.pinyin) === letters);
    const head = known ? row(fill(words.true, known), [...known.characters]) : row(words.by_sound, []);
    const results = racers.flatMap(({ kind, keyboard }) => {
      const characters = keyboard.write(letters);
      const spellings = characters.map((own) => (known ? [own] : (stored.sounds[own] ?? [])));
      const right = marksOf(spellings, known?.characters ?? letters);
      const counts = { right: right.filter(Boolean).length, all: (known?.characters ?? characters).length };
      return row(`${words[kind]} ${fill(known ? words.count : words.fit, counts)}`, characters, right);
    });
    return [...head, ...results];
  }
  const update = () => view.replaceChildren(...rows());
  const buttons = sentences.map(({ caption, pinyin }) => {
    const button = element("button", { type: "button" }, caption);
    button.onclick = () => {
      box.value = pinyin;
      update();
    };
    return button;
  });
  box.oninput = update;
  buttons[0].click();
  const line = element("div", { class: "walk-line" }, box, element("div", { class: "walk-presets" }, ...buttons));
  parent.replaceChildren(element("div", { class: "walk explorer" }, line, view));
}
