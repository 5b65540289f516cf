#import "style.typ": *
#import "profile.typ": profile
#let (words, secrets) = data
#show: paper.with(title: data.title + " · " + words.reader)

#let section(name, aside: "") = heading(level: 2, {
  name
  h(1fr)
  text(font: TEXT, size: 9.5pt, weight: "regular", style: "italic", fill: muted, aside)
})

#let goal(one) = block(breakable: false, spacing: 0.95em, grid(
  columns: (auto, 1fr, auto),
  column-gutter: 0.7em,
  ticks(1),
  {
    set par(spacing: 0.55em)
    par[*#one.name.* #one.text]
    if one.terms != () { par(text(size: 0.9em, style: "italic", fill: muted, one.terms.join(" · "))) }
  },
  strong(one.points),
))

#eyebrow(words.reader)
#block(above: 0.7em, heading(data.title))
#line(length: 100%, stroke: 1.2pt + accent)
#text(size: 11pt, account(data.text))

#if data.primary != () { section(words.primary) + data.primary.map(goal).join() }

#if data.secondaries != () or data.lines > 0 {
  section(words.secondaries, aside: data.draw)
  data.secondaries.map(goal).join()
  for _ in range(data.lines) { block(above: 1.3em, width: 100%, ticks(1) + h(0.7em) + blank(1fr)) }
}

#if data.needs != () {
  section(words.needs)
  for (title, things) in data.needs { block(spacing: 0.7em)[*#title:* #things] }
}

#if secrets != none {
  let (title, notes) = secrets.notes
  if notes != () { section(title) + account(notes) }
  if secrets.waves != () {
    let (title, party) = secrets.arrivals
    section(title, aside: party)
    grid(columns: 2, column-gutter: 1.5em, row-gutter: 0.6em, ..secrets.waves.map(((round, units)) => (strong(round), units)).flatten())
  }
  let (title, scenes) = secrets.scenes
  if scenes != () { section(title) }
  for scene in scenes {
    block(above: 1em)[#ticks(1) *#scene.name.* #scene.when: #scene.then.join("; ").]
    for (title, blocks) in scene.texts { pad(left: 1.5em, emph(title) + account(blocks)) }
  }
  for (title, told) in secrets.outcomes { section(title) + account(told) }
  let (title, deck) = secrets.deck
  if deck != "" { block(above: 1.2em)[*#title:* #deck] }
  for (title, units) in secrets.forces {
    section(title)
    v(0.5em)
    set text(size: 9.5pt)
    for pair in units.chunks(2) {
      block(breakable: false, below: 1.8em, grid(columns: (1fr, 1fr), gutter: 8mm, ..pair.map(profile)))
    }
  }
}

// A map with a very long legend runs over several pages, which overlap so that no line is cut.
#let OVERLAP = 12mm
#if data.map {
  page(layout(room => {
    let height = measure(image("map.svg", width: room.width)).height
    if height < room.height * 1.25 {
      align(center, image("map.svg", height: calc.min(height, room.height)))
    } else {
      let step = room.height - OVERLAP
      let whole = block(height: height, image("map.svg", width: room.width, height: height))
      for n in range(calc.ceil((height - OVERLAP) / step)) {
        block(width: 100%, height: room.height, breakable: false, clip: true, place(top, dy: -n * step, whole))
      }
    }
  }))
}
