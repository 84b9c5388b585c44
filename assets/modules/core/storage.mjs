// Progress that this browser keeps between visits. If storage is blocked or full, none is kept.

const PREFIX = "knn-progress/";

/**
 * @template T
 * @param {string} name
 * @param {string} [edition] Names what the value was made for. Another edition's is ignored.
 * @returns {T | undefined} Nothing if there is no usable value.
 */
export function loadProgress(name, edition) {
  try {
    const entry = JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
    return entry.edition === edition ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null removes it.
 * @param {string} [edition]
 * @returns {boolean} Whether that worked.
 */
export function saveProgress(name, value, edition) {
  try {
    // First, so that full storage does not offer an older value as the last one.
    localStorage.removeItem(PREFIX + name);
    if (value) localStorage.setItem(PREFIX + name, JSON.stringify({ edition, value }));
    return true;
  } catch {
    return false; // the page still holds the work
  }
}

/** @param {string} start How the names begin. */
export function progressNames(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} start How the names begin. */
export function clearProgress(start) {
  for (const name of progressNames(start)) saveProgress(name, null);
}

/**
 * A switch that lasts while this tab is open.
 * @param {string} name
 * @param {boolean} [on] Left out to only ask.
 */
export function tabFlag(name, on) {
  try {
    if (on !== undefined) sessionStorage.setItem(name, String(on));
    return sessionStorage.getItem(name) === "true";
  } catch {
    return false;
  }
}
