// A form's lists of rows. A row may hold a list of its own.

export const rowsOf = (rows) => [...rows.querySelectorAll(":scope > [data-row]")];
export const addButton = (rows) => rows.querySelector(":scope > div > [data-add-row]");
export const removalMark = (row) => row.querySelector(":scope > [name$=-DELETE]");

// A long list is on the page once, however many rows choose from it.
export function fillOptions() {
  for (const select of document.querySelectorAll("select[data-options]")) {
    const { value } = select;
    select.replaceChildren(select.options[0], document.getElementById(select.dataset.options).content.cloneNode(true));
    select.value = value;
    select.removeAttribute("data-options");
  }
}

export function appendRow(rows) {
  const template = rows.querySelector(":scope > template");
  const total = rows.closest("form").elements[`${rows.dataset.rows}-TOTAL_FORMS`];
  const blank = `${rows.dataset.rows}-__prefix__`;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(blank, `${rows.dataset.rows}-${total.value++}`));
  fillOptions();
  return template.previousElementSibling;
}
