// The board editor: wires the parts together, and guards what is not saved.
import { actions, add, deploy } from "./actions.js";
import { paint, redraw } from "./canvas.js";
import { showPanels } from "./panel.js";
import { resizeBoard } from "./pieces.js";
import { pressing } from "./pointer.js";
import { announce, boardText, commit, load, onChange, state } from "./state.js";

const form = document.getElementById("board-form");
load(form.elements.board.value);
const savedText = "unsaved" in form.dataset ? null : boardText();
const unsaved = () => boardText() !== savedText;
let saving = false;

onChange(() => {
  form.elements.board.value = boardText();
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
addEventListener("pageshow", () => (saving = false));
form.addEventListener("submit", () => (saving = true));
addEventListener("beforeunload", (event) => {
  if (unsaved() && !saving) event.preventDefault();
});
announce();
