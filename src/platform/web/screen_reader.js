// Keeps one element over the canvas for each text and control on it. They are unseen, and the mouse goes through them.

import { canvas } from "./canvas.js";

const mirror = document.querySelector("#mirror");
const voice = document.querySelector("#voice");
const askButton = document.querySelector("#ask-for-mirror");

// By the ids of their nodes.
const elements = new Map();
let act;
let isAskedFor = false;
let spoken = [];
let focusedId;

export const isMirrorAskedFor = () => isAskedFor;

// `onAction` gets a node's id, one of "click", "focus", "text" and "number", and a value.
export function watchMirror(onAction) {
  // One in each frame. Of two changes of focus in a frame the panels see only the last, and would lose what was typed between.
  let turn = Promise.resolve();
  act = (...action) => (turn = turn.then(() => onAction(...action)).then(() => new Promise(requestAnimationFrame)));
  askButton.addEventListener("click", () => {
    isAskedFor = true;
    mirror.focus();
    askButton.remove();
  });
}

function create({ id, kind }) {
  if (kind === "label") return document.createElement("p");
  const element = document.createElement(kind === "button" ? "button" : "input");
  element.type = kind;
  element.addEventListener("focus", () => act(id, "focus", ""));
  if (kind === "button" || kind === "checkbox") {
    element.addEventListener("click", () => act(id, "click", ""));
  } else if (kind === "text") {
    element.addEventListener("input", () => act(id, "text", element.value));
    for (const type of ["keydown", "keyup"]) {
      element.addEventListener(type, (event) => event.key === "Enter" && canvas.dispatchEvent(new KeyboardEvent(type, event)));
    }
  } else {
    element.addEventListener("change", () => act(id, "number", element.value));
  }
  return element;
}

function update(element, { kind, name, value, min, max, isOn, isDisabled, area: [x, y, width, height] }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  element.disabled = isDisabled;
  const text = { label: value, button: name }[kind];
  if (text !== undefined) {
    if (element.textContent !== text) element.textContent = text;
    element.ariaPressed = isOn;
    return;
  }
  Object.assign(element, { ariaLabel: name, checked: isOn, min: min ?? "", max: max ?? "" });
  // A slider moves by whole units at a key, unless that would leave it only a few places.
  element.step = kind === "range" && max - min >= 5 ? 1 : "any";
  // What the user is typing is newer than what the range has heard of it.
  if (element !== document.activeElement || kind === "range") element.value = value ?? "";
}

// `json` has the nodes in reading order.
export function showMirror(json) {
  const nodes = JSON.parse(json);
  const hadFocus = mirror.contains(document.activeElement);
  const keyOf = ({ id, kind }) => `${id} ${kind}`;
  const keys = new Set(nodes.map(keyOf));
  for (const [key, element] of elements) {
    if (!keys.has(key) && elements.delete(key)) element.remove();
  }
  nodes.forEach((node, place) => {
    const element = elements.get(keyOf(node)) ?? create(node);
    elements.set(keyOf(node), element);
    update(element, node);
    if (mirror.children[place] !== element) mirror.insertBefore(element, mirror.children[place] ?? null);
  });

  const live = nodes.filter((node) => node.isLive).map((node) => node.value);
  const news = live.filter((text) => !spoken.includes(text));
  const focused = nodes.find((node) => node.hasFocus);
  if (hadFocus && (focused?.id !== focusedId || !mirror.contains(document.activeElement))) {
    (focused ? elements.get(keyOf(focused)) : mirror).focus({ preventScroll: true });
  } else if (focused && focused.id !== focusedId) {
    // Tab has moved within the canvas, which the browser knows nothing of.
    news.push(focused.name);
  }
  if (news.length > 0) voice.textContent = news.join("\n");
  [spoken, focusedId] = [live, focused?.id];
}
