// Makes an element like a new one, touching only what differs. So focus, scroll, folds and typing stay.

// What a person sets, unless the server has changed its mind about it.
const PROPERTIES = ["value", "checked", "selected"];

// A region and a plain element may have one name, and are never the same thing.
const keyOf = (node) => (node.dataset?.region ? `region ${node.dataset.region}` : node.getAttribute?.("id") || null);
const isStub = (node) => node.hasAttribute?.("data-region") && !node.hasAttribute("data-hash");
const keysIn = (node) => [...(node.querySelectorAll?.("[id], [data-region]") ?? [])].map(keyOf);

function copyAttributes(old, next) {
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (PROPERTIES.includes(name) && old.matches("input, option")) old[name] = next[name];
  }
}

// For each new child, the old one that it continues: by its key, by a key inside it, or else by its turn.
function pairs(olds, nexts) {
  const found = new Map();
  const byKey = new Map(olds.filter(keyOf).map((old) => [keyOf(old), old]));
  const plain = new Set(olds.filter((old) => !keyOf(old)));
  const holders = new Map([...plain].flatMap((old) => keysIn(old).map((key) => [key, old])));
  const take = (next, old) => old?.nodeName === next.nodeName && plain.delete(old) && found.set(next, old);
  for (const next of nexts) {
    if (!keyOf(next)) keysIn(next).some((key) => take(next, holders.get(key)));
    else if (byKey.has(keyOf(next))) found.set(next, byKey.get(keyOf(next)));
    byKey.delete(keyOf(next));
  }
  for (const next of nexts) if (!keyOf(next) && !found.has(next)) [...plain].some((old) => take(next, old));
  return found;
}

export function morphChildren(old, next) {
  const [olds, nexts] = [[...old.childNodes], [...next.childNodes]];
  const found = pairs(olds, nexts);
  const wanted = nexts.map((child) => (found.has(child) ? morph(found.get(child), child) : child));
  const kept = new Set(wanted);
  for (const child of olds) if (!kept.has(child)) child.remove();
  wanted.forEach((child, place) => child === old.childNodes[place] || old.insertBefore(child, old.childNodes[place] ?? null));
}

// Returns the node that now stands for `next`. A region that is only named, or is the same, is left alone.
export function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return old;
  }
  if (isStub(next) || (next.dataset.hash && next.dataset.hash === old.dataset.hash)) return old;
  if (old.nodeName !== next.nodeName || old.getAttribute("id") !== next.getAttribute("id")) return next;
  if (old.matches("textarea") && old.defaultValue !== next.defaultValue) old.value = next.defaultValue;
  copyAttributes(old, next);
  morphChildren(old, next);
  return old;
}
