// Finds each label a place where it covers no other label, no clicked point and few other points.

/**
 * @typedef {Pixel & {width: number, height: number}} Patch A box, by its center.
 *
 * @typedef {object} Wish
 * @property {Pixel} anchor What the label speaks of.
 * @property {Pixel[]} spots Where its center may be with no leader line, the best first.
 * @property {number} width
 * @property {number} height
 *
 * @typedef {Patch & {anchor: Pixel, isFar: boolean}} Placed
 *
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {Patch[]} clicked Never covered.
 * @property {Patch[]} points Covered only if there is no free place nearby.
 */

const DIRECTIONS = 12;
// Gaps between a moved label and its anchor, in label heights. Past the first, it gets a line.
const GAPS = [0.55, 1.2, 2, 3, 4.5, 6.5, 9];
// Costs are in label heights of distance from the best spot.
const POINT_COST = 6;
const LEADER_COST = 1;
// In a drag a label keeps its last place until another is better by this much.
const STAYING_BONUS = 3;
const SAME_LABEL_HEIGHTS = 2;

/** @type {(a: Patch, b: Patch) => boolean} */
const overlaps = (a, b) =>
  2 * Math.abs(a.left - b.left) < a.width + b.width &&
  2 * Math.abs(a.top - b.top) < a.height + b.height;

/** @type {(a: Pixel, b: Pixel) => number} */
const distance = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);

/**
 * @param {Wish} wish
 * @param {Placed | undefined} last
 * @returns {(Pixel & {cost: number, isFar: boolean})[]}
 */
function candidates({ anchor, spots, width, height }, last) {
  /** @type {(spot: Pixel, extra: number, isFar: boolean) => ReturnType<typeof candidates>[0]} */
  const at = ({ left, top }, extra, isFar) => {
    const cost = extra + distance({ left, top }, spots[0]) / height + (isFar ? LEADER_COST : 0);
    return { left, top, cost, isFar };
  };
  const found = spots.map((spot) => at(spot, 0, false));
  for (const gap of GAPS) {
    for (let i = 0; i < DIRECTIONS; i++) {
      const angle = (2 * Math.PI * i) / DIRECTIONS;
      const left = anchor.left + Math.sin(angle) * (width / 2 + gap * height);
      const top = anchor.top - Math.cos(angle) * (height / 2 + gap * height);
      // Beside a line that has spots of its own, a label could belong to the next line.
      found.push(at({ left, top }, spots.length > 1 ? 2 : 0.5, gap > GAPS[0] || spots.length > 1));
    }
  }
  if (last) {
    const left = anchor.left + last.left - last.anchor.left;
    const top = anchor.top + last.top - last.anchor.top;
    // Near a spot it goes to that spot, so that a label stays on a line that turns.
    const [nearest] = [...found].sort(
      (a, b) => distance(a, { left, top }) - distance(b, { left, top }),
    );
    nearest.cost -= STAYING_BONUS;
  }
  return found.sort((a, b) => a.cost - b.cost);
}

/**
 * @param {Wish} wish
 * @param {Room} room
 * @param {Patch[]} taken
 * @param {Placed | undefined} last
 * @returns {Placed | null}
 */
function placeOne(wish, room, taken, last) {
  const { anchor, width, height } = wish;
  if (anchor.left < -1 || anchor.left > room.width + 1) return null;
  if (anchor.top < -1 || anchor.top > room.height + 1) return null;
  if (width > room.width || height > room.height) return null;
  let [best, lowest] = [/** @type {Placed | null} */ (null), Infinity];
  for (const spot of candidates(wish, last)) {
    if (spot.cost >= lowest) break;
    const left = Math.min(Math.max(spot.left, width / 2), room.width - width / 2);
    const top = Math.min(Math.max(spot.top, height / 2), room.height - height / 2);
    const placed = { left, top, width, height, anchor, isFar: spot.isFar };
    if (taken.some((other) => overlaps(placed, other))) continue;
    const covered = room.points.filter((point) => overlaps(placed, point)).length;
    const cost = spot.cost + POINT_COST * Math.sqrt(covered);
    if (cost < lowest) [best, lowest] = [placed, cost];
  }
  return best;
}

/**
 * @param {Wish[]} wishes Earlier ones choose first.
 * @param {Room} room
 * @param {(Placed | null)[]} before The places in the last frame of a drag.
 * @returns {(Placed | null)[]} Null for a label whose anchor is out of view, or that fits nowhere.
 */
export function placeLabels(wishes, room, before = []) {
  const taken = [...room.clicked];
  return wishes.map((wish) => {
    // Labels change their order and their words in a drag, so they are known by their anchors.
    const [last] = before
      .flatMap((placed) => placed ?? [])
      .filter(({ anchor }) => distance(anchor, wish.anchor) < SAME_LABEL_HEIGHTS * wish.height)
      .sort((a, b) => distance(a.anchor, wish.anchor) - distance(b.anchor, wish.anchor));
    const placed = placeOne(wish, room, taken, last);
    if (placed) taken.push(placed);
    return placed;
  });
}
