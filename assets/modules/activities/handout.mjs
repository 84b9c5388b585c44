// Prints a whole lesson or activity. Each step is drawn as it opens, so the learner's work stays.

import { createElement, findAll, required } from "../core/dom.mjs";
import { failureSentence } from "../core/failures.mjs";
import { askUntilServed } from "../core/server.mjs";
import { borrowedSteps, pageData, setState, showNotice, state, stepOf } from "../core/store.mjs";
import { inkMark } from "../lessons/tools.mjs";
import { withConcealment } from "../lessons/work.mjs";
import { captionOf } from "../sharing/figure-files.mjs";
import { addChart, box, elementsOf, newDesk, stepSheet } from "../sharing/sheets.mjs";
import { addStage } from "../sharing/stage-sheet.mjs";
import { chip } from "../stage/glyphs.mjs";
import { play } from "./play.mjs";
import { unansweredScene } from "./staging.mjs";

/** The lines to write on, by the kind of question. The other kinds get one. */
const ANSWER_LINES = new Map([
  ["sentence", 3],
  ["region", 0],
  ["spot", 0],
]);

/** @param {string} text */
const blank = (text) => box("blank", text);

/**
 * @param {HTMLElement} desk
 * @param {string} heading
 * @param {(Node | string)[]} words
 * @returns {HTMLElement} The place for its figures, after which its question can stand.
 */
function addStep(desk, heading, words) {
  const figures = box("figures");
  const title = createElement("h2", {}, heading);
  desk.append(createElement("section", {}, title, box("stack", ...words), figures));
  return figures;
}

/**
 * @param {HTMLElement} desk
 * @param {number} number
 * @param {Scene} scene
 * @param {Node[]} before A teacher's own words.
 */
async function addLessonStep(desk, number, scene, before = []) {
  const sheet = await stepSheet(scene);
  const words = [...before, ...elementsOf(sheet.prose)];
  const figures = addStep(desk, `${number}. ${sheet.title}`, words);
  const { layout } = required(stepOf(scene));
  figures.classList.toggle("with-charts", sheet.charts.length > 0);
  const marks = [...sheet.marks, inkMark(scene)];
  const classes =
    layout === "charts" ? [] : await addStage(figures, sheet.scene, { ...sheet, marks });
  for (const chart of sheet.charts) await addChart(figures, chart);
  const goal = sheet.goal && [createElement("b", {}, "Try it: "), ...elementsOf(sheet.goal)];
  if (goal) figures.after(box("task", createElement("p", {}, ...goal), blank("")));
  return { figures, classes };
}

/**
 * @param {Question} question
 * @param {ClassLook[]} classes
 * @param {number} places How many points a "map" asks about.
 */
function roomToAnswer({ kind, choices, axes }, classes, places) {
  /** @param {(Node | string)[][]} names */
  const boxes = (names) => box("choices", ...names.map((name) => box("", ...name)));
  const [own, named] = [choices.map((name) => [name]), classes.map((c) => [chip(c), c.name])];
  if (kind === "class") return [boxes(named)];
  if (kind === "choice") return [boxes(own)];
  if (kind === "data") return [...axes.map(blank), boxes(own)];
  if (kind === "map")
    return [box("places", ...Array.from({ length: places }, (_, i) => blank(`${i + 1}:`)))];
  const lines = Array.from({ length: ANSWER_LINES.get(kind) ?? 1 }, () => blank(""));
  return lines.length ? lines : ["Mark the place on the figure."];
}

/** @param {Scene} scene On paper all steps show at once, so one could answer another. */
function givesAway(scene) {
  /** @param {Scene} each */
  const modelOf = ({ data, points, model }) => JSON.stringify([data, points, model]);
  const asked = play().steps.filter((step) => step.question && step.hidden);
  return !scene.lesson && asked.some((step) => modelOf(unansweredScene(step)) === modelOf(scene));
}

/**
 * @param {HTMLElement} desk
 * @param {PlayStep} step
 * @param {number} number
 */
async function addActivityStep(desk, step, number) {
  const { question, written, lessonStep } = step;
  const words = written.words ? [box("own-words", written.words)] : [];
  const asked = { step: written, seed: play().seed };
  const places = question?.kind === "map" ? (await askUntilServed("places", asked)).places : [];
  let scene = unansweredScene(step);
  if (givesAway(scene)) scene = { ...scene, concealed: true };
  if (places.length) scene = { ...scene, queries: places.map(([x, y]) => ({ x, y })) };
  /** @type {{figures: HTMLElement, classes: ClassLook[]}} */
  let added;
  if (scene.lesson && lessonStep) {
    borrowedSteps.set(`${scene.lesson.slug}/${scene.lesson.step}`, lessonStep);
    added = await addLessonStep(desk, number, scene, words);
  } else {
    const figures = addStep(desk, `${question ? "Question" : "Step"} ${number}`, words);
    /** @type {Mark[]} */
    const numbers = places.map(([x, y], i) => ({
      type: "label",
      x,
      y,
      text: `${i + 1}`,
      rise: 20,
      color: "ink",
    }));
    const extras = {
      marks: [...(step.aids ?? []), ...numbers],
      caption: await captionOf(question ? "question" : "stage", scene),
    };
    added = {
      figures,
      classes: question?.kind === "data" ? [] : await addStage(figures, scene, extras),
    };
  }
  if (!question) return;
  const prompt = createElement("p", {}, createElement("b", {}, step.prompt ?? ""));
  added.figures.after(box("task", prompt, ...roomToAnswer(question, added.classes, places.length)));
}

/** @param {HTMLElement} desk */
async function layOutHandout(desk) {
  const { play: activity } = state.ui;
  const title = activity ? activity.about.title || "Activity" : required(pageData.lesson).title;
  desk.append(createElement("h1", {}, title), activity ? blank("Name:") : "");
  const steps = activity
    ? activity.steps.map((step, i) => () => addActivityStep(desk, step, i + 1))
    : Object.values(required(pageData.lesson).steps).map(
        ({ scene }, i) =>
          () =>
            addLessonStep(desk, i + 1, withConcealment(scene)),
      );
  for (const [i, add] of steps.entries()) {
    showNotice(`Preparing the handout: step ${i + 1} of ${steps.length}…`);
    await add();
  }
}

/** @satisfies {Commands} */
export const handoutCommands = {
  async printHandout() {
    if (findAll(".handout:not(.ready)").length) return;
    for (const old of findAll(".handout")) old.remove();
    const desk = newDesk("handout");
    try {
      await layOutHandout(desk);
    } catch (error) {
      desk.remove();
      return showNotice(failureSentence(error, "Nothing was printed"));
    }
    setState({ "ui.notice": null });
    desk.classList.add("ready");
    print();
    // Phones say "afterprint" before they have printed, so it stays until the page is used again.
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => desk.remove(), { once: true, capture: true });
  },
};
