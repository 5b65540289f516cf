// A tip goes with its seat's next tap. One that somebody else's tap takes away has been read too, if there was time.
const READING_MS = 3000;
const tipNow = () => document.querySelector("[name=tip]")?.value;
let shown = tipNow();
let read = false;
let timer;

function startReading() {
  clearTimeout(timer);
  if (shown && !document.hidden) timer = setTimeout(() => (read = true), READING_MS);
}

function report(tip) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  body.set("tip", tip);
  fetch(document.getElementById("live").dataset.tips, { method: "POST", body }).catch(() => {});
}

document.addEventListener("visibilitychange", startReading);
document.addEventListener("live:shown", () => {
  if (shown === tipNow()) return;
  if (read) report(shown);
  [shown, read] = [tipNow(), false];
  startReading();
});
startReading();
