// What every page does. It loads before the first paint, so that neither the wrong theme nor a secret flashes.
(() => {
  const root = document.documentElement;
  const TOAST_MS = 6000;
  const DOUBLE_CLICK_MS = 800;
  root.dataset.theme = localStorage.getItem("theme") ?? "dark";
  const hideSecrets = () => root.classList.toggle("discreet", localStorage.getItem("discreet") === "true");
  hideSecrets();
  addEventListener("storage", hideSecrets);
  addEventListener("pageshow", hideSecrets);
  addEventListener("beforeprint", () => root.classList.add("printing"));
  addEventListener("afterprint", () => root.classList.remove("printing"));

  // What terms mean is asked for once, at the first tap, so that no page or update carries it.
  let meanings;

  async function define(dialog, terms) {
    const list = dialog.querySelector("ul");
    list.dataset.of = terms;
    if (!terms) return;
    meanings ??= fetch(dialog.dataset.meanings).then((response) => response.json());
    const known = await meanings.catch(() => (meanings = null));
    if (!known || list.dataset.of !== terms || list.querySelector(".meaning")) return;
    const lines = terms.split(" ").map((term) => known[term]).filter(Boolean);
    list.prepend(...lines.map((line) => Object.assign(document.createElement("li"), { className: "meaning", textContent: line })));
  }

  function explain({ why, ref, terms = "" }) {
    const dialog = document.getElementById("why");
    const [title, ...lines] = why.split("\n");
    dialog.querySelector("h2").textContent = title;
    dialog.querySelector("ul").replaceChildren(
      ...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })),
    );
    dialog.querySelector("a").hash = dialog.querySelector("a span").textContent = ref;
    dialog.showModal();
    define(dialog, terms);
  }

  // Plain HTTP has no clipboard API. Where this fails too, the text is left selected.
  function copy({ copy: id, copied }) {
    const field = document.getElementById(id);
    field.select();
    field.setSelectionRange(0, field.value.length);
    if (!document.execCommand("copy")) return;
    const toast = Object.assign(document.createElement("p"), { className: "notice", textContent: copied });
    toast.setAttribute("role", "status");
    document.getElementById("toasts").replaceChildren(toast);
  }

  addEventListener("click", (event) => {
    const on = (selector) => event.target.closest(selector);
    if (on("[data-confirm]") && !confirm(on("[data-confirm]").dataset.confirm)) event.preventDefault();
    const unticked = on("[data-confirm-none]") && !on("form").querySelector(":checked");
    if (unticked && !confirm(on("[data-confirm-none]").dataset.confirmNone)) event.preventDefault();
    if (on("[data-discreet]")) localStorage.setItem("discreet", root.classList.toggle("discreet"));
    if (on("[data-why]")) explain(on("[data-why]").dataset);
    if (on("[data-dismiss]")) on(".notice").remove();
    if (on("[data-copy]")) copy(on("[data-copy]").dataset);
    if (event.target.id === "why") event.target.close();
    if (on("[data-theme-switch]")) {
      root.dataset.theme = root.dataset.theme === "light" ? "dark" : "light";
      localStorage.setItem("theme", root.dataset.theme);
    }
  });

  // A double click sends a form once. Live forms see to that themselves.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("method") !== "post" || form.matches("[data-live]")) return;
    const button = event.submitter ?? form;
    if (event.timeStamp - button.sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else button.sentAt = event.timeStamp;
  });

  setInterval(() => {
    for (const toast of document.querySelectorAll('#toasts [role="status"]')) {
      if (Date.now() - (toast.shownAt ??= Date.now()) > TOAST_MS) toast.remove();
    }
  }, 1000);
})();
