import assert from "node:assert/strict";
import { test } from "node:test";
import "./fake-page.mjs";

const { pageData } = await import("../../assets/modules/core/store.mjs");
const { typedNumber } = await import("../../assets/modules/activities/numbers.mjs");
pageData.limits = { coordinate: 1e100 };

const speak = (language) =>
  Object.defineProperty(globalThis, "navigator", { value: { language }, configurable: true });

test("a comma before three digits is asked about only where it may be a decimal mark", () => {
  speak("en-US");
  assert.deepEqual(["330,000", "12,500", "3,5"].map(typedNumber), [330_000, 12_500, 3.5]);
  assert.throws(() => typedNumber("1,414"), /write 1414 or 1.414/);
  speak("de-DE");
  assert.deepEqual(["330,000", "0,125", "1,41"].map(typedNumber), [330_000, 0.125, 1.41]);
  assert.throws(() => typedNumber("12,500"), /write 12500 or 12.500/);
});
