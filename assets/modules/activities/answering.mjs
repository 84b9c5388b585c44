// Takes a student's answer: a choice, a place, numbers or a sentence.

import { byId, createElement, findAll, required, setText } from "../core/dom.mjs";
import { InputError } from "../core/failures.mjs";
import { askServer, keepCurrent } from "../core/server.mjs";
import { changeDetector, isDataShown, notify, state, subscribe } from "../core/store.mjs";
import { addQuery } from "../stage/actions.mjs";
import { chip } from "../stage/glyphs.mjs";
import { nameProperties } from "../stage/own-names.mjs";
import { typedNumber } from "./numbers.mjs";
import { changePlay, currentStep, giveAnswer, isOpen, play } from "./play.mjs";
import { isPlacing } from "./staging.mjs";

const NUMBERS = ["prediction", "best-k", "score", "number"];

/** The category that goes with the two numbers. @type {number | undefined} */
let category;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (findAll(`#answer-form [name=${name}]`)[0]);

/** @param {PlayStep} step The places that the student has classified, as x, y and class. */
const mapAnswer = (step) => /** @type {number[]} */ (play().answers[step.stamp] ?? []);

/** @param {PlayStep} step */
const nextPlace = (step) => play().places[step.stamp]?.[mapAnswer(step).length / 3];

/** @param {PlayStep} step */
export const isMapDone = (step) => step.stamp in play().places && !nextPlace(step);

/** @param {PlayStep} step Whether the form, or the place on the stage, is not the given answer. */
function hasChanged(step) {
  if (["class", "choice", "map"].includes(step.question?.kind ?? "")) return false;
  try {
    return JSON.stringify(typedAnswer(step)) !== JSON.stringify(play().answers[step.stamp]);
  } catch {
    return true;
  }
}

/**
 * @param {PlayStep} step
 * @returns {object} The parts of the answer form that the step needs.
 */
export function formFor(step) {
  const { kind, axes } = required(step.question);
  const { role, answers, places, unsent } = play();
  if (role === "host") return { help: kind === "map" && "Each phone shows its own grey points." };
  const isNumber = NUMBERS.includes(kind);
  const asked = places[step.stamp]?.length;
  const isWhole = step.stamp in answers && !(kind === "map" && nextPlace(step));
  // A number is said back, in case its comma was meant in another way.
  const asRead = isNumber ? `: ${answers[step.stamp]}.` : ".";
  const kept = role === "alone" ? `Saved${asRead}` : unsent ? "Sending…" : `Sent${asRead}`;
  const change = kind === "map" ? "" : " You can still change it.";
  return {
    canChoose: true,
    form: kind,
    xLabel: kind === "data" ? axes[0] || "x" : isNumber && "Your answer",
    yLabel: kind === "data" && (axes[1] || "y"),
    help:
      (isPlacing(step) && "Tap or click the stage, then press Answer.") ||
      (kind === "map" && nextPlace(step) && `Place ${mapAnswer(step).length / 3 + 1} of ${asked}`),
    send: (isNumber || isPlacing(step) || kind === "sentence" || kind === "data") && "Answer",
    canSend: !isPlacing(step) || state.scene.queries.length > 0,
    status: isWhole ? (hasChanged(step) ? "Press Answer to save this change." : kept + change) : "",
  };
}

/**
 * @param {PlayStep | undefined} step
 * @returns {{value: number, name: string, look?: Look}[]}
 */
function choicesFor(step) {
  const [question, { view }] = [step?.question, state];
  if (!step || !question) return [];
  if (question.kind === "choice" || question.kind === "data")
    return question.choices.map((name, value) => ({ value, name }));
  const isClass = question.kind === "class" || (question.kind === "map" && nextPlace(step));
  if (!isClass || !isDataShown() || !view.data) return [];
  const { classes } = view.data;
  return view.legend.map((value) => ({ value, name: classes[value].name, look: classes[value] }));
}

/** @param {number} position Among the choices on offer, from 0. */
export function choose(position) {
  const step = currentStep();
  const choice = choicesFor(step)[position];
  if (!step || !choice || !state.ui.card?.canChoose) return;
  if (step.question?.kind === "data") {
    category = choice.value;
    return notify();
  }
  if (step.question?.kind !== "map") return giveAnswer(choice.value);
  const answer = [...mapAnswer(step), ...required(nextPlace(step)), choice.value];
  giveAnswer(answer, answer.length / 3 === play().places[step.stamp]?.length);
}

/** @param {PlayStep} step */
function typedAnswer(step) {
  const { kind } = required(step.question);
  if (isPlacing(step)) return [state.scene.queries[0]?.x ?? 0, state.scene.queries[0]?.y ?? 0];
  if (kind === "sentence") {
    const sentence = field("sentence").value.trim().toWellFormed();
    if (!sentence) throw new InputError("Write a few words first.");
    return sentence;
  }
  if (kind === "best-k" && !/^\s*([1-9]|[1-4]\d|50)\s*$/.test(field("x").value))
    throw new InputError("Write a whole number from 1 to 50.");
  if (kind !== "data") return typedNumber(field("x").value);
  const place = [typedNumber(field("x").value), typedNumber(field("y").value)];
  if (category === undefined) throw new InputError("Choose a category too.");
  return [...place, category];
}

/**
 * @param {string} id Of the place for the sentence.
 * @param {() => unknown} act
 */
function sayingFaults(id, act) {
  try {
    act();
    setText(byId(id), "");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    setText(byId(id), error.message);
  }
}

/** @param {PlayStep | undefined} step */
function fillForm(step) {
  const answer = step && play().answers[step.stamp];
  const numbers = Array.isArray(answer) ? answer : [typeof answer === "number" ? answer : ""];
  field("sentence").value = typeof answer === "string" ? answer : "";
  field("x").value = String(numbers[0] ?? "");
  field("y").value = String(numbers[1] ?? "");
  // A phone's keypad for numbers has no minus sign.
  const isPositive = ["best-k", "score"].includes(step?.question?.kind ?? "");
  field("x").inputMode = isPositive ? "decimal" : "text";
  category = Array.isArray(answer) ? answer[2] : undefined;
  setText(byId("answer-fault"), "");
}

function showChoices() {
  const buttons = choicesFor(currentStep()).map(({ name, look }, i) => {
    const disabled = play().role === "host";
    const button = createElement("button", { type: "button", disabled }, name);
    if (look) Object.assign(button, nameProperties()).prepend(chip(look));
    Object.assign(button.dataset, { choice: i, command: "choose" });
    return button;
  });
  byId("activity-choices").replaceChildren(...buttons);
}

/** @satisfies {Commands} */
export const answeringCommands = {
  choose: (button) => choose(Number(button.dataset.choice)),
  sendAnswer: () =>
    sayingFaults("answer-fault", () => giveAnswer(typedAnswer(required(currentStep())))),
  /** In "Students give the data", the teacher is the query. */
  classifyMe(form) {
    /** @type {HTMLInputElement[]} */
    const [x, y] = findAll("input", form);
    sayingFaults("own-fault", () => addQuery({ x: typedNumber(x.value), y: typedNumber(y.value) }));
  },
};

export function startAnswering() {
  byId("answer-form").addEventListener("input", notify);
  const [stepChanged, choicesChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    if (!state.ui.play) return;
    const step = currentStep();
    if (stepChanged(step?.stamp)) fillForm(step);
    const choices = choicesFor(step);
    if (choicesChanged(JSON.stringify(choices), play().role)) showChoices();
    const chosen = step?.question?.kind === "data" ? category : play().answers[step?.stamp ?? ""];
    findAll("#activity-choices button").forEach((button, i) => {
      button.setAttribute("aria-pressed", String(choices[i].value === chosen));
    });
  });
  const lacksPlaces = () => {
    const step = currentStep();
    const isAsked = step?.question?.kind === "map" && play().role !== "host";
    return isAsked && !play().places[step.stamp] && isOpen(step) ? [step] : null;
  };
  keepCurrent({
    inputs: lacksPlaces,
    async update() {
      const { written, stamp } = required(currentStep());
      const { places } = await askServer("places", { step: written, seed: play().seed });
      changePlay({ places: { ...play().places, [stamp]: places } });
    },
    refused: (sentence) => setText(byId("answer-fault"), sentence),
  });
}
