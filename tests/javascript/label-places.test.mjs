import assert from "node:assert/strict";
import { test } from "node:test";
import { placeLabels } from "../../assets/modules/stage/label-places.mjs";

function dice(seed) {
  let last = seed;
  return () => {
    last = (last * 48271) % 2147483647;
    return last / 2147483647;
  };
}

const edges = ({ left, top, width, height }) => [
  [left - width / 2, left + width / 2],
  [top - height / 2, top + height / 2],
];
const touch = (a, b) =>
  edges(a).every(([low, high], i) => low < edges(b)[i][1] - 1e-9 && edges(b)[i][0] < high - 1e-9);
const wishAt = (left, top, width = 40, height = 16) => ({
  anchor: { left, top },
  spots: [{ left, top: top - height }],
  width,
  height,
});
const dot = (left, top, side) => ({ left, top, width: side, height: side });

test("no label covers another, a clicked point or the edge, and a dozen all find a place", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const roll = dice(seed * 7919);
    const [width, height, letter] = seed % 2 ? [300, 280, 13] : [900, 520, 28];
    const center = [roll() * width, roll() * height];
    const near = () =>
      [width, height].map((end, i) => Math.min(end, Math.max(0, center[i] + (roll() - 0.5) * 150)));
    const wishes = Array.from({ length: 12 }, () =>
      wishAt(...near(), letter * (1 + 2 * roll()), letter),
    );
    const points = wishes.map(({ anchor }) => dot(anchor.left, anchor.top, 12));
    const clicked = [dot(...center, 24)];
    const places = placeLabels(wishes, { width, height, clicked, points });
    for (const [i, place] of places.entries()) {
      assert.ok(place, `seed ${seed}`);
      const [[left, right], [top, bottom]] = edges(place);
      assert.ok(Math.min(left, top, width - right, height - bottom) > -1e-9, `seed ${seed}`);
      assert.ok(![...clicked, ...places.slice(0, i)].some((o) => touch(place, o)), `seed ${seed}`);
    }
  }
});

test("a label keeps a free spot, leaves a point's, and goes with an anchor that is out of view", () => {
  const room = { width: 400, height: 400, clicked: [], points: [dot(300, 184, 12)] };
  const [free, moved, gone] = placeLabels(
    [wishAt(100, 200), wishAt(300, 200), wishAt(-9, 9)],
    room,
  );
  assert.deepEqual([free.left, free.top, free.isFar], [100, 184, false]);
  assert.ok(!touch(moved, room.points[0]));
  assert.equal(gone, null);
});

test("a label does not flicker while a hand trembles at the edge of a collision", () => {
  const jumps = (remembers) => {
    let [before, count] = [[], 0];
    for (let frame = 0; frame < 20; frame++) {
      const clicked = [dot(231 + 2 * (frame % 2), 184, 24)];
      const room = { width: 400, height: 400, clicked, points: [] };
      const now = placeLabels([wishAt(200, 200)], room, remembers ? before : []);
      count += Number(frame > 0 && now[0].left !== before[0].left);
      before = now;
    }
    return count;
  };
  assert.deepEqual([jumps(false), jumps(true)], [19, 0]);
});
