// The replies that the export made for each page as it opens. They are shown until Python is ready.

/** @type {Map<string, Promise<FirstReplies | null>>} */
const loaded = new Map();
/** The panels' last requests. @type {Record<string, string>} */
const lastNames = {};

/** @param {Scene} scene */
function nameOf({ lesson }) {
  if (lesson) return `${lesson.slug}-${lesson.step}`;
  return /\/(quiz|lessons|glossary)\/?(index\.html)?$/.exec(location.pathname)?.[1] ?? "playground";
}

/** @param {Scene} scene */
export function loadFirstReplies(scene) {
  const name = nameOf(scene);
  if (!loaded.has(name)) {
    const file = fetch(new URL(`../first/${name}.json`, import.meta.url));
    loaded.set(
      name,
      file.then((response) => response.json()).catch(() => null),
    );
  }
  return loaded.get(name);
}

/**
 * @param {Scene} scene
 * @returns {Promise<FirstReplies | null>} Null unless the scene is as it opens.
 */
async function repliesFor(scene) {
  const first = await loadFirstReplies(scene);
  const same = (/** @type {unknown} */ viewport) =>
    JSON.stringify({ ...first?.scene, viewport }) === JSON.stringify(scene);
  return first && (same(first.scene.viewport) || same(first.view.fit)) ? first : null;
}

/**
 * @param {PythonRequest} request
 * @param {boolean} isReady Whether the Python that would answer it is.
 * @returns {Promise<PythonReply | null>}
 */
export async function firstReply({ path, body }, isReady) {
  if (path === "api/view" && !isReady) {
    const first = await repliesFor(JSON.parse(String(body)).scene);
    return first && [200, JSON.stringify(first.view)];
  }
  if (path !== "_dash-update-component") return null;
  const [{ id, value }] = JSON.parse(String(body)).inputs;
  const [panel, { scene }] = [id.replace(/-request$/, ""), JSON.parse(value.text)];
  // It holds the whole step, and so would remount a slider that is only passing its first value.
  const isArriving = lastNames[panel] !== nameOf(scene);
  lastNames[panel] = nameOf(scene);
  const reply = isArriving && (await repliesFor(scene))?.panels?.[panel];
  return reply ? [200, JSON.stringify(reply).replace('"<ticket>"', value.ticket)] : null;
}
