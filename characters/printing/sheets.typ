#import "style.typ": *
#import "notation.typ": abilities, rule, shown, weapons
#show: paper.with(title: data.title)
#let words = data.words

#let title(name, aside: "") = block(above: 1.35em, below: 0.65em, sticky: true, {
  text(fill: accent, display(1.1em, name))
  h(1fr)
  text(size: 0.9em, style: "italic", fill: muted, aside)
})
#let ruled(count) = stack(..range(count).map(_ => block(width: 100%, height: 7mm, stroke: (bottom: 0.4pt + edge))))
#let entry((name, meaning)) = [*#name.* #meaning]
#let is-long((_, meaning)) = meaning.len() > 160
#let two-columns(cells) = grid(columns: (1fr, 1fr), column-gutter: 1.6em, row-gutter: 0.7em, ..cells)

#let head(sheet) = {
  let side = 7.6em
  let who = if sheet.name == none {
    for label in (words.name, words.class) {
      block(width: 100%, height: 11mm, spacing: 2mm, stroke: (bottom: 0.5pt + edge), align(bottom, pad(bottom: 1mm, eyebrow(label))))
    }
  } else {
    block(below: 0.9em, display(2em, par(leading: 0.35em, sheet.name)))
    text(size: 1.1em, entry(sheet.class) + if sheet.class_uses > 0 { [ ] + ticks(sheet.class_uses) })
    if sheet.keywords != () { block(above: 0.8em, eyebrow(sheet.keywords.join(" · "))) }
  }
  let picture = if sheet.portrait != none {
    box(radius: 2mm, clip: true, stroke: 0.5pt + edge, image(sheet.portrait, width: side, height: side, fit: "cover"))
  } else if sheet.name == none {
    rect(width: side, height: side, radius: 2mm, stroke: 0.5pt + edge)
  } else { emblem(sheet.emblem, 0.8 * side) }
  grid(columns: (auto, 1fr), gutter: 1.4em, align: horizon, picture, who)
}

// Strength and toughness share a tile, as the format writes them.
#let tiles(sheet) = {
  let (move, strength, toughness, ..rest) = sheet.stats
  let groups = ((move,), (strength, toughness), ..rest.map(stat => (stat,)))
  let tile(group) = {
    let figures = group.map(stat => stat.figure)
    let side = if sheet.name == none and group.len() == 1 { left } else { center }
    align(side, box(height: 1.7em, align(horizon, text(size: 1.9em, figures.map(shown).join("/")))))
    if figures.any(figure => figure.base != "") {
      let bases = figures.map(figure => if figure.base == "" { figure.value } else { figure.base })
      block(above: 0.5em, text(size: 0.85em, fill: muted)[#words.base #bases.join("/")])
    }
  }
  block(above: 1.3em, radius: 2mm, clip: true, stroke: 0.7pt + ink, grid(
    columns: groups.map(group => if group.len() == 1 { 1fr } else { 1.35fr }),
    align: center + top,
    stroke: (x, _) => if x > 0 { (left: 0.4pt + edge) },
    fill: (_, y) => if y == 0 { wash },
    inset: (_, y) => (x: 0.3em, y: if y == 0 { 0.5em } else { 0.8em }),
    ..groups.map(group => text(size: 0.88em, weight: 600, group.map(stat => stat.label).join("/"))),
    ..groups.map(tile),
  ))
}

#let ammunition(shots) = if shots > 0 {
  box(ticks(shots) + h(0.5em) + box(baseline: 18%, circle(radius: 0.475em, stroke: 0.6pt + ink)))
} else [–]

#let arms(sheet) = {
  let cell = table.cell(stroke: (x: 0.4pt + faint), box(width: 2.6em))
  let empty = (box(height: 1.9em), ..(cell,) * 6, ammunition(3), rule)
  let spare = if sheet.name == none { empty * 5 } else { () }
  weapons(words.headings, sheet.weapons, extra: weapon => (ammunition(weapon.shots),), spare: spare)
  block(above: 0.6em, text(size: 0.8em, fill: muted, words.key))
}

#let body(sheet) = {
  set par(leading: 0.45em)
  head(sheet)
  tiles(sheet)
  title([#sign("wounds") #words.wounds], aside: sheet.shock)
  par(leading: 0.7em, ticks(sheet.wounds, size: if sheet.wounds > 24 { 1.1em } else { 1.6em }))
  title(words.weapons)
  arms(sheet)
  if sheet.abilities != () { title(words.abilities) + abilities(sheet.abilities) }
  title(words.tactics, aside: words.uses)
  two-columns(data.tactics.map(tactic => grid(columns: 2, gutter: 0.5em, ticks(1), entry(tactic))))
  if sheet.name == none {
    v(0.4em)
    grid(columns: (1fr,) * 3, gutter: 1.4em, ..sheet.sections.map(((name, _)) => title(name) + ruled(6)))
  } else {
    for (name, entries) in sheet.sections {
      title(name)
      two-columns(entries.filter(one => not is-long(one)).map(entry))
      for one in entries.filter(is-long) { block(above: 0.7em, entry(one)) }
    }
  }
}

// A sheet shrinks to stay on its page while it can still be read, and then runs on to another.
#let SMALLEST = 0.66
#for sheet in data.sheets {
  pagebreak(weak: true)
  layout(room => {
    let scale = scale-to-fit(body(sheet), room.width, room.height)
    let filled = scaled(body(sheet), if scale < SMALLEST { 0.8 } else { scale }, room.width)
    let lines = calc.floor((room.height - measure(filled).height - 14mm) / 7mm)
    filled
    if lines > 1 { title(words.notes) + ruled(lines) }
  })
}
