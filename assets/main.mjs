// Starts the page once Dash has drawn it.

import { startAddress } from "./modules/core/address.mjs";
import { startControls } from "./modules/core/controls.mjs";
import { startPanels } from "./modules/core/panels.mjs";
import { startLessons } from "./modules/lessons/lessons.mjs";
import { startTeaching } from "./modules/sharing/page-views.mjs";
import { startAxes } from "./modules/stage/axes.mjs";
import { startEvidence } from "./modules/stage/evidence.mjs";
import { startFrame } from "./modules/stage/frame.mjs";
import { startHeldPresses } from "./modules/stage/held-presses.mjs";
import { startKSlider } from "./modules/stage/k-slider.mjs";
import { startKeys } from "./modules/stage/keys.mjs";
import { startOutOfView } from "./modules/stage/out-of-view.mjs";
import { startPaint } from "./modules/stage/paint.mjs";
import { startPointer } from "./modules/stage/pointer.mjs";
import { startSync } from "./modules/stage/view.mjs";
import { startTables } from "./modules/tables/tables.mjs";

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

const stage = await stageDrawn();
startFrame(stage);
startControls();
startKSlider();
startSync();
startPanels();
startPaint(stage);
startAxes();
startEvidence();
startHeldPresses(stage);
startOutOfView();
startPointer(stage);
startKeys(stage);
startTables();
startLessons();
startTeaching();
startAddress();
