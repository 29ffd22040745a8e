"""A browser tab on the site, and what it can find wrong there."""

import re

FAULTS = r"""() => {
  const faults = [];
  const report = (element, what) => {
    const cell = element.closest(".cell, section");
    faults.push(`${cell?.id || cell?.querySelector("h1").textContent || "page"}: ${what}`);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  all("img").filter((e) => !e.naturalWidth).forEach((e) => report(e, "broken image"));
  all("details[open]:not(:has(:target))").forEach((e) => report(e, "not folded"));
  all(".solution, .hint").filter((e) => !e.querySelector("details")).forEach((e) => report(e, "no fold"));
  all(".math").filter((e) => !e.querySelector("mjx-container") || e.querySelector("mjx-merror"))
    .forEach((e) => report(e, "formula not typeset"));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    const isProse = !parentElement.closest("pre, code, script, .output, .math");
    if (isProse && /\$\$|\$[^$]+\$|\\[a-z]{2,}|\*\*/.test(data))
      report(parentElement, `raw TeX or Markdown in "${data.trim().slice(0, 40)}"`);
    // A Chinese character is as wide as its font size. The box drawn for a missing one is narrower.
    const at = data.search(/\p{Script=Han}/u), range = new Range();
    if (at < 0 || !parentElement.checkVisibility() || parentElement.closest("mjx-assistive-mml")) continue;
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    const size = parseFloat(getComputedStyle(parentElement).fontSize) * parentElement.currentCSSZoom;
    if (range.getBoundingClientRect().width < 0.9 * size) report(parentElement, `no glyph for ${data[at]}`);
  }
  return faults;
}"""

# Measures what is drawn, and trusts nothing that deck.js worked out.
MISFITS = """() => {
  const slide = Reveal.getCurrentSlide();
  const content = slide.querySelector(".content"), room = content.getBoundingClientRect(), faults = [];
  const boxes = [];
  let smallest = Infinity;
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    if (!node.data.trim() || parent.closest(".math") || !parent.checkVisibility()) continue;
    range.selectNode(node);
    boxes.push(range.getBoundingClientRect());
    const size = parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom;
    smallest = Math.min(smallest, size);
    if (parent.closest(".highlight") && size < 21.95) faults.push(`has code of ${size}px`);
  }
  const pictures = [...content.querySelectorAll("img, .math mjx-math")].filter((e) => e.checkVisibility());
  boxes.push(...pictures.map((e) => e.getBoundingClientRect()));
  const over = Math.max(
    content.scrollHeight - content.clientHeight, content.scrollWidth - content.clientWidth,
    ...boxes.flatMap((box) => [box.bottom - room.bottom, box.right - room.right]),
    room.bottom - 720, room.right - 1280,
  );
  if (/NotImplementedError|Running:|claim\\(|keep\\(/.test(content.innerText))
    faults.push("shows scaffolding");
  if (!boxes.length) faults.push("is empty");
  if (over > 2) faults.push(`overflows by ${Math.round(over)}px`);
  if (smallest < 15.95) faults.push(`has text of ${smallest.toFixed(1)}px`);
  for (const image of content.querySelectorAll(".figure img")) {
    const { width, height } = image.getBoundingClientRect(), given = image.getAttribute("width");
    const share = Math.min(width / image.naturalWidth, height / image.naturalHeight);
    // A cell's figure is drawn with type of 15px at its given width, and a picture with type of 22px.
    const size = share * (given ? 15 * image.naturalWidth / given : 22);
    if (size < 17) faults.push(`has a figure with type of ${size.toFixed(1)}px`);
  }
  return faults.map((fault) => `${slide.querySelector("h1").textContent}: ${fault}`);
}"""

# Presses the right arrow until the deck ends.
PRESENT = f"""async () => {{
  const faults = new Set(), misfits = {MISFITS};
  for (let presses = 0; presses < 200; presses++) {{
    await deckSettled();
    for (const fault of misfits()) faults.add(fault);
    if (Reveal.isLastSlide() && !Reveal.availableFragments().next) return [...faults];
    document.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight", keyCode: 39 }}));
  }}
  return ["The right arrow does not reach the end."];
}}"""


class Tab:
    """A page that records JavaScript errors, missing files and attempts to reach a network."""

    def __init__(self, context):
        self.errors = []
        context.route(re.compile(r"^(?!file:|data:|about:)"), lambda route: route.abort())
        self.page = context.new_page()
        self.page.on("requestfailed", lambda request: self.errors.append(f"could not load {request.url}"))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, path, width=1280, height=720, fragment=""):
        """Load `path`, and return everything that is wrong with it."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.goto("about:blank")
        self.errors.clear()
        self.page.goto(path.as_uri() + fragment)
        if "assets/" in path.read_text("utf-8"):
            self.page.wait_for_selector("body[data-ready]", state="attached")
        return self.page.evaluate(FAULTS) + self.errors

    def go(self, script):
        """Run a script that leaves the page. The caller waits for what should come next."""
        from playwright.sync_api import Error

        try:
            self.page.evaluate(script)
        except Error as error:
            if "context was destroyed" not in error.message:  # the page may be gone before it has answered
                raise

    def follow(self, link):
        """A real click would first scroll to the link."""
        self.go(f"document.querySelector({link!r}).click()")

    def slide(self):
        """The title that is showing, once its widget has caught up."""
        self.page.evaluate("deckSettled()")
        return self.page.inner_text("section.present h1")
