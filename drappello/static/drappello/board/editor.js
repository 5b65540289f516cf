// The board editor: wires the parts together. drafts.js keeps what is not saved.
import { actions, add, deploy } from "./actions.js";
import { paint, redraw } from "./canvas.js";
import { showPanels } from "./panel.js";
import { resizeBoard } from "./pieces.js";
import { pressing } from "./pointer.js";
import { announce, boardText, commit, load, onChange, state } from "./state.js";

const form = document.getElementById("board-form");
load(form.elements.board.value);
const savedText = form.dataset.draft === "unsaved" ? null : boardText();
const unsaved = () => boardText() !== savedText;

onChange(() => {
  form.elements.board.value = boardText();
  form.dispatchEvent(new Event("change"));
  document.getElementById("unsaved").hidden = !unsaved();
  paint();
  showPanels();
  if (!pressing()) redraw(announce);
});

document.getElementById("board-editor").addEventListener("click", (event) => {
  const asked = event.target.closest("button")?.dataset ?? {};
  if (asked.add) add(JSON.parse(asked.add));
  if (asked.do) actions[asked.do]();
  if (asked.zones) deploy(asked.zones);
  if (asked.size) {
    resizeBoard(state.board, ...asked.size.split(" ").map(Number));
    commit();
  }
});

document.getElementById("maps").addEventListener("toggle", announce);
addEventListener("resize", paint);
form.addEventListener("draft:restored", () => {
  load(form.elements.board.value);
  announce();
});
announce();
