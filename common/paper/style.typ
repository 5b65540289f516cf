// What every printed page shares. Nothing is told by colour alone, so all of it reads in greyscale.
#let data = json("data.json")

#let ink = rgb("#201d17")
#let muted = rgb("#5a5548")
#let edge = rgb("#847c6b")
#let faint = rgb("#d6cebd")
#let wash = rgb("#f3efe6")
#let accent = rgb("#7a4a00")

#let TEXT = ("Barlow", "Libertinus Serif")
#let DISPLAY = ("Black Ops One", ..TEXT)
// A name or a title, in the stencil face.
#let display(size, body) = text(font: DISPLAY, weight: "regular", size: size, body)

#let sign(name) = box(baseline: 0.14em, image(name + ".svg", height: 0.92em))
#let emblem(drawing, height) = image(bytes(drawing), height: height)
#let pennant = box(baseline: 0.14em, emblem(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><path d='M5 2h22v28l-11-8-11 8z' fill='#e9b23f'/>"
    + "<circle cx='11' cy='8' r='2'/><circle cx='16' cy='12.5' r='2'/><circle cx='21' cy='17' r='2'/></svg>",
  0.92em,
))

// A small label above or beside a value.
#let eyebrow(body) = text(size: 0.74em, weight: 600, tracking: 0.05em, fill: muted, upper(body))

// Boxes to tick, in fives.
#let ticks(count, size: 0.95em) = (
  range(count)
    .map(_ => box(width: size, height: size, stroke: 0.6pt + ink, radius: 0.5mm, baseline: 18%))
    .chunks(5)
    .map(five => box(five.join(h(0.2em))))
    .join(h(0.55em, weak: true) + sym.zws)
)

// A line to write on.
#let blank(width) = box(width: width, height: 1em, stroke: (bottom: 0.5pt + edge))

// Text with its own line breaks and paragraphs.
#let prose(words) = for paragraph in words.split(regex("\n\s*\n")) { par(paragraph.trim()) }

// Markdown, as `for_print` gives it.
#let span(one) = {
  let words = text(weight: if one.bold { "bold" } else { "regular" }, one.text)
  if one.italic { words = emph(words) }
  // Typst refuses a longer address.
  if one.link != "" and one.link.len() < 8000 { link(one.link, underline(words)) } else { words }
}

#let account(blocks) = for one in blocks {
  let body = one.inline.map(span).join()
  if one.kind == "heading" { body = text(size: 1.1em, strong(body)) }
  if one.kind == "rule" { body = align(center, text(fill: accent, "* * *")) }
  if one.depth > 0 {
    body = grid(columns: (one.depth * 1.6em, 1fr), column-gutter: 0.5em, align(right, one.marker), body)
  }
  if one.quoted { body = block(inset: (left: 1em, y: 0.2em), stroke: (left: 1.5pt + accent), emph(body)) }
  let titled = one.kind == "heading"
  block(width: 100%, above: if titled { 1.5em } else { 1em }, below: 1em, sticky: titled, body)
}

#let scaled(body, scale, width) = block(width: width, text(size: scale * 1em, body))

// Whether `body` fits when it is set smaller by `scale`. Needs a context.
#let fits(body, scale, width, height) = measure(scaled(body, scale, width)).height <= height

// How much smaller `body` must be set to fit, in steps of 4% down to a tenth. Needs a context.
// It searches by halves, since typst keeps every layout that it has tried in memory.
#let scale-to-fit(body, width, height) = {
  let fits-after(steps) = fits(body, calc.pow(0.96, steps), width, height)
  let (too-few, enough) = (-1, 0)
  while enough < 57 and not fits-after(enough) { (too-few, enough) = (enough, calc.min(57, enough * 3 + 2)) }
  while enough - too-few > 1 {
    let between = calc.quo(too-few + enough, 2)
    if fits-after(between) { enough = between } else { too-few = between }
  }
  calc.pow(0.96, enough)
}

// Fills its container, and sets `body` smaller until all of it fits.
#let fitted(body) = layout(room => scaled(body, scale-to-fit(body, room.width, room.height), room.width))

// Pages of cards that share their edges, with marks to cut along.
#let cut-out(cards, width, height, columns, rows) = for some in cards.chunks(columns * rows) {
  let across = calc.min(some.len(), columns)
  let down = calc.ceil(some.len() / columns)
  let mark(x, y, angle) = place(line(start: (x, y), angle: angle, length: 4mm, stroke: 0.4pt + ink))
  page(margin: (x: (210mm - columns * width) / 2, y: (297mm - rows * height) / 2), footer: none, {
    for n in range(across + 1) {
      mark(n * width, -1.5mm, -90deg)
      mark(n * width, down * height + 1.5mm, 90deg)
    }
    for n in range(down + 1) {
      mark(-1.5mm, n * height, 180deg)
      mark(across * width + 1.5mm, n * height, 0deg)
    }
    grid(
      columns: (width,) * columns,
      rows: height,
      ..some.map(card => block(width: 100%, height: 100%, inset: 4mm, stroke: 0.3pt + faint, card)),
    )
  })
}

// Use as `#show: paper.with(title: …)`. The title is also in each page's footer.
#let paper(title: "", margin: (x: 16mm, top: 15mm, bottom: 18mm), footer: true, body) = {
  set document(title: title)
  set text(
    font: TEXT,
    size: 10.5pt,
    fill: ink,
    lang: sys.inputs.language,
    number-type: "lining",
    number-width: "tabular",
  )
  set smartquote(enabled: false)
  set par(leading: 0.55em, spacing: 0.9em)
  set table(stroke: (_, y) => (bottom: if y == 0 { 0.7pt + ink } else { 0.4pt + faint }), inset: 0.45em)
  show heading.where(level: 1): set text(font: DISPLAY, weight: "regular", size: 19pt)
  show heading.where(level: 2): set text(font: DISPLAY, weight: "regular", size: 12pt, fill: accent)
  show heading.where(level: 3): set text(size: 11pt)
  // A word too long for any line may break anywhere.
  show regex("[^\s\u{200b}]{18,}"): word => word.text.clusters().join("\u{200b}")
  show "🩸": sign("wounds")
  show "🗡": sign("melee")
  show "🎯": sign("aim")
  show "🛡": sign("save")
  show "💥": sign("damage")
  set page(paper: "a4", margin: margin, footer: if footer {
    set text(size: 8pt, fill: muted)
    grid(
      columns: (auto, 1fr, auto),
      column-gutter: 1em,
      [#pennant #display(1em, upper("Drappello"))], title, context counter(page).display("1 / 1", both: true),
    )
  })
  body
}
