// The ways into the player, and the ways out of the editor: links, files, a preview.

import { toFragment } from "../core/address.mjs";
import { rootAddress } from "../core/dom.mjs";
import { failureSentence } from "../core/failures.mjs";
import { downloadFile } from "../core/files.mjs";
import { askServer, askUntilServed, whenServed } from "../core/server.mjs";
import { clearProgress } from "../core/storage.mjs";
import {
  changeDetector,
  pageData,
  setState,
  showNotice,
  state,
  subscribe,
} from "../core/store.mjs";
import { documentFile } from "../sharing/scene-files.mjs";
import { pageAddress, showSharing } from "../sharing/share.mjs";
import { blankDraft, draftFrom, loadDraft, saveDraft } from "./drafts.mjs";
import { currentDraft, editorCommands, openEditor, sayInEditor, showOnStage } from "./editor.mjs";
import { playAlone, progressName } from "./homework.mjs";
import { documentOf, play } from "./play.mjs";

const NO_DRAFT = "That activity is saved only in the browser that wrote it: ask for its link.";

/** @param {Activity} activity */
const studentCopy = async (activity) => (await askServer("student-copy", { activity })).activity;

/**
 * @param {Activity} activity
 * @param {boolean} with_keys
 * @returns {Sharing}
 */
const sharingOf = (activity, with_keys) => ({
  title: activity.title,
  route: "share-activity",
  request: { activity, with_keys, address: rootAddress() },
  async save() {
    const given = with_keys ? activity : await whenServed(() => studentCopy(activity));
    const name = with_keys ? "knn-activity-with-keys.json" : "knn-activity-for-students.json";
    downloadFile(
      name,
      await documentFile(
        given,
        given.steps.map((step) => step.scene),
      ),
    );
  },
});

/** @param {Playable} playable */
function wholeSharing(playable) {
  const sharing = sharingOf(documentOf(playable), false);
  if (!playable.address) return sharing;
  const address = pageData.activity ? pageAddress() : rootAddress() + playable.address;
  return { ...sharing, request: { ...sharing.request, address, built_in: true } };
}

/** @param {(draft: Activity) => Promise<string>} addressOf */
async function leaveEditor(addressOf) {
  try {
    const address = await whenServed(
      () => addressOf(currentDraft()),
      () => state.ui.editing,
    );
    clearProgress(progressName(currentDraft().id));
    editorCommands.closeEditor();
    location.assign(address);
  } catch (error) {
    sayInEditor(failureSentence(error, "The activity was not opened"));
  }
}

/** @param {string} id */
async function openDraft(id) {
  const activity = loadDraft(id);
  setState({ "ui.awaiting": Boolean(activity) });
  if (!activity) return showNotice(NO_DRAFT);
  try {
    playAlone((await askUntilServed("playable", { activity })).activity);
  } catch (error) {
    setState({ "ui.ready": true });
    openEditor(activity, 0);
    sayInEditor(failureSentence(error, "The activity was not opened"));
  }
}

/** @satisfies {Commands} */
export const handingOutCommands = {
  shareDraft: () => showSharing(sharingOf(currentDraft(), false)),
  saveDraft: () => showSharing(sharingOf(currentDraft(), true)),
  previewDraft: () =>
    leaveEditor(async (draft) => `${rootAddress()}#${await toFragment(await studentCopy(draft))}`),
  // The keys stay out of the address, which a teacher may copy or project.
  runDraft: () =>
    leaveEditor(async (draft) => {
      await askServer("playable", { activity: draft });
      return saveDraft(draft)
        ? `${rootAddress()}?draft=${draft.id}`
        : `${rootAddress()}#${await toFragment(draft)}`;
    }),
  async editActivity() {
    const draft = await draftFrom(documentOf(play()), Boolean(play().address));
    if (saveDraft(draft)) location.assign(`${rootAddress()}?edit=${play().at + 1}`);
    else openEditor(draft, play().at);
  },
  newDraft() {
    saveDraft(blankDraft());
    location.assign(`${rootAddress()}?edit=1`);
  },
};

export function startHandingOut() {
  const address = new URL(location.href);
  const [id, edit] = [address.searchParams.get("draft"), Number(address.searchParams.get("edit"))];
  if (pageData.activity) playAlone(pageData.activity);
  else if (id && !location.hash) openDraft(id);
  else if (edit) {
    address.searchParams.delete("edit");
    history.replaceState(null, "", address);
    openEditor(undefined, edit - 1);
    const scene = currentDraft().steps[edit - 1]?.scene;
    if (scene && !scene.lesson) showOnStage(scene);
  }
  const changed = changeDetector();
  subscribe(() => {
    const playing = state.ui.play;
    if (playing?.role === "alone" && changed(playing.steps))
      setState({ "ui.wholeSharing": wholeSharing(playing) });
  });
}
