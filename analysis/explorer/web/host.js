// In a notebook or the manual, follow its theme and fit its frame. Elsewhere, follow the system's theme.

const THEME_ATTRIBUTES = ["data-jp-theme-light", "data-theme"];

export function blendIn(redraw) {
  const host = window.frameElement?.ownerDocument.body;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => {
    const chosen = { true: "light", false: "dark" }[host?.dataset.jpThemeLight] ?? host?.dataset.theme;
    document.documentElement.classList.toggle("dark", chosen === "dark" || (chosen !== "light" && system.matches));
    redraw();
  };
  system.onchange = applyTheme;
  if (host) new MutationObserver(applyTheme).observe(host, { attributeFilter: THEME_ATTRIBUTES });
  const onResize = () => {
    const height = document.body.offsetHeight;
    if (host && height) window.frameElement.style.height = `${height + 2}px`;
    redraw();
  };
  new ResizeObserver(onResize).observe(document.body);
  // A notebook hides its cells while it changes theme, and what was drawn meanwhile had no size.
  if (host) new ResizeObserver(onResize).observe(window.frameElement);
  applyTheme();
}

// A frame's keys do not reach its notebook, but saving must work wherever the focus is.
export function passOnSaving() {
  document.addEventListener("keydown", (event) => {
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey } = event;
    if (!(ctrlKey || metaKey) || key.toLowerCase() !== "s") return;
    const options = { key, code, keyCode, ctrlKey, metaKey, shiftKey, bubbles: true, cancelable: true };
    if (window.frameElement?.dispatchEvent(new KeyboardEvent("keydown", options)) === false) event.preventDefault();
  });
}
