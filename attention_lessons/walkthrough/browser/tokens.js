// helpers/tokenization.py, for the browser. A test holds the two equal.

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python's split takes these for spaces
const SPACES = /[\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;

/** @param {string} text */
function normalize(text) {
  return text
    .replace(/\p{Surrogate}/gu, "?")
    .normalize("NFKC")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u200b\ufeff]/g, "")
    .toLowerCase();
}

/** @param {string} text */
const split = (text) => text.split(SPACES).filter(Boolean);

/** @param {string} text */
export function tokenizeEnglish(text) {
  const plain = normalize(text)
    .replaceAll('"', "")
    .replace(/<br \/>|[;:]/g, " ");
  return split(plain.replace(/['.,()!?]/g, " $& "));
}

/**
 * @param {string} text
 * @param {Map<string, number>} words
 */
export function longestMatch(text, words) {
  const longest = Math.max(1, ...Array.from(words.keys(), (word) => word.length));
  const tokens = [];
  for (const piece of split(normalize(text))) {
    const characters = [...piece];
    for (let start = 0; start < characters.length; ) {
      let size = longest;
      while (size > 1 && !words.has(characters.slice(start, start + size).join(""))) size--;
      tokens.push(characters.slice(start, start + size).join(""));
      start += size;
    }
  }
  return tokens;
}
