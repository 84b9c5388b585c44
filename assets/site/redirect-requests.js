// On the exported site, sends the page's requests to Python in the browser in place of a server.
// It is a plain script, so that it runs before Dash makes its first request.

(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const network = window.fetch.bind(window);
  /** Dash gives up after one try. @type {(address: URL) => Promise<Response>} */
  const persist = (address) =>
    network(address).catch(() =>
      new Promise((wait) => setTimeout(wait, 2000)).then(() => persist(address)),
    );
  window.fetch = async (address, options) => {
    const path = String(address).replace(/^\.\//, "");
    if (path === "_dash-layout" || path === "_dash-dependencies") {
      return persist(new URL(`../${path}.json`, here));
    }
    if (options?.method !== "POST") return network(address, options);
    /** @type {typeof import("./requests.mjs")} */
    const { answer } = await import(new URL("./requests.mjs", here).href);
    return answer(path, options);
  };
})();
