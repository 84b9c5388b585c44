// Which Python answers which request.

import { firstReply } from "./first-replies.mjs";
import { Python } from "./python.mjs";

// Two of them, so that long work for a panel never holds up the stage.
export const forStage = new Python("stage");
export const forPanels = new Python("panels");
const STAGE_PATHS = ["view", "preview", "open", "activity", "mark", "places", "receipt"].map(
  (name) => `api/${name}`,
);

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export async function answer(path, { body, headers }) {
  const visitor = new Headers(headers).get("X-Visitor") ?? "";
  const request = { path, body: /** @type {string | Blob} */ (body), visitor };
  const python = STAGE_PATHS.includes(path) ? forStage : forPanels;
  const [status, json] = await (path === "api/file"
    ? Promise.any([forStage.ask(request), forPanels.ask(request)])
    : ((await firstReply(request, python.isReady)) ?? python.ask(request)));
  return new Response(json, { status, headers: { "Content-Type": "application/json" } });
}
