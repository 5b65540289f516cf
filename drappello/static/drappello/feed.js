// Hears a feed's revision: by WebSocket when there is one, and by polling while there is not.
import { request } from "./request.js";

const POLL_MS = 2000;
const RETRY_MS = 3000;
// The server repeats itself every 10 s, so a longer silence means a dead link.
const SILENCE_MS = 25000;
// A form that ends the feed, such as signing out, has this long to lead where it was going.
const LEAVING_MS = 3000;

const ask = (url) => request(url, 5000);

export function listen(feed, { heard, lost }) {
  const path = `/live/${feed}/`;
  let socket = null;
  let lastWord = 0;
  let lastTry = 0;
  let lastForm = 0;

  function connect() {
    lastTry = lastWord = Date.now();
    socket?.close();
    socket = window.WebSocket && new WebSocket(location.origin.replace("http", "ws") + path);
    socket?.addEventListener("message", ({ data }) => {
      lastWord = Date.now();
      if (data === "gone") poll();
      else heard(data);
    });
  }

  // The page may still be there, following another feed.
  async function refused() {
    if (Date.now() - lastForm < LEAVING_MS) return;
    const page = await ask(location.href);
    const mustSignIn = page.redirected && new URL(page.url).searchParams.has("next");
    if (page.status !== 404 && !mustSignIn) return heard(null);
    location.replace(`/left/?${new URLSearchParams({ topic: feed.split("/")[0], next: location.pathname })}`);
  }

  async function poll() {
    try {
      const response = await ask(path);
      if (response.ok) heard(await response.text());
      else if (response.status === 404) await refused();
      else lost();
    } catch {
      lost();
    }
  }

  function tick() {
    if (socket?.readyState === 1 && Date.now() - lastWord < SILENCE_MS && navigator.onLine) return;
    poll();
    if (Date.now() - lastTry > RETRY_MS) connect();
  }

  function wake() {
    if (document.hidden) return;
    poll();
    connect();
  }

  connect();
  setInterval(tick, POLL_MS);
  addEventListener("submit", () => (lastForm = Date.now()));
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
}
