// Fetches a pack of Python's files, as layouts/site/python_packs.py writes it, and unpacks it.

export const LIBRARY = "/library";

/** A file that did not arrive. */
export class FetchFailure extends Error {}

/**
 * @param {URL} address
 * @param {(bytes: number) => void} count Called as the bytes arrive.
 */
export async function fetchCounted(address, count) {
  const response = await fetch(address).catch(() => null);
  const reader = response?.ok && response.clone().body?.getReader();
  if (!reader) throw new FetchFailure(address.href);
  const countAll = async () => {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      count(part.value.length);
    }
  };
  const whole = countAll().catch(() => Promise.reject(new FetchFailure(address.href)));
  return { response, whole };
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
export async function fetchPack(name, count = () => {}) {
  const { response, whole } = await fetchCounted(
    new URL(`../${name}.pack`, import.meta.url),
    count,
  );
  const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  const failed = () => Promise.reject(new FetchFailure(name));
  const [content] = await Promise.all([unpacked.arrayBuffer().catch(failed), whole]);
  return new Uint8Array(content);
}

/**
 * @param {Uint8Array} pack
 * @param {Pyodide["FS"]} files
 */
export function unpack(pack, files) {
  let start = pack.indexOf(10) + 1; // after the first line
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
