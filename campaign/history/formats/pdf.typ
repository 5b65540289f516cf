#import "style.typ": *
#show: paper.with(title: data.name, margin: (x: 22mm, top: 22mm, bottom: 24mm))
#set text(size: 11pt)
#show heading.where(level: 1): title => {
  block(above: 2.2em, below: 1.1em, sticky: true, breakable: false, stack(
    spacing: 0.5em,
    text(size: 26pt, fill: accent, title.body),
    line(length: 100%, stroke: 1.2pt + accent),
  ))
}
#show heading.where(level: 2): set text(size: 17pt, fill: ink)

#let label(words) = block(sticky: true, below: 0.8em, eyebrow(words))

#let plot(one) = block(breakable: false, {
  label(one.title)
  block(below: 0.6em, image(bytes(one.svg), width: 100%, alt: one.summary))
  text(size: 0.85em, fill: muted, one.summary)
})

#let moment((kind, words)) = block(spacing: 0.7em, {
  set par(leading: 0.4em)
  if kind == "death" { strong("† " + words) } else if kind == "kill" { text(fill: muted, words) } else { words }
})

#let turning-points(rounds) = {
  label(data.words.turning)
  grid(
    columns: (auto, 1fr),
    column-gutter: 0.8em,
    row-gutter: 1.1em,
    ..rounds.map(((round, moments)) => (text(fill: muted, round), moments.map(moment).join())).flatten(),
  )
}

#let outcomes(stage) = {
  for (title, items) in stage.outcomes { block(below: 1.3em, label(title) + list(..items)) }
  if stage.wounds != none { plot(stage.wounds) }
}

#let passage(one) = {
  if one.picture != none {
    block(sticky: true, width: 100%, layout(room => {
      let wide = image(one.picture, width: room.width)
      align(center, if measure(wide).height > 95mm { image(one.picture, height: 95mm) } else { wide })
    }))
  }
  set par(justify: true)
  account(one.text)
}

#let entry(one) = block(
  width: 100%,
  above: 1.6em,
  inset: (left: if one.aside { 1em } else { 0em }),
  stroke: (left: if one.aside { 1.5pt + faint }),
  label(one.title) + passage(one),
)

#let told(stage) = {
  block(above: 2.4em, sticky: true, breakable: false, width: 100%, {
    grid(
      columns: (1fr, auto),
      column-gutter: 1em,
      align: horizon,
      heading(level: 2, stage.title),
      box(stroke: 0.8pt + accent, radius: 1mm, inset: 0.45em, text(fill: accent, weight: "bold", stage.result)),
    )
    block(above: 0.7em, text(size: 0.9em, fill: muted, stage.notes + " " + stage.points))
  })
  if stage.briefing != () {
    block(width: 100%, fill: wash, radius: 1mm, inset: 0.8em, text(size: 0.92em, emph(account(stage.briefing))))
  }
  stage.entries.map(entry).join()
  { set par(justify: true); account(stage.account) }
  set text(size: 0.9em)
  block(above: 2em, if stage.rounds == () {
    outcomes(stage)
  } else {
    grid(columns: (1.15fr, 1fr), column-gutter: 8mm, turning-points(stage.rounds), outcomes(stage))
  })
}

#let character(one) = block(width: 100%, below: 1.1em, inset: (bottom: 1em), stroke: (bottom: 0.4pt + faint), grid(
  columns: (20mm, 1fr),
  column-gutter: 5mm,
  if one.portrait == none { emblem(one.emblem, 20mm) } else {
    box(width: 20mm, height: 20mm, radius: 1mm, clip: true, image(one.portrait, width: 100%, height: 100%))
  },
  {
    block(sticky: true, display(1.2em, one.name) + h(0.7em) + text(fill: muted, one.notes))
    grid(
      columns: (1fr,) * one.figures.len(),
      row-gutter: 0.45em,
      ..one.figures.map(((_, figure)) => text(size: 1.35em, str(figure))),
      ..one.figures.map(((title, _)) => text(size: 0.8em, fill: muted, title)),
    )
    set text(size: 0.92em)
    account(one.biography)
    for (title, items) in one.earned { block(above: 1em, label(title) + list(..items)) }
  },
))

#page(footer: none, align(center, {
  v(1fr)
  text(size: 64pt, pennant)
  block(above: 10mm, text(size: 16pt, eyebrow(data.words.history)))
  block(above: 7mm, below: 9mm, display(32pt, data.name))
  line(length: 40mm, stroke: 1.2pt + accent)
  par(text(size: 13pt, data.standing))
  par(text(fill: muted, data.dates))
  v(0.7fr)
  if data.points != none { block(width: 110mm, plot(data.points)) }
  v(0.6fr)
}))

#if data.stages != () {
  show outline.entry.where(level: 1): line => block(above: 1.3em, strong(line))
  outline(title: data.words.contents, depth: 2)
}

#for one in data.opening {
  heading(one.title)
  passage(one)
}

#if data.party != () {
  heading(data.words.party)
  data.party.map(character).join()
}

#for (position, stage) in data.stages.enumerate() {
  if position == 0 or data.stages.at(position - 1).chapter != stage.chapter {
    heading(stage.chapter.title)
    passage(stage.chapter)
  }
  told(stage)
  for one in stage.endings {
    heading(one.title)
    passage(one)
  }
}

#if data.dice != () {
  heading(data.words.dice)
  par(text(fill: muted, data.words.fair))
  grid(columns: (1fr, 1fr), gutter: 9mm, ..data.dice.map(plot))
}
