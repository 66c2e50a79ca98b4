// Finding the glossary's terms in a text.

/** @typedef {{id: string, name: string, also: string[], unless: string[], meaning: string, lesson: string}} Term */

/** @param {string} word */
const literal = (word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/**
 * @param {Term[]} terms
 * @returns {(text: string) => {term: Term, start: number, end: number}[]} the first mention of each
 */
export function termFinder(terms) {
  const byWord = new Map(
    terms.flatMap((term) => [term.name, ...term.also].map((word) => [word.toLowerCase(), term])),
  );
  // These are longer than the word in them, so they match first, and then stand for nothing.
  const phrases = terms.flatMap(({ unless }) => unless).map((phrase) => phrase.toLowerCase());
  for (const phrase of phrases) byWord.delete(phrase);
  const longestFirst = [...byWord.keys(), ...phrases].sort((a, b) => b.length - a.length);
  // An English word may take a plural s, and a Korean one any particle.
  const words = longestFirst.map(literal).join("|");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}_-])(${words})s?(?![a-z0-9_])`, "giu");
  return (text) =>
    [...text.matchAll(pattern)]
      .flatMap(({ 0: whole, 1: word, index }) => {
        const term = byWord.get(word.toLowerCase());
        return term ? [{ term, start: index, end: index + whole.length }] : [];
      })
      .filter(({ term }, at, found) => found.findIndex((one) => one.term === term) === at);
}
