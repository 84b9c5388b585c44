// Says so when one of the page's own scripts does not arrive, and reloads once it can.
// It is a plain script, and comes first, so that it needs none of them.

(() => {
  const RETRY_MS = 3000;
  const FROM_DISK =
    "This page cannot run directly from a disk. Publish its folder, or run " +
    "“python -m http.server” in it and open the address that it prints.";
  const CUT_OFF = "A part of this page did not load. Check the network, and reload.";
  let hasFailed = false;

  /** @param {string} address */
  async function reloadWhenThere(address) {
    const response = await fetch(address, { cache: "reload" }).catch(() => null);
    if (response?.ok) location.reload();
    else setTimeout(reloadWhenThere, RETRY_MS, address);
  }

  /** @param {Event} event */
  function onError({ target }) {
    if (hasFailed || !(target instanceof HTMLScriptElement)) return;
    hasFailed = true;
    const isFile = location.protocol === "file:";
    const strip = Object.assign(document.createElement("p"), {
      className: "site-status failed",
      role: "alert",
      textContent: isFile ? FROM_DISK : CUT_OFF,
    });
    document.documentElement.append(strip);
    // Only once, in case the network is not the cause.
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (!isFile && visit?.type !== "reload") setTimeout(reloadWhenThere, RETRY_MS, target.src);
  }

  addEventListener("error", onError, true);
})();
