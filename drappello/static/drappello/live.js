// Keeps #live in step with the server, and sends its forms without leaving the page.
import { listen } from "./feed.js";
import { morph, morphChildren } from "./morph.js";
import { request } from "./request.js";

const GUARD_MS = 300;
// A tap that got no answer is sent again by itself for this long, if the server would know the repeat.
const RESEND_MS = 30000;
const live = () => document.getElementById("live");
const toasts = document.getElementById("toasts");
const offline = (lost) => (document.getElementById("offline").hidden = !lost);
const notice = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

// One request at a time, so that an older page never lands on a newer one.
let queue = Promise.resolve();
const inTurn = (task) => (queue = queue.then(task).catch(() => offline(true)));
// The buttons whose request is on its way. A second tap on one does nothing.
const sending = new Set();

const buttons = () => [...live().querySelectorAll("button:not([type=button])")];
const meaning = (button) => [button.name, button.value, button.getAttribute("formaction")].join();

// A finger already on its way must not land on a button that has just become another.
function guard(before) {
  const changed = buttons().filter((button) => before.get(button) !== meaning(button));
  for (const button of changed) button.setAttribute("aria-disabled", "true");
  setTimeout(() => changed.forEach((button) => button.removeAttribute("aria-disabled")), GUARD_MS);
}

async function read(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Another user has signed in, or a backup was restored: the forms on this page are void.
const outdatedBy = (page) => page.body.dataset.sitting !== document.body.dataset.sitting;

// The next page says what this one had no time to.
function leave(url, notices) {
  sessionStorage.setItem("notices", [...notices].map((one) => one.outerHTML).join(""));
  if (url) location.assign(url);
  else location.reload();
}

// The server sends a whole page, or else the regions that have changed, each before those within it.
function apply(old, next) {
  Object.assign(old.dataset, { revision: next.dataset.revision, go: next.dataset.go ?? "" });
  if (!next.hasAttribute("data-changes")) return morphChildren(old, next);
  const known = new Map([...old.querySelectorAll("[data-region]")].map((one) => [one.dataset.region, one]));
  for (const region of [...next.children]) {
    const held = old.querySelector(`[data-region="${CSS.escape(region.dataset.region)}"]`);
    const shown = morph(held, region);
    if (shown !== held) held.replaceWith(shown);
    // A region that has moved is not sent again.
    for (const stub of shown.querySelectorAll("[data-region]:not([data-hash])")) stub.replaceWith(known.get(stub.dataset.region) ?? stub);
  }
}

async function show(response) {
  const page = await read(response);
  const [old, next, notices] = [live(), page.getElementById("live"), page.getElementById("toasts").children];
  offline(false);
  if (response.redirected && new URL(response.url).pathname !== location.pathname) return leave(response.url, notices);
  if (next?.dataset.feed !== old.dataset.feed || outdatedBy(page)) return leave(null, notices);
  if (next.dataset.go && next.dataset.go !== old.dataset.go) return leave(next.dataset.go, notices);
  const before = new Map(buttons().map((button) => [button, meaning(button)]));
  const focused = old.contains(document.activeElement);
  try {
    apply(old, next);
  } catch (error) {
    // Half an update is worse than a reload, and this is no lost connection.
    leave(null, notices);
    return window.reportError?.(error);
  }
  toasts.append(...notices);
  guard(before);
  for (const button of sending) button.classList.add("sending");
  if (focused && !live().contains(document.activeElement)) live().querySelector("[data-focus]")?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("live:shown"));
}

const held = () => [...live().querySelectorAll("[data-hash]")].map(({ dataset }) => dataset.hash).join(" ");
const ask = (url, options) => request(url, 15000, { headers: { "Live-Regions": held() }, ...options });

let unanswered = null;
// The revision that was last heard and is yet to be fetched, and the way to give up the fetch under way.
let due;
let updating = null;

// However many revisions come while a fetch is under way, one more fetch covers them all.
async function update() {
  const revision = due;
  due = undefined;
  if (revision === undefined || revision === live().dataset.revision || sending.size) return;
  const abort = (updating = new AbortController());
  try {
    await show(await ask(location.href, { abort }));
  } catch (error) {
    if (updating === abort) throw error;
  }
}

function heard(revision) {
  offline(false);
  if (unanswered && Date.now() < unanswered.resendUntil) send(unanswered);
  due = revision;
  inTurn(update);
}

// Another program or tab may have changed the cookie that the form's token goes with. Null if the form is void.
async function post({ url, body }) {
  const response = await ask(url, { method: "POST", body });
  if (response.status !== 403) return response;
  const page = await read(await ask(location.href, { headers: {} }));
  const token = page.querySelector("[name=csrfmiddlewaretoken]");
  if (!token || outdatedBy(page)) return null;
  body.set(token.name, token.value);
  for (const input of document.getElementsByName(token.name)) input.value = token.value;
  const again = await ask(url, { method: "POST", body });
  return again.status === 403 ? null : again;
}

function clear(form) {
  const kept = [...form.querySelectorAll("[data-remember]:checked")];
  form.reset();
  for (const box of kept) box.checked = true;
}

function send(tap) {
  unanswered = null;
  sending.add(tap.button);
  tap.button.classList.add("sending");
  toasts.replaceChildren();
  // The tap's answer will be newer than any update, so it does not wait for one.
  updating?.abort();
  updating = null;
  inTurn(async () => {
    try {
      const response = await post(tap);
      if (!response) return leave(null, [notice("voided")]);
      if (response.ok) clear(tap.form);
      await show(response);
    } catch {
      unanswered = tap;
      const toast = notice("unanswered");
      toast.querySelector("[data-retry]").addEventListener("click", () => send(tap));
      toast.querySelector("[data-dismiss]").addEventListener("click", () => (unanswered = null));
      toasts.replaceChildren(toast);
    } finally {
      sending.delete(tap.button);
      tap.button.classList.remove("sending");
    }
  });
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("#live form[data-live]")) return;
  event.preventDefault();
  const button = event.submitter;
  if (sending.has(button ?? form) || button?.hasAttribute("aria-disabled")) return;
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  // A battle's forms carry the page's revision, by which it knows a repeat. Their region may be older.
  const inBattle = live().dataset.feed.startsWith("battle/") && body.has("revision");
  if (inBattle) body.set("revision", live().dataset.revision);
  const resendUntil = inBattle ? Date.now() + RESEND_MS : 0;
  send({ form, url, body, button: button ?? form, resendUntil });
});

// What was typed is not lost to a tap on something else.
addEventListener("change", ({ target }) => {
  target.closest("#live [data-saves-itself]")?.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
});

addEventListener("click", (event) => {
  const link = event.target.closest("#live a[data-live]");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  inTurn(async () => show(await ask(link.href)));
});

toasts.insertAdjacentHTML("beforeend", sessionStorage.getItem("notices") ?? "");
sessionStorage.removeItem("notices");
if (live()?.dataset.feed) listen(live().dataset.feed, { heard, lost: () => offline(true) });
