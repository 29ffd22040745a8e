// MathJax reads this when it loads. Only the elements that the builder marked are typeset.
window.MathJax = {
  options: { enableMenu: false }, // its items load further scripts
  svg: { mtextInheritFont: true }, // \text{...} may hold Chinese
  tex: { packages: { "[-]": ["noundefined", "noerrors"] } }, // so that a mistake shows as an error
  startup: {
    typeset: false,
    pageReady() {
      for (const span of document.querySelectorAll(".math")) {
        const display = span.classList.contains("display");
        span.replaceChildren(MathJax.tex2svg(span.textContent, { ...MathJax.getMetricsFor(span), display }));
      }
      MathJax.startup.document.reset().updateDocument(); // adds its style sheet
      return Promise.resolve();
    },
  },
};
