// Reading what the builder wrote into the page.

/** @param {string} id */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @type {import("../../../attention_lessons/walkthrough/browser/types").Words} */
export const say = embedded("say");

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

export const loaded = new Promise((resolve) => addEventListener("load", resolve));
