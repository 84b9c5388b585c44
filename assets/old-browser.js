// Tells a browser that lacks what the page uses. It is ES5, so that any browser can parse it.
// biome-ignore-all lint/complexity/useArrowFunction: ES5
// biome-ignore-all lint/complexity/useOptionalChain: ES5

(function () {
  var scripts =
    "AbortSignal" in window &&
    "timeout" in AbortSignal &&
    "CompressionStream" in window &&
    "HTMLDialogElement" in window &&
    "with" in Array.prototype &&
    "hasOwn" in Object;
  var styles = "selector(:has(a)) and (grid-template-columns: subgrid) and (height: 1lh)";
  if (scripts && CSS.supports(styles)) return;

  document.getElementsByClassName("_dash-loading")[0].textContent =
    "This browser is too old for KNN Playground, which needs Safari 16.4 (iOS 16.4), " +
    "Firefox 121, or Chrome or Edge 117: update it, or open this address in another browser.";
  // Dash starts next, and would draw a page that cannot work in place of the sentence.
  window.DashRenderer = function () {};
})();
