// Has Python mark each answer that is shown, the open step's first.

import { byId, required } from "../core/dom.mjs";
import { askServer, keepCurrent } from "../core/server.mjs";
import { state } from "../core/store.mjs";
import { changePlay, currentStep, isShown, play } from "./play.mjs";

function unmarked() {
  if (!state.ui.play) return;
  const { steps, answers, outcomes } = play();
  return [currentStep(), ...steps.filter((step) => step.stamp in answers)].find(
    (step) => step?.question && isShown(step) && !outcomes[step.stamp],
  );
}

export function startOutcomes() {
  let stamp = "";
  /** @param {Outcome} outcome */
  const keep = (outcome) => changePlay({ outcomes: { ...play().outcomes, [stamp]: outcome } });
  keepCurrent({
    inputs: () => (unmarked() ? [unmarked(), play()] : null),
    async update() {
      const step = required(unmarked());
      stamp = step.stamp;
      const answer = play().answers[stamp];
      const outcome = await askServer("mark", { step: step.written, answer });
      if (answer === play().answers[stamp]) keep(outcome);
    },
    refused: (words) => keep({ words }),
    status: () => byId("activity-card").setAttribute("aria-busy", String(Boolean(unmarked()))),
  });
}
