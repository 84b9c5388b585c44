// The dialog in which a teacher writes an activity. Every change is kept at once.

import { byId, createElement, dialogById, findAll, required, setText } from "../core/dom.mjs";
import { failureSentence } from "../core/failures.mjs";
import { askServer, askUntilServed, keepCurrent } from "../core/server.mjs";
import {
  changeDetector,
  pageData,
  replaceScene,
  setState,
  state,
  subscribe,
} from "../core/store.mjs";
import { shareCommands } from "../sharing/share.mjs";
import { blankDraft, loadDraft, randomId, saveDraft } from "./drafts.mjs";
import { derivedFields, formOf, linesOf, offersOf, PRESETS, stepOfForm } from "./step-form.mjs";

const NOT_KEPT = "This browser cannot save the activity: press Save my own copy before you leave.";
const KEPT = "Saved in this browser.";

let draft = blankDraft();
let at = 0;
/** Counts each time that a step is selected, which clears its review. */
let selections = 0;
/** The draft before each change to its list of steps. @type {Activity[]} */
let earlier = [];
/** The form that `draft` was last made from, or shown as. @type {StepForm | null} */
let taken = null;

export const currentDraft = () => draft;

/** @param {string} sentence */
export const sayInEditor = (sentence) => setText(byId("editor-status"), sentence);

/** @param {Activity} changed */
function keep(changed) {
  draft = changed;
  sayInEditor(saveDraft(draft) ? KEPT : NOT_KEPT);
  setState({ "ui.hasDraft": draft.steps.length > 0, "ui.canUndoSteps": earlier.length > 0 });
  showList();
}

/** @param {number} position */
function select(position) {
  at = Math.max(0, Math.min(position, draft.steps.length - 1));
  selections++;
  const { title, feedback, steps } = draft;
  const form = /** @type {StepForm} */ ({ title, feedback, ...(steps[at] && formOf(steps[at])) });
  taken = steps[at] ? { ...form, ...derivedFields(form) } : form;
  setState({ "ui.form": taken, "ui.review": null, "ui.formFault": null });
  showList();
}

/**
 * @param {WrittenStep[]} steps
 * @param {number} position
 */
function changeSteps(steps, position) {
  if (steps.length > pageData.limits.steps)
    return sayInEditor(`An activity has ${pageData.limits.steps} steps at most.`);
  earlier.push(draft);
  keep({ ...draft, steps });
  select(position);
}

function takeForm() {
  let form = required(state.ui.form);
  if (!draft.steps[at]) return keep({ ...draft, title: form.title, feedback: form.feedback });
  if (form.preset !== taken?.preset)
    form = { ...form, offers: offersOf(PRESETS[form.preset ?? ""]) };
  // The right choice stays chosen while its line is being corrected.
  const [before, now] = [linesOf(taken?.choices ?? ""), linesOf(form.choices)];
  if (!now.includes(form.right) && before.length === now.length)
    form = { ...form, right: now[before.indexOf(form.right)] ?? "" };
  taken = { ...form, ...derivedFields(form) };
  const { step, fault } = stepOfForm(taken, draft.steps[at]);
  setState({ "ui.form": taken, "ui.formFault": fault });
  keep({ ...draft, title: form.title, feedback: form.feedback, steps: draft.steps.with(at, step) });
}

function showList() {
  /** @type {(text: string, name: string, command: string, i: number) => HTMLElement} */
  const button = (text, name, command, i) => {
    const made = createElement("button", { type: "button", className: "quiet", title: name }, text);
    if (name) made.setAttribute("aria-label", `${name} step ${i + 1}`);
    Object.assign(made.dataset, { command, at: i });
    return made;
  };
  const items = draft.steps.map((step, i) => {
    const kind = findAll(`#editor option[value='"${step.question?.kind}"']`)[0]?.textContent;
    const place = step.scene.lesson && `${step.scene.lesson.slug}/${step.scene.lesson.step}`;
    const listed = findAll("#editor-lessons option").find((o) => o.getAttribute("value") === place);
    const lesson = place && `Lesson: ${listed?.textContent ?? place}`;
    const name = step.question?.text || step.words || kind || lesson || "The stage";
    const item = createElement("li", {}, button(`${i + 1}. ${name}`, "", "editStep", i));
    item.setAttribute("aria-current", String(i === at));
    if (i === at) {
      const moves = [
        button("↑", "Move up", "moveStepUp", i),
        button("↓", "Move down", "moveStepDown", i),
      ];
      item.append(...moves, button("×", "Remove", "removeStep", i));
    }
    return item;
  });
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.command;
  const hadFocus = byId("editor-steps").contains(document.activeElement);
  byId("editor-steps").replaceChildren(...items);
  if (hadFocus) findAll(`[data-command=${focused}]`, items[at] ?? byId("editor"))[0]?.focus();
  byId("editor-steps").scrollTop =
    (items[at]?.offsetTop ?? 0) - byId("editor-steps").clientHeight / 2;
}

/**
 * @param {string} path
 * @param {[unknown, string][]} options
 * @param {unknown} chosen
 */
function fillMenu(path, options, chosen) {
  const made = options.map(
    ([value, text]) => new Option(text, JSON.stringify(value), false, value === chosen),
  );
  findAll(`[data-field="${path}"]`)[0].replaceChildren(...made);
}

async function fillLessons() {
  const menu = /** @type {HTMLSelectElement} */ (byId("editor-lessons"));
  if (menu.length > 1) return;
  menu.replaceChildren(new Option("Add a lesson's step…", ""));
  const { lessons } = await askUntilServed("lesson-steps", {});
  const groups = lessons.map(([slug, label, titles]) =>
    createElement(
      "optgroup",
      { label },
      ...titles.map((title, i) => new Option(title, `${slug}/${i + 1}`)),
    ),
  );
  menu.replaceChildren(menu.options[0], ...groups);
  showList();
}

/** @param {Partial<Scene>} scene */
function add(scene) {
  const key = { choice: null, number: null, place: null, why: "" };
  const step = { id: randomId(3), scene, words: "", question: null, key };
  changeSteps([...draft.steps, /** @type {WrittenStep} */ (step)], draft.steps.length);
}

/** @param {string[] | null} controls For any scene but a lesson's, which has its own. */
function sceneNow(controls) {
  const { scene } = state;
  if (scene.lesson) return { ...scene, lesson: { ...scene.lesson, met: false } };
  return { ...scene, controls, concealed: scene.teaching.guess_first };
}

/** @param {1 | -1} by */
function move(by) {
  const { steps } = draft;
  if (steps[at + by]) changeSteps(steps.with(at, steps[at + by]).with(at + by, steps[at]), at + by);
}

/** @param {Activity} [chosen] The default is the one that was edited last, in any tab. */
export function openEditor(chosen = loadDraft() ?? draft, position = at) {
  if (dialogById("editor").open) return;
  shareCommands.hideCode();
  if (chosen.id !== draft.id) earlier = [];
  keep(chosen);
  select(position);
  dialogById("editor").showModal();
  setState({ "ui.editing": true });
  fillLessons().catch((error) =>
    sayInEditor(failureSentence(error, "The list of lessons was not loaded")),
  );
}

const closeEditor = () => dialogById("editor").close();

/** @param {Scene} scene The teacher gets every control. */
export function showOnStage(scene) {
  const plain = {
    controls: null,
    concealed: false,
    teaching: { ...scene.teaching, guess_first: false },
  };
  replaceScene(scene.lesson ? scene : { ...state.scene, ...scene, ...plain });
}

/** @satisfies {Commands} */
export const editorCommands = {
  openEditor: () => openEditor(),
  closeEditor,
  addStep() {
    openEditor();
    add(sceneNow(PRESETS.vote));
  },
  editStep: (button) => select(Number(button.dataset.at)),
  moveStepUp: () => move(-1),
  moveStepDown: () => move(1),
  removeStep: () =>
    changeSteps(
      draft.steps.filter((_, i) => i !== at),
      at,
    ),
  retakeStep() {
    const step = draft.steps[at];
    const scene = {
      ...sceneNow(step.scene.lesson ? PRESETS.vote : step.scene.controls),
      teaching: step.scene.teaching,
    };
    const kind = step.question?.kind ?? "";
    const question =
      scene.lesson && !["choice", "number", "sentence"].includes(kind) ? null : step.question;
    changeSteps(
      draft.steps.with(at, { ...step, scene, question, key: { ...step.key, place: null } }),
      at,
    );
  },
  showStep() {
    const { opening } = state.ui.review ?? {};
    if (!opening) return;
    closeEditor();
    showOnStage(opening);
  },
  undoStepChange() {
    const { steps } = earlier.pop() ?? draft;
    // Words that were typed since stay, in the steps whose stage is the same.
    const now = new Map(draft.steps.map((step) => [step.id, step]));
    const latest = (/** @type {WrittenStep} */ step) =>
      now.get(step.id)?.scene.queries === step.scene.queries
        ? required(now.get(step.id) ?? step)
        : step;
    keep({ ...draft, steps: steps.map(latest) });
    select(at);
  },
};

export function startEditor() {
  setState({ "ui.hasDraft": Boolean(loadDraft()) });
  // Another tab may be writing the same activity, and this one must not write over that.
  addEventListener("storage", ({ key, newValue }) => {
    setState({ "ui.hasDraft": Boolean(loadDraft()) });
    const other = newValue && key?.endsWith(`drafts/${draft.id}`) && loadDraft(draft.id);
    if (!other || JSON.stringify(other) === JSON.stringify(draft)) return;
    const id = draft.steps[at]?.id;
    [draft, earlier] = [other, []];
    select(draft.steps.findIndex((step) => step.id === id));
    setState({ "ui.canUndoSteps": false });
  });
  dialogById("editor").addEventListener("close", () =>
    setState({ "ui.editing": dialogById("editor").open }),
  );
  byId("editor-lessons").addEventListener("change", ({ target }) => {
    const menu = /** @type {HTMLSelectElement} */ (target);
    const [slug, step] = menu.value.split("/");
    menu.value = "";
    if (step) add({ lesson: /** @type {LessonPlace} */ ({ slug, step: Number(step) }) });
  });
  const menusChanged = changeDetector();
  subscribe(() => {
    if (!state.ui.editing) return;
    if (state.ui.form !== taken) takeForm();
    const { form, review, formFault } = state.ui;
    taken = form;
    const fault = formFault ?? review?.fault ?? null;
    if (state.ui.stepFault !== fault) setState({ "ui.stepFault": fault });
    if (!form?.kind || !menusChanged(form.choices, form.right, form.wanted, review)) return;
    const choices = linesOf(form.choices).map(
      (line) => /** @type {[string, string]} */ ([line, line]),
    );
    fillMenu("ui.form.right", [["", "None: do not mark it"], ...choices], form.right);
    fillMenu("ui.form.wanted", review?.classes ?? [], form.wanted);
    findAll("[data-field='ui.form.text']")[0].setAttribute("placeholder", review?.prompt ?? "");
  });
  keepCurrent({
    inputs: () => (state.ui.editing && draft.steps[at] ? [draft.steps[at], selections] : null),
    async update() {
      const step = draft.steps[at];
      const review = await askServer("review", { step });
      if (draft.steps[at]?.id === step.id) setState({ "ui.review": review });
    },
    refused: (fault) => setState({ "ui.review": { fault } }),
    status: (current) =>
      byId("editor").setAttribute(
        "aria-busy",
        String(state.ui.editing && draft.steps.length > 0 && !current),
      ),
  });
}
