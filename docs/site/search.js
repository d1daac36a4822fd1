// The search page: ranks the manual's sections by any of a reader's words, with MiniSearch.
// SECTIONS comes from sections.js, and Stemmer and stopwords from Sphinx's language_data.js.

const MOST_SHOWN = 30;
const EXCERPT_WORDS = 34;
const stemmer = new Stemmer();

// "A*" and "15-puzzle" are words of their own.
function wordsOf(text) {
  const joined = text.replace(/\b(a|ida)(\*|[ -]star\b)/gi, "$1star").replace(/\b(\d+)[ -]puzzle/gi, "$1puzzle");
  return joined.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

function termOf(word) {
  const lower = word.toLowerCase();
  return stopwords.has(lower) || ["how", "do", "i", "my"].includes(lower) ? null : stemmer.stemWord(lower);
}

function search(query) {
  const index = new MiniSearch({ fields: ["title", "page", "text"], tokenize: wordsOf, processTerm: termOf });
  index.addAll(SECTIONS.map((section, id) => ({ ...section, id })));
  const options = { boost: { title: 3, page: 1.5 }, boostDocument: (id) => SECTIONS[id].weight };
  const found = index.search(query, options);
  const results = found.length ? found : index.search(query, { ...options, prefix: true, fuzzy: 0.25 });
  const seen = new Set();
  return results.filter(({ id }) => !seen.has(SECTIONS[id].url) && seen.add(SECTIONS[id].url));
}

// The run of words that has the most matches, with those marked.
function excerptOf(text, terms) {
  const words = text.split(/\s+/);
  const isHit = words.map((word) => wordsOf(word).some((part) => terms.includes(termOf(part))));
  const hitsFrom = (first) => isHit.slice(first, first + EXCERPT_WORDS).filter(Boolean).length;
  const best = [...words.keys()].filter((k) => isHit[k]).sort((a, b) => hitsFrom(b) - hitsFrom(a))[0] ?? 0;
  const first = Math.max(0, best - 6);
  const shown = words.slice(first, first + EXCERPT_WORDS).flatMap((word, k) => {
    return [isHit[first + k] ? node("mark", {}, word) : word, " "];
  });
  return node("p", {}, first ? "… " : "", ...shown, first + EXCERPT_WORDS < words.length ? "…" : "");
}

function node(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function entryOf({ id, terms }) {
  const { url, title, page, text } = SECTIONS[id];
  const link = node("a", { href: url }, title);
  return node("li", {}, link, title === page ? "" : node("small", {}, ` in ${page}`), excerptOf(text, terms));
}

const query = new URLSearchParams(window.location.search).get("q") ?? "";
const results = search(query).slice(0, MOST_SHOWN);
const summary = results.length ? `The best sections for “${query}”:` : `No section has any word of “${query}”.`;
document.querySelector(".sidebar-search").value = query;
document.getElementById("search-results").replaceChildren(
  node("p", { className: "search-summary" }, query ? summary : "Type some words in the search box."),
  node("ul", { className: "search" }, ...results.map(entryOf)),
);
