// The fields of the board and of the chosen piece, and the list of pieces.
import { isFull } from "./actions.js";
import { titles } from "./canvas.js";
import { limits, moveTo, placeOf, resizeBoard, snap, turnTo } from "./pieces.js";
import { choose, chosen, commit, state } from "./state.js";

const byId = (id) => document.getElementById(id);
const button = (action) => document.querySelector(`[data-do="${action}"]`);
const fields = document.querySelectorAll("[data-field]");
const sides = document.querySelectorAll("[data-side]");
const [corner, list, hint] = ["corner", "pieces", "hint"].map(byId);
let shown;

// What is being typed is left alone until it is entered.
function fill(input, value) {
  if (input.type === "checkbox") input.checked = value;
  else if (!input.typing) input.value = value ?? "";
}

function settle(input) {
  input.typing = false;
  input.removeAttribute("aria-invalid");
  input.parentNode.querySelector(".errorlist")?.remove();
}

function refuse(input) {
  const textContent = byId("board-editor").dataset.range.replace(/{(min|max)}/g, (_, end) => input[end]);
  input.after(Object.assign(document.createElement("p"), { className: "errorlist", role: "alert", textContent }));
  Object.assign(input, { typing: true, ariaInvalid: "true" });
}

function showPiece(piece) {
  const [x, y] = placeOf(piece, state.corner);
  const values = { ...piece, x, y };
  byId("piece-title").textContent = titles.get(piece.id) ?? "…";
  for (const input of fields) {
    input.closest("div").hidden = !(input.dataset.field in values);
    fill(input, values[input.dataset.field]);
  }
  [byId("piece-x").max, byId("piece-y").max] = [state.board.width, state.board.depth];
  button("arm").ariaPressed = String(Boolean(state.armed));
  button("turn").hidden = !("rotation" in piece);
  corner.parentNode.hidden = !piece.points;
  if (!piece.points) return;
  const corners = piece.points.map((_, n) => new Option(`${corner.dataset.corner} ${n + 1}`, n));
  corner.replaceChildren(new Option(corner.dataset.whole, ""), ...corners);
  corner.value = state.corner ?? "";
  button("addCorner").disabled = piece.points.length >= limits.corners;
  button("removeCorner").disabled = state.corner === null || piece.points.length <= 3;
}

// Buttons are reused, so that the one with the focus keeps it.
function showList() {
  const listed = [...titles].filter(([id]) => state.board.pieces.some((piece) => piece.id === id));
  while (list.children.length > listed.length) list.lastChild.remove();
  listed.forEach(([id, title], n) => {
    const item = list.children[n] ?? list.appendChild(document.createElement("button"));
    Object.assign(item, { className: "btn small", ariaPressed: String(id === state.id) });
    if (item.textContent !== title) item.textContent = title;
    item.onclick = () => choose(id);
  });
}

export function showPanels() {
  // A refused number stays, with its message, until something else is chosen or changed.
  const now = JSON.stringify([state.id, state.corner, state.board]);
  if (now !== shown) document.querySelectorAll("#board-editor [aria-invalid]").forEach(settle);
  shown = now;
  byId("piece").hidden = !chosen();
  if (chosen()) showPiece(chosen());
  for (const input of sides) fill(input, state.board[input.dataset.side]);
  for (const adder of document.querySelectorAll('[data-add], [data-do="duplicate"]')) adder.disabled = isFull();
  button("undo").disabled = !state.past.length;
  button("redo").disabled = !state.future.length;
  const words = hint.dataset[state.armed ? "armed" : isFull() ? "full" : chosen() ? "chosen" : "idle"];
  const said = titles.has(state.id) ? `${titles.get(state.id)}. ${words}` : words;
  if (hint.textContent !== said) hint.textContent = said;
  showList();
}

function onEntry(input, enter) {
  input.addEventListener("input", () => (input.typing = true));
  input.addEventListener("blur", () => (input.typing = input.ariaInvalid === "true"));
  input.addEventListener("change", () => {
    const { rangeOverflow, rangeUnderflow } = input.validity;
    settle(input);
    if (input.type === "number" && (!input.value || rangeOverflow || rangeUnderflow)) return refuse(input);
    enter(input.valueAsNumber);
    state.armed = false;
    commit();
  });
}

for (const input of fields) {
  onEntry(input, (number) => {
    const [piece, key] = [chosen(), input.dataset.field];
    const [x, y] = placeOf(piece, state.corner);
    if (key === "secret") piece.secret = input.checked;
    else if (key === "label") piece.label = input.value.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").trim();
    else if (key === "rotation") turnTo(piece, number);
    else if (key === "x") moveTo(state.board, piece, state.corner, [number, y]);
    else if (key === "y") moveTo(state.board, piece, state.corner, [x, number]);
    else piece[key] = snap(number);
  });
}

for (const input of sides) {
  onEntry(input, (number) => {
    const { width, depth } = { ...state.board, [input.dataset.side]: snap(number) };
    resizeBoard(state.board, width, depth);
  });
}

corner.addEventListener("change", () => choose(state.id, { corner: corner.value ? Number(corner.value) : null }));
