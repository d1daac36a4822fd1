// For the explorer's and the editor's scripts. `make lint` runs it.

const browser = `atob Blob cancelAnimationFrame clearInterval clearTimeout CSS DecompressionStream devicePixelRatio
  document getComputedStyle KeyboardEvent matchMedia MutationObserver navigator Option performance requestAnimationFrame
  ResizeObserver Response setInterval setTimeout window`;
const rules = `eqeqeq no-const-assign no-dupe-class-members no-dupe-keys no-shadow no-undef no-unreachable
  no-unused-vars no-var prefer-const`;
const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

export default [
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module", globals: each(browser, "readonly") },
    rules: { ...each(rules, "error"), "max-len": ["error", 120] },
  },
];
