// Mouse, pen and touch: drag a piece or a handle, or tap a piece and then a place.
import { canvas, handlesOf, inchesPerPixel, pieceAt, pointOf, ready } from "./canvas.js";
import { isMarker, moveTo, placeOf, setLength, turned, turnTo } from "./pieces.js";
import { announce, choose, chosen, commit, revert, state } from "./state.js";

const DRAG_PIXELS = 6;
const TURN_STEP = 15;
let press = null;

// Small things are caught from a finger's width away. The nearest wins.
function targetOf(event) {
  const [x, y] = pointOf(event);
  const reach = (event.pointerType === "mouse" ? 12 : 22) * inchesPerPixel();
  const handles = handlesOf(chosen()).map((handle) => ({ ...handle, piece: chosen(), handle: true }));
  const small = state.board.pieces.filter((piece) => isMarker(piece) || piece.kind === "barricade");
  const away = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
  const near = [...handles, ...small.map((piece) => ({ piece, at: placeOf(piece) }))]
    .filter((target) => away(target) <= reach)
    .sort((one, other) => away(one) - away(other));
  return { does: "move", corner: null, ...(near[0] ?? { piece: pieceAt(event) }) };
}

function drag({ piece, does, corner, before, from }, to) {
  const shift = [to[0] - from[0], to[1] - from[1]];
  if (does === "move") {
    moveTo(state.board, piece, corner, placeOf(before, corner).map((at, axis) => at + shift[axis]));
  } else if (does === "resize") {
    const [along, across] = turned(shift, -(piece.rotation ?? 0));
    setLength(piece, "width", before.width + 2 * along);
    setLength(piece, "depth", before.depth + 2 * across);
    setLength(piece, "diameter", before.diameter + 2 * along);
  } else {
    const degrees = (Math.atan2(to[0] - piece.x, piece.y - to[1]) * 180) / Math.PI;
    turnTo(piece, Math.round(degrees / TURN_STEP) * TURN_STEP);
  }
}

// A marker may be put on terrain, and anything on a zone; a tap on any other piece chooses that one.
function isPlace(piece) {
  if (state.armed === "anywhere" || !piece || piece.points) return true;
  return !isMarker(piece) && (isMarker(chosen()) || state.corner !== null);
}

function tap({ piece, corner, handle, from }) {
  if (handle && state.armed !== "anywhere") choose(piece.id, { corner, armed: corner !== null });
  else if (state.armed && isPlace(piece)) {
    moveTo(state.board, chosen(), state.corner, from);
    state.armed = false;
    commit();
  } else choose(piece?.id, { armed: Boolean(piece && !piece.points) });
}

canvas.addEventListener("pointerdown", (event) => {
  if (!ready() || !event.isPrimary || event.button) return;
  // First, so that a number still being typed goes to the piece that it was meant for.
  canvas.focus({ preventScroll: true });
  canvas.setPointerCapture(event.pointerId);
  const target = targetOf(event);
  press = { ...target, before: structuredClone(target.piece), from: pointOf(event), dragging: false };
});

canvas.addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  const to = pointOf(event);
  const far = Math.hypot(to[0] - press.from[0], to[1] - press.from[1]) > DRAG_PIXELS * inchesPerPixel();
  if (!press.dragging && !far) return;
  press.dragging = true;
  // A zone covers much of the board, so a stray swipe moves it only once it has been chosen.
  if (!press.piece || (press.piece.points && press.piece.id !== state.id)) return;
  Object.assign(state, { id: press.piece.id, corner: press.corner, armed: false });
  drag(press, to);
  announce();
});

canvas.addEventListener("pointerup", (event) => {
  if (!press || !event.isPrimary) return;
  const ended = press;
  press = null;
  if (ended.dragging) commit();
  else tap(ended);
});

canvas.addEventListener("pointercancel", () => {
  press = null;
  revert();
});

// A drag is drawn by shifting, so the server is asked only when it ends.
export const pressing = () => press !== null;
