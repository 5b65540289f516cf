// A stage at a glance, in the dark look of the screens: the picture, and the first page of the group's PDF.
#import "style.typ": *

#let night = rgb("#13150f")
#let panel = rgb("#1d2018")
#let line-colour = rgb("#3b4030")
#let bone = rgb("#efead9")
#let dim = rgb("#b2b39d")
#let gold = rgb("#e9b23f")
#let tones = (scar: rgb("#ff9585"), modification: rgb("#8fc4e8"), prestige: gold, prize: gold)

#let stripes = block(width: 100%, height: 0.45em, spacing: 0pt, clip: true, stack(
  dir: ltr,
  ..range(60).map(_ => polygon(fill: gold, (0.3em, 0em), (1em, 0em), (0.7em, 0.45em), (0em, 0.45em))),
))

#let face(one, side) = if one.portrait == none { box(width: side, align(center, emblem(one.emblem, side))) } else {
  box(radius: 0.2em, clip: true, image(one.portrait, width: side, height: side))
}

#let tag(kind, name) = box(inset: (x: 0.4em, y: 0.28em), radius: 0.15em, stroke: 0.06em + tones.at(kind), text(
  size: 0.82em,
  text(fill: tones.at(kind), weight: "bold", upper(data.kinds.at(kind))) + h(0.4em) + name,
))

#let mention(one) = block(width: 100%, spacing: 0.4em, fill: panel, radius: 0.25em, inset: 0.55em, grid(
  columns: (auto, 1fr),
  column-gutter: 0.7em,
  align: horizon,
  face(one, 2.9em),
  {
    set par(leading: 0.35em, spacing: 0.4em)
    par(display(1.1em, one.name))
    if one.best != "" { par(one.best) }
    if one.blow != "" { par(text(fill: tones.scar, "† " + one.blow)) }
    if one.earned != () { par(one.earned.map(((kind, name)) => tag(kind, name)).join(" ")) }
  },
))

#let poster = {
  align(center, {
    set par(leading: 0.3em, spacing: 0.55em)
    par(text(size: 0.85em, weight: 600, tracking: 0.1em, fill: dim, upper(data.campaign)))
    par(text(size: 1.2em, weight: "bold", data.stage))
    block(above: 0.8em, below: 0.8em, text(fill: if data.grim { tones.scar } else { gold }, display(3em, data.verdict)))
    par(text(size: 1.15em, weight: "bold", data.points))
    par(text(fill: dim, data.achieved.join(" · ")))
  })
  v(0.5em)
  data.mentions.map(mention).join()
}

#let signature = text(size: 0.8em, fill: dim)[#pennant #display(1em, upper("Drappello")) #h(1fr) #data.date]
