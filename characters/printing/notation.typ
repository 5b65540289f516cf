// The format's notation. A value that differs from its base is bold and underlined.
#import "style.typ": *

#let shown(figure) = box({
  figure.sign
  if figure.sign != "" { h(0.08em) }
  if figure.base == "" { figure.value } else { underline(stroke: 0.09em, offset: 0.16em, strong(figure.value)) }
})

// One line, as in 6" 4/4 and so on: strength and toughness are the second and third values.
#let statline(stats) = {
  let (move, strength, toughness, ..rest) = stats.map(stat => shown(stat.figure))
  block(width: 100%, fill: wash, radius: 1mm, inset: (x: 0.6em, y: 0.55em), text(
    size: 1.2em,
    (move, [#strength/#toughness], ..rest).join(h(1fr)),
  ))
}

#let rule = table.hline(stroke: 0.4pt + faint)

#let row(weapon, columns, extra) = {
  let tags = text(size: 0.88em, style: "italic", weapon.tags.join(", "))
  (strong(weapon.name), ..weapon.figures.map(shown), ..extra(weapon))
  if weapon.tags != () { (table.cell(colspan: columns, inset: (top: 0.05em), tags),) }
  (rule,)
}

// `extra` gives a weapon's further cells, under the last of `headings`. `spare` cells come after all.
#let weapons(headings, rows, extra: _ => (), spare: ()) = {
  set par(leading: 0.4em)
  table(
    columns: (1fr,) + (auto,) * (headings.len() - 1),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x, _) => (left: if x == 0 { 0pt } else { 0.4em }, right: 0.4em, y: 0.42em),
    stroke: none,
    table.header(..headings.map(eyebrow), table.hline(stroke: 0.7pt + ink)),
    ..rows.map(weapon => row(weapon, headings.len(), extra)).flatten(),
    ..spare,
  )
}

#let abilities(entries) = for (name, meaning, uses) in entries {
  block(above: 0.65em, below: 0.65em, par(leading: 0.4em)[*#name.* #meaning #if uses > 0 { ticks(uses) }])
}
