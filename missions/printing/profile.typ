#import "style.typ": *
#import "notation.typ": statline, weapons

#let profile(unit) = {
  block(below: 0.55em, text(size: 1.35em, weight: "bold", par(leading: 0.35em, unit.name)))
  block(above: 0pt, below: 0.7em, par(leading: 0.35em, eyebrow(unit.tags.join(" · "))))
  statline(unit.stats)
  block(above: 0.5em, text(size: 0.92em, weapons(unit.headings, unit.weapons)))
}
