// The lesson on this page, and the addresses that lead to a step.

import { toFragment } from "../core/address.mjs";
import { required } from "../core/dom.mjs";
import { pageData } from "../core/store.mjs";

/** Use this only on a lesson's page. */
export const pageLesson = () => required(pageData.lesson);

/** @param {Scene} scene One that is known to be from a lesson. */
export const placeOf = (scene) => required(scene.lesson);

/** @param {{slug: string, step: number}} place */
export function addressOf({ slug, step }) {
  const search = new URLSearchParams(location.search);
  if (step > 1) search.set("step", String(step));
  else search.delete("step");
  return `lessons/${encodeURIComponent(slug)}${search.size ? `?${search}` : ""}`;
}

/**
 * @param {string} path
 * @param {object} scene The server fills in the fields that it leaves out.
 */
export const linkTo = async (path, scene) =>
  new URL(`${path}#${await toFragment(scene)}`, document.baseURI);
