// The server draws the pieces. This shifts them until its next drawing, and adds the handles.
import { isMarker, placeOf, turned } from "./pieces.js";
import { boardText, chosen, state } from "./state.js";

const RETRY_MS = 3000;
export const canvas = document.getElementById("canvas");
const form = document.getElementById("board-form");
const problem = document.getElementById("problem");
const maps = document.getElementById("maps");
const table = () => canvas.querySelector("[data-scale]");
const scale = () => Number(table().dataset.scale);
let drawn = [];
let asked = "";
let waiting = false;

export const titles = new Map();
export const ready = () => Boolean(table());
export const inchesPerPixel = () => 1 / (table().getScreenCTM().a * scale());

export function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(table().getScreenCTM().inverse());
  return [x / scale(), y / scale()];
}

export function pieceAt({ clientX, clientY }) {
  const group = document.elementFromPoint(clientX, clientY)?.closest("[data-piece]");
  return state.board.pieces.find(({ id }) => id === drawn[group?.dataset.piece]?.id);
}

export function handlesOf(piece) {
  if (!piece || isMarker(piece)) return [];
  if (piece.points) return piece.points.map((at, corner) => ({ does: "move", at, corner }));
  const gap = 12 * inchesPerPixel();
  const at = (offset) => turned(offset, piece.rotation ?? 0).map((n, axis) => n + placeOf(piece)[axis]);
  if (piece.diameter) return [{ does: "resize", at: at([piece.diameter / 2 + gap, 0]) }];
  return [
    { does: "resize", at: at([piece.width / 2 + gap, piece.depth / 2 + gap]) },
    { does: "turn", at: at([0, -piece.depth / 2 - gap * 2.5]) },
  ];
}

function element(name, attributes) {
  const made = document.createElementNS(canvas.firstChild.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

function outline(piece) {
  const { x, y, width, depth } = piece;
  if (piece.points) return element("polygon", { class: "outline", points: piece.points.join(" ") });
  if (!width) {
    return element("circle", { class: "outline", cx: x, cy: y, r: piece.diameter / 2 || 21 / scale() });
  }
  const transform = `translate(${x} ${y}) rotate(${piece.rotation})`;
  return element("rect", { class: "outline", x: -width / 2, y: -depth / 2, width, height: depth, transform });
}

function handle({ does, at: [x, y], corner }) {
  const r = 7 * inchesPerPixel();
  const common = { class: corner === state.corner ? "handle on" : "handle", "data-handle": does };
  if (does !== "resize") return element("circle", { ...common, cx: x, cy: y, r });
  return element("rect", { ...common, x: x - r, y: y - r, width: 2 * r, height: 2 * r });
}

export function paint() {
  if (!ready()) return;
  for (const group of canvas.querySelectorAll("[data-piece]")) {
    const before = drawn[group.dataset.piece];
    const now = state.board.pieces.find(({ id }) => id === before.id);
    group.setAttribute("display", now ? "inline" : "none");
    if (!now || (now.id === state.id && state.corner !== null)) continue;
    const shift = placeOf(now).map((at, axis) => (at - placeOf(before)[axis]) * scale());
    group.setAttribute("transform", `translate(${shift})`);
  }
  canvas.classList.toggle("armed", state.armed);
  canvas.querySelector(".chosen")?.remove();
  if (!chosen()) return;
  const overlay = element("g", { class: "chosen", transform: `scale(${scale()})` });
  overlay.append(outline(chosen()), ...handlesOf(chosen()).map(handle));
  table().append(overlay);
}

function show(answer, pieces) {
  problem.textContent = answer.problem;
  problem.hidden = !answer.problem;
  if (!answer.canvas) return;
  drawn = pieces;
  canvas.innerHTML = answer.canvas;
  answer.maps.forEach((map, n) => (maps.querySelectorAll("figure")[n].innerHTML = map));
  titles.clear();
  for (const [place, title] of answer.titles) titles.set(pieces[place].id, title);
}

// One request at a time; `then` runs after each, and so asks again if the board has moved on.
export async function redraw(then) {
  const wanted = JSON.stringify([state.board, maps.open]);
  if (waiting || wanted === asked) return;
  const pieces = structuredClone(state.board.pieces);
  const body = new FormData(form);
  body.set("board", boardText());
  if (maps.open) body.set("maps", "");
  waiting = true;
  canvas.ariaBusy = "true";
  try {
    show(await (await fetch(form.dataset.preview, { method: "POST", body })).json(), pieces);
    asked = wanted;
  } catch {
    show({ problem: problem.dataset.offline });
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    asked = "";
  }
  waiting = false;
  canvas.ariaBusy = "false";
  then();
}
