/** Adds KaTeX's stylesheet to the page. A browser then fetches only the fonts that a formula uses. */
export function loadKatexStyle(): Promise<unknown> {
  const href = import.meta.resolve("katex/dist/katex.min.css");
  const link = document.head.appendChild(Object.assign(document.createElement("link"), {rel: "stylesheet", href}));
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

/** Never called. Naming a file is what makes Framework copy it into the site, here to where the stylesheet looks. */
export function katexFonts(): string[] {
  return [
    import.meta.resolve("katex/dist/fonts/KaTeX_AMS-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Caligraphic-Bold.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Caligraphic-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Fraktur-Bold.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Fraktur-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Main-Bold.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Main-BoldItalic.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Main-Italic.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Main-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Math-BoldItalic.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Math-Italic.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_SansSerif-Bold.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_SansSerif-Italic.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_SansSerif-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Script-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Size1-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Size2-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Size3-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Size4-Regular.woff2"),
    import.meta.resolve("katex/dist/fonts/KaTeX_Typewriter-Regular.woff2")
  ];
}
