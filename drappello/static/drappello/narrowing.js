// Takes from a list the answers that would change nothing. True if that changed the answer given.
// An answer that had to give way comes back when it can.
export function narrow(select, offered, likeliest) {
  const before = select.value;
  for (const option of select.options) option.hidden = option.disabled = !offered(option.value);
  const open = [...select.options].filter((option) => !option.disabled).map((option) => option.value);
  const wanted = select.dataset.wanted ?? before;
  select.value = [wanted, select.dataset.wanted ? likeliest : before, before, likeliest].find((answer) => open.includes(answer)) ?? open[0] ?? before;
  if (select.value === wanted) delete select.dataset.wanted;
  else select.dataset.wanted = wanted;
  select.dataset.settled = open.length < 2;
  return select.value !== before;
}
