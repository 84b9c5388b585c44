// Loaded before Dash draws the page: our own components, and the way back from Dash callbacks.

/**
 * @param {string} name One of the events in types.d.ts.
 * @param {unknown} [detail]
 */
function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

/**
 * @param {TreeNode} node
 * @returns {object | string} A React element, or text.
 */
function drawNode(node) {
  if (!Array.isArray(node)) return node;
  const [tag, attributes, ...children] = node;
  return window.React.createElement(tag, attributes, ...children.map(drawNode));
}

const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/** @param {() => void} listener */
function watchTheme(listener) {
  darkTheme.addEventListener("change", listener);
  return () => darkTheme.removeEventListener("change", listener);
}

/**
 * @param {Element} element
 * @param {PlotlyFigure} figure
 * @returns {PlotlyFigure} A copy in which each color such as "var(--ink)" has its value there.
 */
function withColorsOf(element, figure) {
  const style = getComputedStyle(element);
  /** @type {(color: unknown) => unknown} */
  const resolve = (color) => {
    if (Array.isArray(color)) return color.map(resolve);
    const name = /^var\((.+)\)$/.exec(String(color))?.[1];
    return name ? style.getPropertyValue(name) : color;
  };
  return JSON.parse(
    JSON.stringify(figure, (key, value) => (key === "color" ? resolve(value) : value)),
  );
}

window.knn_playground = {
  drawNode,
  withColorsOf,
  figures: {},
  /**
   * Dash's graph, with the CSS variables that Plotly cannot read filled in.
   * @param {{id: string, figure: PlotlyFigure}} props
   */
  Graph(props) {
    const { createElement, useMemo, useSyncExternalStore } = window.React;
    window.knn_playground.figures[props.id] = props.figure;
    const isDark = useSyncExternalStore(watchTheme, () => darkTheme.matches);
    const figure = useMemo(() => withColorsOf(document.body, props.figure), [props.figure, isDark]);
    return createElement(window.dash_core_components.Graph, {
      ...props,
      figure,
      style: { height: "100%" },
    });
  },
  /**
   * A plain, uncontrolled input. The store owns its value, so React must not.
   * @param {{id?: string, attributes: object}} props
   */
  Input: ({ id, attributes }) => window.React.createElement("input", { id, ...attributes }),
  /**
   * Plain HTML, for lists that are too long for Dash's renderer.
   * @param {{id: string, nodes?: TreeNode[]}} props
   */
  Tree({ id, nodes }) {
    window.React.useLayoutEffect(() => announce("tree-drawn"), [nodes]);
    return drawNode(["div", { id, className: "stack tree" }, ...(nodes ?? [])]);
  },
  /**
   * MathML, for which Dash has no components.
   * @param {{node: TreeNode}} props
   */
  Formula: ({ node }) => drawNode(node),
  /**
   * Dash's `callback_resolved` hook, which is the only place where Dash reports a failed request.
   * @param {{inputs: {id: string}[]}} callback
   * @param {{error?: {status?: number}}} result
   */
  onResolved({ inputs }, { error }) {
    if (error) announce("callback-failed", { input: inputs[0].id, status: error.status });
  },
};

window.dash_clientside = {
  ...window.dash_clientside,
  panels: { deliver: (/** @type {PanelReply} */ reply) => announce("panel-reply", reply) },
  charts: {
    /**
     * @param {{points: {customdata: number}[]} | null} click On a residual, which names its row.
     * @returns {null} Forgetting the click lets the same point be clicked again.
     */
    pickRow(click) {
      if (click?.points[0].customdata) announce("row-picked", click.points[0].customdata);
      return null;
    },
  },
};
