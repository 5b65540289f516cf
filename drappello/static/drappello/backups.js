// A large backup takes some seconds to restore, and the page says that it has begun.
const notice = document.getElementById("restoring");
notice.closest("form").addEventListener("submit", () => (notice.hidden = false));
addEventListener("pageshow", () => (notice.hidden = true));
