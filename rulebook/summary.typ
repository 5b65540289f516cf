#import "style.typ": *
#show: paper.with(title: data.note, margin: (x: 12mm, top: 12mm, bottom: 16mm))
#set document(title: data.title)
#set text(size: 10.8pt)
#set par(leading: 0.42em, spacing: 0.75em)
#show heading.where(level: 2): it => block(
  width: 100%,
  above: 1em,
  below: 0.45em,
  inset: (bottom: 0.25em),
  stroke: (bottom: 0.5pt + edge),
  sticky: true,
  text(size: 12.5pt, it.body),
)

#grid(columns: (auto, 1fr), align: (horizon, horizon + right), heading(data.title), data.notation)
#v(4mm)
#columns(3, gutter: 5mm, for section in data.sections {
  if section.at("new_column", default: false) { colbreak() }
  heading(level: 2, section.title)
  for (name, words) in section.lines { par[*#name* #words] }
  if "table" in section {
    table(columns: (1fr, auto), inset: (x: 0.4em, y: 0.3em), stroke: none, fill: (_, y) => if calc.even(y) { wash }, ..section.table.flatten())
  }
  if "after" in section { for (name, words) in section.after { par[*#name* #words] } }
})
