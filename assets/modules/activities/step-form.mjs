// Between a step and the flat fields of the editor's form.

import { findAll } from "../core/dom.mjs";
import { InputError } from "../core/failures.mjs";
import { typedNumber } from "./numbers.mjs";

const MOST_CHOICES = 8;
const NAME_CHARACTERS = 200;
const STILL = ["class", "prediction", "region", "spot", "map", "data"];
const WITH_CHOICES = ["choice", "data"];
/** @type {Record<string, string[] | null>} */
export const PRESETS = { none: [], vote: ["k", "weighted", "evidence"], all: null };

const controlNames = () =>
  findAll("[data-field^='ui.form.offers.']").map(
    (box) => box.dataset.field?.split(".").at(-1) ?? "",
  );

/** @param {string} text */
export const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** @param {string[] | null} controls */
export const offersOf = (controls) =>
  Object.fromEntries(controlNames().map((name) => [name, controls?.includes(name) ?? true]));

/** @param {Record<string, boolean>} offers */
function controlsOf(offers) {
  const names = controlNames().filter((name) => offers[name]);
  return names.length === controlNames().length ? null : names;
}

/**
 * @param {StepForm} form
 * @returns {Partial<StepForm>} The fields that follow from the others.
 */
export function derivedFields({ kind, offers }) {
  const chosen = JSON.stringify(controlsOf(offers));
  return {
    isStill: STILL.includes(kind),
    choicesName: `${kind === "data" ? "Categories" : "Choices"}, one on each line`,
    preset: Object.keys(PRESETS).find((name) => JSON.stringify(PRESETS[name]) === chosen) ?? "",
  };
}

/**
 * @param {WrittenStep} step
 * @returns {Omit<StepForm, "title" | "feedback">}
 */
export function formOf({ scene, words, question, key }) {
  return {
    words,
    kind: question?.kind ?? "none",
    text: question?.text ?? "",
    choices: question?.choices.join("\n") ?? "",
    x: question?.kind === "data" ? question.axes[0] : "",
    y: question?.kind === "data" ? question.axes[1] : "",
    wanted: question?.wanted ?? 0,
    within: String(question?.within ?? ""),
    right: question?.choices[key.choice ?? -1] ?? "",
    number: String(key.number ?? ""),
    why: key.why,
    hides: Boolean(scene.teaching?.guess_first),
    isLesson: Boolean(scene.lesson),
    offers: offersOf(scene.controls ?? null),
  };
}

/**
 * @param {StepForm} form
 * @param {WrittenStep} step As it was.
 * @returns {{step: WrittenStep, fault: string | null}} With a fault, that field is left empty.
 */
export function stepOfForm(form, step) {
  /** @type {string | null} */
  let fault = null;
  /** @param {string} text */
  const number = (text) => {
    try {
      return text.trim() ? typedNumber(text) : null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fault = error.message;
      return null;
    }
  };
  const { kind } = form;
  const lines = WITH_CHOICES.includes(kind) ? linesOf(form.choices) : [];
  if (lines.length > MOST_CHOICES) fault = `Only the first ${MOST_CHOICES} lines are used.`;
  if (lines.some((line) => line.length > NAME_CHARACTERS))
    fault = `Only the first ${NAME_CHARACTERS} letters of a line are used.`;
  const choices = lines
    .slice(0, MOST_CHOICES)
    .map((line) => line.slice(0, NAME_CHARACTERS).toWellFormed());
  const within = ["number", "prediction", "score"].includes(kind) ? number(form.within) : null;
  const question = {
    kind,
    text: form.text,
    choices,
    axes: kind === "data" ? [form.x, form.y] : ["x", "y"],
    wanted: kind === "region" ? form.wanted : 0,
    within: within && Math.abs(within),
    aid: step.question?.kind === kind ? step.question.aid : "",
  };
  const right = kind === "choice" ? choices.indexOf(form.right) : -1;
  const key = {
    choice: right < 0 ? null : right,
    number: kind === "number" ? number(form.number) : null,
    place: kind === "spot" ? step.key.place : null,
    why: form.why,
  };
  const guess_first = form.hides && !STILL.includes(kind);
  const scene = { ...step.scene, teaching: { guess_first } };
  if (!form.isLesson)
    Object.assign(scene, { concealed: guess_first, controls: controlsOf(form.offers) });
  const written = {
    ...step,
    scene,
    words: form.words,
    key,
    question: kind === "none" ? null : question,
  };
  return { step: /** @type {WrittenStep} */ (written), fault };
}
