// A scene's place in the course: its step, and the addresses that lead there.

import { toFragment } from "../core/address.mjs";
import { start } from "../core/store.mjs";

/** @param {import("../core/store.mjs").Scene} scene Has no step here if it is from another lesson. */
export const stepOf = ({ lesson }) =>
  lesson && lesson.slug === start.lesson?.slug ? start.lesson.steps[lesson.step] : undefined;

/** @param {{slug: string, step: number}} place */
export function addressOf({ slug, step }) {
  const search = new URLSearchParams(location.search);
  if (step > 1) search.set("step", step);
  else search.delete("step");
  return `lessons/${encodeURIComponent(slug)}${search.size ? `?${search}` : ""}`;
}

/**
 * @param {string} path
 * @param {import("../core/store.mjs").Scene} scene
 */
export const linkTo = async (path, scene) =>
  new URL(`${path}#${await toFragment(scene)}`, document.baseURI);
