#import "style.typ": *
#import "notation.typ": abilities, statline, weapons

#let profile(unit) = {
  let name = display(1.25em, par(leading: 0.35em, unit.name))
  block(below: 0.55em, grid(columns: 2, gutter: 0.5em, align: horizon, emblem(unit.emblem, 1.6em), name))
  block(above: 0pt, below: 0.7em, par(leading: 0.35em, eyebrow(unit.tags.join(" · "))))
  statline(unit.stats)
  block(above: 0.5em, text(size: 0.92em, weapons(unit.headings, unit.weapons)))
  text(size: 0.85em, abilities(unit.abilities))
}
