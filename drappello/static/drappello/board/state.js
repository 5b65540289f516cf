// The board being edited, what is chosen on it, and its history. Pieces get an id that is never sent.
const UNDO_STEPS = 200;
const listeners = [];
let lastId = 0;
let settled;

export const state = { board: null, id: null, corner: null, armed: false, past: [], future: [] };
export const identified = (piece) => ({ ...structuredClone(piece), id: ++lastId });
export const chosen = () => state.board.pieces.find((piece) => piece.id === state.id);
export const boardText = () => JSON.stringify(state.board, (key, value) => (key === "id" ? undefined : value));
export const onChange = (listener) => listeners.push(listener);

export function announce() {
  if (!chosen()) Object.assign(state, { id: null, armed: false });
  if (!chosen()?.points?.[state.corner]) state.corner = null;
  for (const listener of listeners) listener();
}

export function load(text) {
  state.board = JSON.parse(text);
  state.board.pieces = state.board.pieces.map(identified);
  settled = JSON.stringify(state.board);
}

export function choose(id, { corner = null, armed = false } = {}) {
  Object.assign(state, { id, corner, armed });
  announce();
}

// Makes one step of all that has changed since the last, such as a whole drag.
export function commit() {
  const now = JSON.stringify(state.board);
  if (now !== settled) {
    state.past = [...state.past.slice(1 - UNDO_STEPS), settled];
    state.future = [];
    settled = now;
  }
  announce();
}

export function revert() {
  state.board = JSON.parse(settled);
  state.armed = false;
  announce();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(settled);
  settled = from.pop();
  revert();
}

export const undo = () => travel(state.past, state.future);
export const redo = () => travel(state.future, state.past);
