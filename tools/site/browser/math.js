// MathJax reads this when it loads. Only the elements that the builder marked are typeset.
window.MathJax = {
  options: { enableMenu: false }, // its items load further scripts
  chtml: { unknownFamily: '"Bundled Chinese", serif', matchFontHeight: false, scale: 1.1 }, // \text{...} may hold Chinese
  tex: { packages: { "[-]": ["noundefined", "autoload", "require"] } }, // so that a mistake shows as an error
  startup: {
    typeset: false,
    pageReady() {
      for (const span of document.querySelectorAll(".math")) {
        const display = span.classList.contains("display");
        span.replaceChildren(window.MathJax.tex2chtml(span.textContent, { display }));
      }
      window.MathJax.startup.document.reset().updateDocument(); // adds its style sheet
      return Promise.resolve();
    },
  },
};
