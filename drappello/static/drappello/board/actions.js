// What buttons and keys do.
import { canvas } from "./canvas.js";
import { deployment, freePlace, limits, moveTo, placeOf, setLength, turnTo } from "./pieces.js";
import { choose, chosen, commit, identified, redo, state, undo } from "./state.js";

const STEP = 0.5;
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };
export const isFull = () => state.board.pieces.length >= limits.pieces;

export function add(model, place = freePlace(state.board)) {
  if (isFull()) return;
  const piece = identified(model);
  state.board.pieces.push(piece);
  moveTo(state.board, piece, null, place);
  choose(piece.id, { armed: "anywhere" });
  commit();
  canvas.focus();
}

export function deploy(name) {
  const others = state.board.pieces.filter((piece) => !piece.points);
  const pieces = [...deployment(name, state.board).map(identified), ...others];
  if (pieces.length <= limits.pieces) state.board.pieces = pieces;
  commit();
}

const onChosen = (action) => (argument) => {
  if (!chosen()) return;
  action(chosen(), argument);
  commit();
};

const nudge = onChosen((piece, [dx, dy]) => {
  const [x, y] = placeOf(piece, state.corner);
  moveTo(state.board, piece, state.corner, [x + dx, y + dy]);
  state.armed = false;
});

const stretch = onChosen((piece, [dx, dy]) => {
  setLength(piece, "width", piece.width + dx);
  setLength(piece, "depth", piece.depth + dy);
  setLength(piece, "diameter", piece.diameter + dx + dy);
});

function next(step) {
  const { pieces } = state.board;
  const at = pieces.indexOf(chosen());
  choose(pieces.at((at < 0 && step < 0 ? -1 : at + step) % pieces.length)?.id);
}

export const actions = {
  undo,
  redo,
  arm: onChosen(() => {
    state.armed = state.armed ? false : "anywhere";
    canvas.focus();
  }),
  turn: onChosen((piece, step = 1) => turnTo(piece, piece.rotation + 15 * step)),
  duplicate: onChosen((piece) => add(piece, placeOf(piece).map((at) => at + 2))),
  remove: onChosen((piece) => {
    state.board.pieces = state.board.pieces.filter((other) => other !== piece);
    canvas.focus();
  }),
  addCorner: onChosen((piece) => {
    const after = state.corner ?? 0;
    const [one, other] = [piece.points[after], piece.points[(after + 1) % piece.points.length]];
    piece.points.splice(after + 1, 0, one.map((at, axis) => (at + other[axis]) / 2));
    Object.assign(state, { corner: after + 1, armed: "anywhere" });
  }),
  removeCorner: onChosen((piece) => {
    piece.points.splice(state.corner, 1);
    Object.assign(state, { corner: null, armed: false });
  }),
};

const KEYS = {
  r: actions.turn,
  d: actions.duplicate,
  n: next,
  delete: actions.remove,
  backspace: actions.remove,
  escape: () => choose(null),
};

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (event.target.matches("input:not([type=checkbox]), select") || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (!event.target.closest("#canvas, #pieces")) return;
  else if (ARROWS[event.key] && chosen()) (event.shiftKey ? stretch : nudge)(ARROWS[event.key]);
  else if (KEYS[key]) KEYS[key](event.shiftKey ? -1 : 1);
  else return;
  event.preventDefault();
});
