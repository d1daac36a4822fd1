// In a notebook, follow its theme and fit its cell. Elsewhere, follow the system's theme.

export function blendIn(redraw) {
  const host = window.frameElement?.ownerDocument.body;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => {
    const light = host?.dataset.jpThemeLight;
    document.documentElement.classList.toggle("dark", light ? light === "false" : system.matches);
    redraw();
  };
  system.onchange = applyTheme;
  if (host) new MutationObserver(applyTheme).observe(host, { attributeFilter: ["data-jp-theme-light"] });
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
