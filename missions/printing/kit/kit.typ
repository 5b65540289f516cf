// Draws the pieces of pieces.py where packing.py put them. Nothing here changes a piece's size.
#import "style.typ": *
#let words = data.words
#show: paper.with(title: data.title + " · " + words.copy, footer: false)
#set text(fill: black)
#set par(leading: 0.3em, spacing: 0.45em)

#let CUT = 0.5pt + black
#let RIDGE = (thickness: 0.7pt, dash: (5pt, 3pt))
#let VALLEY = (thickness: 0.8pt, dash: (0.8pt, 2pt))

// `body` in the middle of a box, set smaller until it fits. No word of `texts` is wider than the box.
#let snug(width, height, texts, body) = context {
  // style.typ lets longer words break.
  let whole = texts.map(str.split).flatten().filter(word => word.clusters().len() < 18)
  let widest = calc.max(1pt, ..whole.map(word => measure(strong(word)).width))
  let body = text(size: calc.min(1, 0.98 * width / widest) * 1em, body)
  let sized = text(size: scale-to-fit(body, width, height) * 1em, body)
  block(width: width, height: height, align(center + horizon, sized))
}
#let named(width, height, size, name) = text(size: size, snug(width, height, (name,), strong(name)))

// The upper half is the lower one turned round, so that both are upright once the middle is folded.
#let folding(piece, face, tab) = {
  let (width, height, low) = (piece.width * 1in, piece.height * 1in, piece.tab * 1in)
  let half = block(width: width, height: height / 2, {
    place(block(width: width, height: height / 2 - low, face))
    place(bottom, block(width: width, height: low, align(center + horizon, tab)))
  })
  place(rotate(180deg, half))
  place(dy: height / 2, half)
  for (y, stroke) in ((low, VALLEY), (height / 2, RIDGE), (height - low, VALLEY)) {
    place(dy: y, line(length: width, stroke: stroke))
  }
}

#let ring(number, size) = box(width: size, height: size, radius: size, fill: white, stroke: 1.1pt, {
  if number > 0 { align(center + horizon, text(size: size * 0.72, weight: "bold", str(number))) }
})

#let standee(piece) = {
  let side = 0.8in
  let face = {
    if piece.picture != "" {
      let fit = if piece.picture in data.emblems { "contain" } else { "cover" }
      place(top + center, dy: 0.07in, image(piece.picture, width: side, height: side, fit: fit))
    }
    // An enemy's name is white on black, which tells the sides apart with no colour.
    let dark = piece.hostile and piece.name != ""
    place(bottom + center, dy: -0.04in, block(fill: if dark { black }, inset: 0.025in, {
      set text(fill: if dark { white } else { black })
      if piece.name == "" { blank(0.85in) + v(0.05in) } else { named(0.89in, 0.33in, 9pt, piece.name) }
    }))
    if piece.hostile { place(top + right, dx: -0.04in, dy: 0.54in, ring(piece.number, 0.36in)) }
  }
  let tab = if piece.hostile {
    grid(columns: 2, gutter: 0.04in, ring(piece.number, 0.3in), named(0.56in, 0.4in, 7pt, piece.note))
  } else { named(0.9in, 0.4in, 7pt, (piece.name, piece.note).filter(one => one != "").join(" · ", default: "")) }
  folding(piece, face, tab)
}

#let wall(piece) = {
  let (width, high) = (piece.width * 1in, (piece.height / 2 - piece.tab) * 1in)
  let courses = 4
  let face = {
    for course in range(courses) {
      let y = course * high / courses
      if course > 0 { place(dy: y, line(length: width, stroke: 0.8pt + luma(150))) }
      for n in range(1, calc.ceil(piece.width * 4)).filter(n => calc.even(n + course)) {
        place(dx: n * 0.25in, dy: y, line(length: high / courses, angle: 90deg, stroke: 0.8pt + luma(150)))
      }
    }
  }
  folding(piece, block(width: 100%, height: 100%, fill: luma(230), face), {
    named(width - 0.08in, piece.tab * 1in - 0.06in, 8pt, piece.name)
  })
}

#let caption(piece, width, height) = text(size: 14pt, snug(width, height, (piece.title,), {
  strong(piece.title)
  for one in piece.lines { linebreak() + text(size: 0.8em, one) }
}))

#let footprint(piece) = {
  let (width, height) = (piece.width * 1in, piece.height * 1in)
  let whole = (width: width * piece.columns, height: height * piece.rows)
  let rim = calc.min(0.09in, whole.width / 10, whole.height / 10)
  let drawing = block(..whole, {
    if piece.shape == "crater" {
      place(ellipse(..whole, stroke: CUT))
      for (share, stroke) in ((0.93, 3pt + luma(120)), (0.8, 1.5pt + luma(170))) {
        place(center + horizon, ellipse(width: whole.width * share, height: whole.height * share, stroke: stroke))
      }
    } else if piece.shape == "rubble" {
      let stone(x, y) = place(dx: x, dy: y, polygon(fill: luma(170), (0pt, 8pt), (4pt, 0pt), (11pt, 6pt)))
      place(rect(..whole, stroke: none, fill: tiling(size: (36pt, 36pt), stone(4pt, 5pt) + stone(21pt, 22pt))))
    } else {
      let inner = (width: whole.width - 2 * rim, height: whole.height - 2 * rim)
      place(dx: rim, dy: rim, rect(..inner, stroke: rim + luma(120)))
    }
  })
  place(block(width: width, height: height, clip: true, {
    place(dx: -piece.column * width, dy: -piece.row * height, drawing)
    // Half of each diamond falls on either side of a joint.
    let diamond = polygon(fill: black, (0pt, -7pt), (7pt, 0pt), (0pt, 7pt), (-7pt, 0pt))
    for share in (0.2, 0.8) {
      if piece.column > 0 { place(dy: share * height, diamond) }
      if piece.column + 1 < piece.columns { place(dx: width, dy: share * height, diamond) }
      if piece.row > 0 { place(dx: share * width, diamond) }
      if piece.row + 1 < piece.rows { place(dx: share * width, dy: height, diamond) }
    }
  }))
  // A narrow piece is written along its length.
  let along = height > width and width < 2in
  let (long, short) = if along { (height, width) } else { (width, height) }
  let share = if piece.shape == "crater" { 0.55 } else { 0.7 }
  let label = block(fill: white, caption(piece, calc.min(2.4in, long * share), calc.min(0.95in, short * share)))
  place(center + horizon, rotate(if along { -90deg } else { 0deg }, reflow: true, label))
}

#let marker(piece) = {
  let side = if piece.label == "" { 0.72in } else { 0.56in }
  place(top + center, dy: 0.04in, block(width: side, height: side, {
    place(image(piece.picture, width: side))
    if piece.number > 0 { place(center + horizon, dy: side / 36, text(size: side * 0.5, strong(str(piece.number)))) }
  }))
  place(bottom + center, dy: -0.04in, text(size: 7.5pt, snug(0.9in, 0.92in - side, (piece.name, piece.label), {
    strong(piece.name)
    if piece.label != "" { linebreak() + piece.label }
  })))
}

#let token(piece) = place(center + horizon, block(
  fill: if piece.dark { black },
  stroke: 1pt,
  radius: 0.1in,
  inset: 0.04in,
  text(fill: if piece.dark { white } else { black }, named(0.58in, 0.58in, 9pt, piece.name)),
))

#let ruler(piece) = {
  for n in range(piece.inches * 4 + 1) {
    let length = (0.26in, 0.1in, 0.17in, 0.1in).at(calc.rem(n, 4))
    place(dx: n * 0.25in, line(length: length, angle: 90deg, stroke: 0.7pt))
  }
  // Each number ends at its mark, so that none is cut in two.
  for n in range(1, piece.inches + 1) {
    place(dx: (n - 1) * 1in, dy: 0.33in, box(width: 0.96in, align(right, strong(str(piece.start + n) + "\""))))
  }
  let tab = (piece.width - piece.inches) * 1in
  if tab > 0pt {
    place(right, block(fill: luma(230), inset: 0.05in, named(tab - 0.1in, piece.height * 1in - 0.1in, 7pt, words.glue)))
  }
}

// A strip from the side: flat, half folded, and standing.
#let diagram = block(width: 1.5in, height: 1.25in, {
  let pen = (thickness: 1.4pt, join: "round", cap: "round")
  let through(..points) = {
    let (first, ..rest) = points.pos().map(((x, y)) => (x * 1in, y * 1in))
    place(curve(stroke: pen, curve.move(first), ..rest.map(curve.line)))
  }
  through((0, 0.2), (1.45, 0.2))
  for (x, stroke) in ((0.2, VALLEY), (0.725, RIDGE), (1.25, VALLEY)) {
    place(dx: x * 1in, dy: 0.04in, line(length: 0.32in, angle: 90deg, stroke: stroke))
  }
  through((0, 1.15), (0.18, 1.15), (0.38, 0.63), (0.58, 1.15), (0.76, 1.15))
  place(dx: 0.8in, dy: 0.8in, sym.arrow.r)
  through((1.03, 1.15), (1.22, 1.15), (1.24, 0.58), (1.26, 1.15), (1.45, 1.15))
})

#let instructions(piece) = pad(bottom: 0.12in, grid(
  columns: (1fr, auto),
  rows: piece.height * 1in - 0.12in,
  gutter: 0.25in,
  text(size: 9.5pt, fitted({
    par(text(fill: black, size: 0.85em, strong(upper(words.copy))))
    block(above: 0.6em, below: 0.8em, display(1.5em, data.title))
    enum(spacing: 0.6em, ..words.steps)
  })),
  align(horizon, diagram),
))

#let DRAWINGS = (
  Standee: standee,
  Wall: wall,
  Footprint: footprint,
  Notice: piece => place(center + horizon, caption(piece, piece.width * 0.9in, piece.height * 0.9in)),
  Marker: marker,
  Token: token,
  Ruler: ruler,
  Instructions: instructions,
)

#let placed((piece, x, y, turned)) = {
  let size = (width: piece.width * 1in, height: piece.height * 1in)
  let drawn = block(..size, breakable: false, {
    place(block(..size, DRAWINGS.at(piece.kind)(piece)))
    if piece.kind != "Instructions" { place(rect(..size, stroke: CUT)) }
  })
  if turned { drawn = move(dx: size.height, rotate(90deg, origin: top + left, drawn)) }
  place(top + left, dx: x * 1in, dy: y * 1in, drawn)
}

#let gauge(unit, count, name) = block(width: 4.5in, height: 6pt, {
  place(dy: 3pt, line(length: unit * count, stroke: 0.7pt))
  for n in range(count + 1) { place(dx: n * unit, line(length: 6pt, angle: 90deg, stroke: 0.5pt)) }
  place(horizon, dx: 4.08in, name)
})

#let foot(number) = text(size: 7.5pt, grid(
  columns: (auto, 1fr),
  stack(spacing: 4pt, gauge(1cm, 10, "10 cm"), gauge(1in, 4, "4\""), words.scale),
  block(height: 0.36in, width: 100%, fitted(align(right)[#data.title \ #words.copy · #number / #data.count])),
))

#let (width, height, margin, foot: below) = data.paper
#for (n, sheet) in data.sheets.enumerate(start: data.before + 1) {
  page(width: width * 1in, height: height * 1in, margin: (rest: margin * 1in, bottom: below * 1in), {
    sheet.map(placed).join()
    place(top, dy: 100% + 0.1in, foot(n))
  })
}
