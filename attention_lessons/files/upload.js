// An upload button. It sends a file in pieces: one message over 10 MB would close the kernel's connection.
const PIECE = 1_000_000;

/** @param {{model: import("../walkthrough/browser/types").WidgetModel, el: HTMLElement}} widget */
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button",
    textContent: model.get("caption"),
    onclick: () => input.click(),
  });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const about = { name: file.name, size: file.size };
    model.send({ ...about, start: true });
    if (file.size <= model.get("limit")) {
      const content = await file.arrayBuffer();
      for (let at = 0; at < file.size; at += PIECE) model.send(about, undefined, [content.slice(at, at + PIECE)]);
    }
    input.value = ""; // or the same file could not be chosen twice
  };
  el.append(button, input);
}

export default { render };
