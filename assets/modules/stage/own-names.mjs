import { state } from "../core/store.mjs";

/** For an element that shows a class or a column. A browser may translate only our own names. */
export function nameProperties() {
  const { data } = state.scene;
  const hasNames = Array.isArray(data.classes) && data.classes.length > 0;
  return { translate: data.kind !== "table" && !hasNames };
}
