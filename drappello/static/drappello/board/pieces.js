// What can be done to a board's plain data, in inches. Nothing here touches the page.
export const limits = JSON.parse(document.getElementById("limits").textContent);
export const snap = (length) => Math.round(length * 2) / 2;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const isMarker = (piece) => !(piece.points || piece.width || piece.diameter);

function bounds({ points }) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function placeOf(piece, corner = null) {
  if (!piece.points) return [piece.x, piece.y];
  if (corner !== null) return piece.points[corner];
  const [left, top, right, bottom] = bounds(piece);
  return [(left + right) / 2, (top + bottom) / 2];
}

export function moveTo(board, piece, corner, [x, y]) {
  const place = [clamp(snap(x), 0, board.width), clamp(snap(y), 0, board.depth)];
  if (!piece.points) [piece.x, piece.y] = place;
  else if (corner !== null) piece.points[corner] = place;
  else {
    const [left, top, right, bottom] = bounds(piece);
    const [fromX, fromY] = placeOf(piece);
    const dx = clamp(snap(x - fromX), -left, board.width - right);
    const dy = clamp(snap(y - fromY), -top, board.depth - bottom);
    piece.points = piece.points.map(([across, down]) => [across + dx, down + dy]);
  }
}

export function setLength(piece, key, length) {
  if (key in piece) piece[key] = clamp(snap(length), limits.smallest_piece, limits.largest_side);
}

export function turnTo(piece, degrees) {
  if ("rotation" in piece) piece.rotation = ((Math.round(degrees) % 360) + 360) % 360;
}

export function turned([x, y], degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

export function resizeBoard(board, width, depth) {
  const fit = ([x, y]) => [
    Math.min(snap((x * width) / board.width), width),
    Math.min(snap((y * depth) / board.depth), depth),
  ];
  for (const piece of board.pieces) {
    if (piece.points) piece.points = piece.points.map(fit);
    else [piece.x, piece.y] = fit([piece.x, piece.y]);
  }
  Object.assign(board, { width, depth });
}

// The middle of the board, or the first place along from it that nothing is centred on.
export function freePlace(board) {
  const taken = (x, y) => board.pieces.some((piece) => Math.hypot(piece.x - x, piece.y - y) < 2);
  for (let y = snap(board.depth / 2); y < board.depth; y += 2.5) {
    for (let x = snap(board.width / 2); x < board.width; x += 2.5) if (!taken(x, y)) return [x, y];
  }
  return [board.width / 2, board.depth / 2];
}

// The party's zone. The enemy's is the same, turned half a circle.
const DEPLOYMENTS = {
  sides: (w, d) => [[0, 0], [w / 5, 0], [w / 5, d], [0, d]],
  ends: (w, d) => [[0, d * 0.78], [w, d * 0.78], [w, d], [0, d]],
  steps: (w, d) => [[0, 0], [w / 7, 0], [w / 7, d / 2], [w / 3.5, d / 2], [w / 3.5, d], [0, d]],
  triangles: (w, d) => [[0, 0], [w / 2.5, d], [0, d]],
  quarters: (w, d) => [[0, d / 2 + 2], [w / 2 - 2, d / 2 + 2], [w / 2 - 2, d], [0, d]],
};

export function deployment(name, { width, depth }) {
  const points = DEPLOYMENTS[name](width, depth).map(([x, y]) => [
    x === width ? x : snap(x),
    y === depth ? y : snap(y),
  ]);
  const zone = { kind: "zone", label: "", secret: false };
  return [
    { ...zone, side: "party", points },
    { ...zone, side: "enemy", points: points.map(([x, y]) => [width - x, depth - y]) },
  ];
}
