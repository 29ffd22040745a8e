const deck = document.getElementById("deck");
const slides = [...deck.querySelectorAll(".slide")];
const languageSwitch = deck.querySelector(".switch");
let current = 0;

// Fonts differ between machines, so slides are fitted here and not by the builder. deck.css holds the floors.
function fit(slide) {
  const content = slide.querySelector(".content");
  for (let percent = 100; percent >= 50; percent -= 5) {
    slide.style.setProperty("--fit", percent / 100);
    if (content.scrollHeight <= content.clientHeight && content.scrollWidth <= content.clientWidth) return;
  }
}

function show(index) {
  current = Math.max(0, Math.min(slides.length - 1, index));
  slides.forEach((slide, i) => slide.classList.toggle("current", i === current));
  history.replaceState(null, "", `#${current + 1}`);
  if (languageSwitch) languageSwitch.hash = location.hash;
}

const followHash = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
const resize = () => deck.style.setProperty("--window", Math.min(innerWidth / 1280, innerHeight / 720));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("summary")) return;
  const [back, on] = [current - 1, current + 1];
  const target = {
    ArrowLeft: back, ArrowUp: back, PageUp: back,
    ArrowRight: on, ArrowDown: on, PageDown: on,
    " ": event.shiftKey ? back : on,
    Home: 0, End: slides.length - 1,
  }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  show(target);
});
document.getElementById("previous").onclick = () => show(current - 1);
document.getElementById("next").onclick = () => show(current + 1);
// A button that kept the focus would be pressed again by the space bar.
deck.querySelectorAll("button").forEach((button) => (button.onmousedown = (event) => event.preventDefault()));
deck.addEventListener("toggle", (event) => fit(event.target.closest(".slide")), true);
addEventListener("hashchange", followHash);
addEventListener("resize", resize);
addEventListener("load", async () => {
  await window.MathJax?.startup.promise;
  await document.fonts.ready;
  slides.forEach(fit);
  deck.dataset.fitted = "";
});
resize();
followHash();
