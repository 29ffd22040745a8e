// A deck. reveal.js turns, scales and prints it; this fits each slide and keeps the keys of live views their own.
import { all, loaded } from "./document.js";
import { goLive } from "./live.js";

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

function arrive() {
  const slide = Reveal.getCurrentSlide();
  fit(slide);
  document.fonts.ready.then(() => fit(slide));
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(".switch"))) {
    link.hash = `/slide-${slide.dataset.cell?.replace(/-\d$/, "")}`;
  }
}

function toggleNotes() {
  const showNotes = !Reveal.getConfig().showNotes;
  Reveal.configure({ showNotes });
  all("#notes")[0].ariaPressed = String(showNotes);
}

/** @param {KeyboardEvent} event */
const isForDeck = ({ key, target }) =>
  !(target instanceof Element && target.closest(key === " " ? ".live, button, summary" : ".live"));

all(".tools")[0].hidden = /receiver|print-pdf/.test(location.search); // in the speaker's window, and on paper
all("#previous")[0].onclick = () => Reveal.prev();
all("#next")[0].onclick = () => Reveal.next();
all("#notes")[0].onclick = toggleNotes;
for (const button of all(".tools button")) {
  button.onmousedown = (event) => event.preventDefault(); // or the space bar would press it again
}
for (const view of all(".live")) {
  view.dataset.preventSwipe = "";
  // A view may grow. The slide only ever shrinks for it, so that it does not jump about.
  const shrink = (/** @type {Event} */ event) => {
    const slide = view.closest("section");
    if (slide && event.isTrusted) fit(slide, Math.round(100 * Number(slide.style.getPropertyValue("--fit"))));
  };
  for (const kind of ["input", "change", "click", "keyup"]) view.addEventListener(kind, shrink);
  view.addEventListener("keydown", (event) => {
    const turn = { PageDown: () => Reveal.next(), PageUp: () => Reveal.prev(), Escape: () => {} }[event.key];
    if (!turn) return;
    /** @type {HTMLElement} */ (event.target).blur(); // a clicker works wherever the focus is
    event.preventDefault();
    turn();
  });
}

Promise.all([goLive(), window.MathJax?.startup.promise, loaded])
  .then(() => {
    Reveal.on("slidechanged", arrive);
    Reveal.on("pdf-ready", () => {
      for (const slide of Reveal.getSlides()) fit(slide);
    });
    return Reveal.initialize({
      ...{ width: 1280, height: 720, margin: 0, maxScale: 4, center: false, transition: "none" },
      ...{ hash: true, controls: false, navigationMode: "linear", scrollActivationWidth: 0 },
      ...{ pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1, plugins: [RevealNotes] },
      hashOneBasedIndex: !location.search.includes("receiver"), // the speaker's window counts from 0
      keyboardCondition: isForDeck,
      keyboard: { 78: toggleNotes }, // N
    });
  })
  .then(async () => {
    if (!location.search.includes("print-pdf")) arrive();
    await document.fonts.ready;
    document.body.dataset.ready = "";
  });
