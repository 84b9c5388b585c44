// A stand-in for a browser's own translation. Its "language" puts each text in «marks».
// "chrome" swaps a text node for two <font> elements, and turns a sentence's parts round.
// "firefox" rewrites the node in place, and "safari" swaps it for another text node.
(manner) => {
  const ATTRIBUTES = ["title", "placeholder", "aria-label", "alt", "label"];
  const SKIPPED = "script, style, noscript, textarea, svg";
  const isEnglish = (text) => /\S/.test(text ?? "") && !/^\s*«.*»\s*$/s.test(text);
  const translated = (text) => text.replace(/\S(.*\S)?/s, "«$&»");
  const font = (child) => {
    const made = document.createElement("font");
    made.append(child);
    return made;
  };

  function translate(element) {
    const isButton = element.matches("input:is([type=button], [type=submit])");
    for (const name of isButton ? [...ATTRIBUTES, "value"] : ATTRIBUTES) {
      const text = element.getAttribute(name);
      if (isEnglish(text)) element.setAttribute(name, translated(text));
    }
    if (element.closest(SKIPPED)) return;
    const texts = [...element.childNodes].filter((node) => node instanceof Text && isEnglish(node.data));
    for (const node of texts) {
      const text = translated(node.data);
      if (manner === "firefox" || element.matches("title")) node.data = text;
      else node.replaceWith(manner === "chrome" ? font(font(text)) : text);
    }
    if (manner === "chrome" && texts.length && element.childNodes.length > 1)
      element.append(element.firstChild);
  }

  // Like a real service, it answers a little later.
  const translator = (window.translator = { isBusy: false });
  const observer = new MutationObserver(() => {
    if (!translator.isBusy) setTimeout(pass, 5);
    translator.isBusy = true;
  });
  function pass() {
    for (const element of document.querySelectorAll("*"))
      if (!element.closest("[translate=no]")) translate(element);
    observer.takeRecords();
    translator.isBusy = false;
  }
  const changes = { childList: true, characterData: true, attributeFilter: ATTRIBUTES };
  observer.observe(document, { subtree: true, ...changes });
};
