// Hears a feed's revision: by WebSocket when there is one, and by polling while there is not.
const POLL_MS = 2000;
const RETRY_MS = 3000;
// The server repeats itself every 10 s, so a longer silence means a dead link.
const SILENCE_MS = 25000;

export function listen(feed, { heard, lost }) {
  const path = `/live/${feed}/`;
  let socket = null;
  let lastWord = 0;
  let lastTry = 0;

  function connect() {
    lastTry = lastWord = Date.now();
    socket?.close();
    socket = window.WebSocket && new WebSocket(location.origin.replace("http", "ws") + path);
    socket?.addEventListener("message", ({ data }) => {
      lastWord = Date.now();
      heard(data);
    });
  }

  async function poll() {
    try {
      const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(5000) });
      if (response.status >= 500) lost();
      else heard(response.ok ? await response.text() : null);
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
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
}
