// Asks again and again, one request at a time. No thread on the server waits for a page.

/**
 * @param {() => Promise<number | null>} ask Gives the milliseconds to rest, or null to stop.
 * @returns {() => void} Cuts the rest short.
 */
export function keepAsking(ask) {
  let wake = () => {};
  let isWanted = false;
  const hurry = () => {
    isWanted = true;
    wake();
  };
  // A phone that was asleep, or offline, catches up at once.
  document.addEventListener("visibilitychange", hurry);
  addEventListener("online", hurry);
  (async () => {
    for (;;) {
      isWanted = false;
      const rest = await ask();
      if (rest === null) return;
      if (isWanted) continue;
      await new Promise((resolve) => {
        wake = () => resolve(null);
        setTimeout(resolve, rest);
      });
    }
  })();
  return hurry;
}

/** @param {number} last Turns only go up, even if the clock is set back. */
export const nextTurn = (last) => Math.max(Date.now(), last + 1);
