// Joins the features, and starts them once Dash has drawn the page.

import {
  activityCommands,
  activityKeys,
  startActivities,
} from "./modules/activities/activities.mjs";
import { handoutCommands } from "./modules/activities/handout.mjs";
import { playAlone } from "./modules/activities/homework.mjs";
import { activityTools } from "./modules/activities/staging.mjs";
import { startCompare } from "./modules/compare/compare.mjs";
import { startAddress } from "./modules/core/address.mjs";
import { startControls } from "./modules/core/controls.mjs";
import { startDoubleTaps } from "./modules/core/double-taps.mjs";
import { figureCommands, startFigures } from "./modules/core/figures.mjs";
import { startPanels } from "./modules/core/panels.mjs";
import { evaluationCommands, startEvaluation } from "./modules/evaluation/evaluation.mjs";
import { startGlossary } from "./modules/lessons/glossary.mjs";
import { lessonCommands, solveStep, startLessons, turnStep } from "./modules/lessons/lessons.mjs";
import { nudgeSlider, sliderCommands } from "./modules/lessons/sliders.mjs";
import { lessonTools } from "./modules/lessons/tools.mjs";
import { workCommands } from "./modules/lessons/work.mjs";
import { presenterCommands, startPresenter } from "./modules/presenting/presenter.mjs";
import { roomCommands, startRooms } from "./modules/room/room.mjs";
import { downloadCommands } from "./modules/sharing/downloads.mjs";
import { guessingCommands, startGuessing } from "./modules/sharing/guessing.mjs";
import { startPageViews } from "./modules/sharing/page-views.mjs";
import { startPrinting } from "./modules/sharing/printing.mjs";
import { shareCommands, startShare } from "./modules/sharing/share.mjs";
import { startAxes } from "./modules/stage/axes.mjs";
import { stageCommands } from "./modules/stage/commands.mjs";
import { startEvidence } from "./modules/stage/evidence.mjs";
import { startFrame } from "./modules/stage/frame.mjs";
import { startGlyphs } from "./modules/stage/glyphs.mjs";
import { startHeldPresses } from "./modules/stage/held-presses.mjs";
import { startKSlider } from "./modules/stage/k-slider.mjs";
import { startKeys } from "./modules/stage/keys.mjs";
import { startOutOfView } from "./modules/stage/out-of-view.mjs";
import { startPaint } from "./modules/stage/paint.mjs";
import { startPointer } from "./modules/stage/pointer.mjs";
import { startSlowScreens } from "./modules/stage/slow-screens.mjs";
import { stageTools } from "./modules/stage/tools.mjs";
import { startView } from "./modules/stage/view.mjs";
import { openingCommands, startOpening } from "./modules/tables/opening.mjs";
import { startTables, tableCommands } from "./modules/tables/tables.mjs";

/** @returns {Promise<HTMLElement>} */
function stageDrawn() {
  return new Promise((resolve) => {
    const look = () => {
      const stage = document.getElementById("stage");
      if (!stage) return;
      observer.disconnect();
      resolve(stage);
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    look();
  });
}

/** @type {Commands} */
const commands = {
  ...figureCommands,
  ...stageCommands,
  ...tableCommands,
  ...openingCommands,
  ...evaluationCommands,
  ...lessonCommands,
  ...workCommands,
  ...sliderCommands,
  ...activityCommands,
  ...handoutCommands,
  ...roomCommands,
  ...shareCommands,
  ...downloadCommands,
  ...guessingCommands,
  ...presenterCommands,
};
/** @type {Tools} */
const tools = { ...stageTools, ...lessonTools, ...activityTools };

const stage = await stageDrawn();
startFrame(stage);
startControls(commands);
startKSlider();
startView();
startPanels();
startFigures();
startGlyphs();
startPaint(stage);
startAxes();
startSlowScreens(stage);
startEvidence();
startHeldPresses(stage);
startOutOfView();
startPointer(stage, tools);
startKeys(stage, tools);
startEvaluation();
startCompare();
startTables();
startOpening();
startLessons();
startGlossary();
startDoubleTaps();
startShare();
startPrinting();
startActivities();
startRooms();
startGuessing();
startPageViews();
startPresenter({ turnStep, nudgeSlider, solveStep, activity: activityKeys });
startAddress(playAlone);
