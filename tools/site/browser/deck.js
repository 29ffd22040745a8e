// A deck. reveal.js turns, scales and prints it; this fits each slide, and works its widget from the arrow keys.
import { all, loaded } from "./document.js";
import { goLive, startLive } from "./live.js";

/**
 * Fonts differ between machines, so slides are fitted here and not by the builder. deck.css holds the floors.
 * @param {HTMLElement} slide
 */
function fit(slide, from = 100) {
  const [content] = all(".content", slide);
  for (let percent = from; percent >= 50; percent -= 5) {
    slide.style.setProperty("--fit", String(percent / 100));
    if (content.scrollHeight <= content.clientHeight && content.scrollWidth <= content.clientWidth) break;
  }
  // What still overflows must scroll by keyboard too.
  if (content.scrollHeight > content.clientHeight) content.tabIndex = 0;
}

/**
 * A view may grow. The slide only ever shrinks for it, so that it does not jump about.
 * @param {HTMLElement} slide
 */
const shrink = (slide) => fit(slide, Math.round(100 * Number(slide.style.getPropertyValue("--fit") || 1)));

/**
 * Do what a deck's `@press` line says: press a button, tick a box, or "CAPTION = VALUE".
 * @param {HTMLElement} view
 * @param {string} order
 */
function press(view, order) {
  const [caption, value] = order.split(" = ");
  const label = all("label", view).find((each) =>
    [...each.childNodes].some((node) => node instanceof Text && node.data === caption),
  );
  const control = /** @type {HTMLInputElement | undefined} */ (label && all("input, select", label)[0]);
  if (!control || !value) return (control ?? all("button", view).find((each) => each.textContent === order))?.click();
  control.value = control.dataset.labels ? JSON.parse(control.dataset.labels).indexOf(value) : value;
  for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
}

let replayed = Promise.resolve();

/**
 * Start the widget again and repeat the presses so far, so that it shows what the notes speak of, going back too.
 * @param {HTMLElement} slide
 */
function replay(slide) {
  replayed = replayed.then(async () => {
    const [view] = all(".live", slide);
    if (slide.querySelector("[data-press]")) {
      await startLive(view);
      const orders = all("[data-press].visible", slide).flatMap((step) => step.dataset.press?.split("; ") ?? []);
      for (const order of orders) press(view, order);
    }
    await document.fonts.ready;
    shrink(slide);
  });
  return replayed;
}

function arrive() {
  fit(Reveal.getCurrentSlide());
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(".switch"))) link.hash = `/${Reveal.getIndices().h + 1}`;
  return replay(Reveal.getCurrentSlide());
}

function toggleNotes() {
  const showNotes = !Reveal.getConfig().showNotes;
  Reveal.configure({ showNotes });
  Reveal.layout(); // the slide makes room for them
  all("#notes")[0].ariaPressed = String(showNotes);
}

/**
 * The keys that turn slides do so wherever the focus is, unless they have a caret to move.
 * @param {KeyboardEvent} event
 */
function turnFromWidget(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const [isText, isAtEnd] = [box.type === "text", box.selectionStart === box.value?.length];
  const turns = { ArrowRight: isText && !isAtEnd ? 0 : 1, ArrowLeft: isText ? 0 : -1, PageDown: 1, PageUp: -1 };
  const turn = /** @type {Record<string, number>} */ (turns)[event.key];
  if (event.isComposing || event.altKey || !(turn || event.key === "Escape")) return;
  event.preventDefault();
  event.stopPropagation();
  box.blur();
  if (turn) turn > 0 ? Reveal.next() : Reveal.prev();
}

/** @param {KeyboardEvent} event */
const isForDeck = ({ key, target }) =>
  !(target instanceof Element && target.closest(key === " " ? ".live, button, summary" : ".live"));

const isOnPaper = location.search.includes("print-pdf");
all(".tools")[0].hidden = isOnPaper || location.search.includes("receiver"); // the speaker's window
if (location.search.includes("no-answers")) for (const step of all(".fragment")) step.remove();
all("#previous")[0].onclick = () => Reveal.prev();
all("#next")[0].onclick = () => Reveal.next();
all("#notes")[0].onclick = toggleNotes;
for (const button of all(".tools button")) {
  button.onmousedown = (event) => event.preventDefault(); // or the space bar would press it again
}
for (const view of all(".live")) {
  const slide = /** @type {HTMLElement} */ (view.closest("section"));
  view.dataset.preventSwipe = "";
  for (const kind of ["input", "change", "click"]) view.addEventListener(kind, (e) => e.isTrusted && shrink(slide));
  view.addEventListener("keydown", turnFromWidget, true);
}
addEventListener("keydown", (event) => {
  if (isOnPaper || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault(); // only the paper layout has a page for each slide
  location.search = "print-pdf";
});

async function start() {
  await Promise.all([goLive(), window.MathJax?.startup.promise, loaded]);
  const laidOut = new Promise((done) => Reveal.on("pdf-ready", done));
  await Reveal.initialize({
    ...{ width: 1280, height: 720, margin: 0, maxScale: 4, center: false, transition: "none" },
    ...{ hash: true, controls: false, navigationMode: "linear", scrollActivationWidth: 0 },
    ...{ pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1, plugins: [RevealNotes] },
    hashOneBasedIndex: !location.search.includes("receiver"), // the speaker's window counts from 0
    keyboardCondition: isForDeck,
    keyboard: { 78: toggleNotes }, // N
  });
  if (isOnPaper) {
    await laidOut;
    await Promise.all(Reveal.getSlides().map(replay));
    setTimeout(print);
  } else {
    Reveal.on("slidechanged", arrive);
    for (const kind of ["fragmentshown", "fragmenthidden"]) Reveal.on(kind, () => replay(Reveal.getCurrentSlide()));
    await arrive();
  }
  window.deckSettled = () => replayed;
  document.body.dataset.ready = "";
}

start();
