// Joins the parts of this feature.

import { answeringCommands, choose, startAnswering } from "./answering.mjs";
import { startCard } from "./card.mjs";
import { editorCommands, startEditor } from "./editor.mjs";
import { gradebookCommands, startGradebook } from "./gradebook.mjs";
import { handingOutCommands, startHandingOut } from "./handing-out.mjs";
import { homeworkCommands, startHomework } from "./homework.mjs";
import { startOutcomes } from "./outcomes.mjs";
import {
  currentStep,
  goTo,
  isOpen,
  isShown,
  mayTeach,
  play,
  playCommands,
  showAnswer,
} from "./play.mjs";
import { stagingCommands, startStaging } from "./staging.mjs";

/** @satisfies {Commands} */
export const activityCommands = {
  ...playCommands,
  ...stagingCommands,
  ...answeringCommands,
  ...homeworkCommands,
  ...editorCommands,
  ...handingOutCommands,
  ...gradebookCommands,
};

/** What a presenter's keys do in an activity. @type {ActivityKeys} */
export const activityKeys = {
  turn: (by) => goTo(play().at + by),
  canReveal: () => isOpen(currentStep()) && mayTeach(),
  choose,
  toggleAnswer() {
    const step = currentStep();
    if (!step || !(step.question || step.hidden)) return false;
    showAnswer(!isShown(step));
    return true;
  },
};

export function startActivities() {
  startStaging();
  startAnswering();
  startCard();
  startOutcomes();
  startHomework();
  startEditor();
  startGradebook();
  startHandingOut();
}
