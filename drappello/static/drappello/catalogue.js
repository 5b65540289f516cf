// Keeps the catalogue's search in the address, so that Back returns to it.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful && target.matches("[role=search]")) history.replaceState(null, "", detail.xhr.responseURL);
});
