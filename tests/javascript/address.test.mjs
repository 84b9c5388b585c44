// These tests are one visit, in order.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync, inflateSync } from "node:zlib";
import { FIRST_SCENE, goToFragment } from "./fake-page.mjs";

const store = await import("../../assets/modules/core/store.mjs");
const { startAddress, toFragment } = await import("../../assets/modules/core/address.mjs");
const { state, setWithUndo } = store;

const unpack = (fragment) => JSON.parse(inflateSync(Buffer.from(fragment, "base64url")));
const pack = (scene) => deflateSync(JSON.stringify(scene)).toString("base64url");
const kInAddress = () => location.hash && unpack(location.hash.slice(1)).model.k;
// Several times as long as the page waits before it writes the address.
const timeToWrite = () => sleep(50);

async function until(condition) {
  for (let tries = 0; tries < 1000 && !condition(); tries++) await sleep(5);
  assert.ok(condition());
}

// The server's api/open.
globalThis.fetch = async (_route, { body }) => {
  try {
    return Response.json({ scene: unpack(JSON.parse(body).link), files: {} });
  } catch {
    return Response.json({ error: "This link is damaged." }, { status: 400 });
  }
};

test("a fragment is the scene, deflated, in URL-safe base64", async () => {
  for (let length = 1; length < 20; length++) {
    const scene = { ...FIRST_SCENE, teaching: { title: "k ≥ 3? 近邻 🐧".slice(0, length) } };
    const fragment = await toFragment(scene);
    assert.match(fragment, /^[\w-]+$/);
    assert.deepEqual(unpack(fragment), scene);
  }
});

test("an untouched page keeps its plain address", async () => {
  startAddress();
  await until(() => state.ui.ready);
  await timeToWrite();
  assert.equal(location.hash, "");
});

test("an edit is written after the query, which stays", async () => {
  setWithUndo({ "model.k": 6 });
  await until(() => kInAddress() === 6);
  assert.equal(location.search, "?embed");
});

test("a drag is written when it ends", async () => {
  store.beginGesture();
  setWithUndo({ "model.k": 7 });
  await timeToWrite();
  assert.equal(kInAddress(), 6);
  store.endGesture();
  await until(() => kInAddress() === 7);
});

test("a write that the browser refuses is made again", async (context) => {
  const refuse = () => assert.fail("too many calls");
  context.mock.method(history, "replaceState", refuse, { times: 1 });
  setWithUndo({ "model.k": 8 });
  await until(() => kInAddress() === 8);
});

test("a pasted link opens as one step to undo", async () => {
  goToFragment(pack({ ...FIRST_SCENE, model: { k: 11 } }));
  await until(() => state.scene.model.k === 11 && !state.ui.link);
  store.undo();
  assert.equal(state.scene.model.k, 8);
  await until(() => kInAddress() === 8);
});

test("a damaged link leaves the scene alone and says why", async () => {
  const before = state.scene;
  goToFragment("cut");
  await until(() => state.ui.notice === "This link is damaged.");
  assert.equal(state.scene, before);
});
