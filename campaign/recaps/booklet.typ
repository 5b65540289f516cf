// Each page is as wide as a phone, and as long as it needs to be.
#import "style.typ": *
#import "notation.typ": abilities, shown, weapons
#import "poster.typ": bone, face, gold, night, poster, signature, stripes
#show: paper.with(title: data.campaign + " · " + data.stage)
#set page(width: 95mm, height: auto, margin: 5mm, footer: none, background: place(top, stripes))
#set text(size: 10pt)
#set par(leading: 0.45em, spacing: 0.6em)

#let tones = (scar: rgb("#9c2418"), modification: rgb("#1c5478"), prestige: accent)
#let label(words) = block(above: 1.2em, below: 0.6em, eyebrow(words))
#let tiles(cells, columns) = grid(
  columns: (1fr,) * columns,
  gutter: 0.3em,
  ..cells.map(((name, figure)) => grid.cell(fill: wash, inset: (x: 0.1em, y: 0.5em), align(center, stack(
    spacing: 0.45em,
    text(size: 1.4em, figure),
    text(size: 0.72em, fill: muted, name),
  )))),
)

#let award((kind, name, meaning, story, note)) = block(
  width: 100%,
  inset: (left: 0.6em, y: 0.2em),
  above: 0.9em,
  stroke: (left: 2pt + tones.at(kind)),
  {
    par(text(size: 0.74em, weight: 600, fill: tones.at(kind), upper(data.kinds.at(kind))) + h(0.5em) + strong(name))
    par(meaning)
    if note != "" { par(emph("“" + note + "”")) }
    if story != "" { par(text(size: 0.85em, fill: muted, story)) }
  },
)

#page(fill: night, {
  set text(fill: bone)
  v(0.5em)
  poster
  block(above: 1.2em, text(size: 0.74em, weight: 600, tracking: 0.05em, fill: gold, upper(data.words.next)))
  par(data.outlook)
  for (name, teaser) in data.announced { par(strong(name + ". ") + emph(teaser)) }
  signature
})

#if data.outcome != () { page({ label(data.words.outcome); account(data.outcome) }) }
#if data.account != () { page({ label(data.words.account); account(data.account) }) }

#for sheet in data.sheets {
  page({
    v(0.4em)
    grid(columns: (auto, 1fr), gutter: 0.9em, align: horizon, face(sheet, 6.5em), {
      heading(level: 1, text(size: 16pt, sheet.name))
      par(strong(sheet.class.first()))
      if sheet.keywords != () { par(eyebrow(sheet.keywords.join(" · "))) }
      par(text(fill: accent, sheet.rank))
    })
    tiles(sheet.stats.map(stat => (stat.label, shown(stat.figure))), 4)
    par(text(size: 0.9em, sheet.class.last()))
    text(size: 0.85em, weapons(data.headings, sheet.weapons))
    text(size: 0.9em, abilities(sheet.abilities))
    sheet.awards.map(award).join()
    account(sheet.biography)
    v(0.5em)
    tiles(sheet.figures.map(((name, figure)) => (name, str(figure))), 3)
    par(text(size: 0.9em, fill: muted, sheet.prestige))
  })
}
