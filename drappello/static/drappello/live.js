// Keeps #live in step with the server, and sends its forms without leaving the page.
import { listen } from "./feed.js";

const GUARD_MS = 300;
const live = () => document.getElementById("live");
const toasts = document.getElementById("toasts");
const offline = (lost) => (document.getElementById("offline").hidden = !lost);
// Restoring a backup changes this cookie, which voids every form on the page.
const formSecret = () => document.cookie.match(/(?:^|; )drappello_csrf=(\w+)/)?.[1];
const openedWith = formSecret();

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

async function show(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, next] = [live(), page.getElementById("live")];
  offline(false);
  if (response.redirected && new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  if (next?.dataset.feed !== old.dataset.feed || formSecret() !== openedWith) return location.reload();
  if (next.dataset.go && next.dataset.go !== old.dataset.go) return location.assign(next.dataset.go);
  const before = new Map(buttons().map((button) => [button, meaning(button)]));
  const focused = old.contains(document.activeElement);
  toasts.append(...page.getElementById("toasts").children);
  await htmx.swap({ text: next.outerHTML, target: old, sourceElement: old, swap: "outerMorph settle:0" });
  guard(before);
  for (const button of sending) button.classList.add("sending");
  if (focused && !live().contains(document.activeElement)) live().querySelector("[data-focus]")?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("live:shown"));
}

// What a morph skips, such as the set-up map, the server may send empty. Its id changes with its content.
const held = () => [...live().querySelectorAll("[hx-morph-skip]")].map(({ id }) => id).join(" ");
const request = (url, options) =>
  fetch(url, { cache: "no-store", headers: { "Live-Held": held() }, signal: AbortSignal.timeout(15000), ...options });

function heard(revision) {
  offline(false);
  inTurn(async () => revision !== live().dataset.revision && show(await request(location.href)));
}

function send(form, url, body, button) {
  sending.add(button);
  button.classList.add("sending");
  toasts.replaceChildren();
  inTurn(async () => {
    try {
      const response = await request(url, { method: "POST", body });
      if (response.ok) form.reset();
      await show(response);
    } catch {
      // Sending it again is safe: the server knows a repeated request.
      const toast = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
      toast.querySelector("[data-retry]").addEventListener("click", () => send(form, url, body, button));
      toasts.replaceChildren(toast);
    } finally {
      sending.delete(button);
      button.classList.remove("sending");
    }
  });
}

addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("#live form[data-live]")) return;
  event.preventDefault();
  if (sending.has(button ?? form) || button?.hasAttribute("aria-disabled")) return;
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  send(form, url, new FormData(form, button), button ?? form);
});

addEventListener("click", (event) => {
  const link = event.target.closest("#live a[data-live]");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  inTurn(async () => show(await request(link.href)));
});

if (live()?.dataset.feed) listen(live().dataset.feed, { heard, lost: () => offline(true) });
