// A fetch that gives up. It leaves out AbortSignal.timeout, which a TV or an older phone lacks.
export function request(url, patienceMs, { abort = new AbortController(), ...options } = {}) {
  setTimeout(() => abort.abort(), patienceMs);
  return fetch(url, { cache: "no-store", signal: abort.signal, ...options });
}
