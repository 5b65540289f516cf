#import "style.typ": *
#show: paper.with(title: data.title)
#set text(size: 11pt)
#set par(leading: 0.45em, spacing: 0.8em)

#let upper-part(card) = {
  grid(columns: (1fr, auto), align: horizon, eyebrow(card.kind), pennant)
  block(above: 0.4em, below: 0.55em, display(1.2em, card.name))
  block(above: 0pt, below: 0.8em, line(length: 100%, stroke: 1.2pt + accent))
  list(..card.effects.map(effect => text(weight: 600, effect)))
  emph(prose(card.text))
}

#let terms(card) = block(width: 100%, fill: wash, radius: 1mm, inset: 0.5em, text(size: 0.84em, grid(
  columns: (auto, 1fr),
  gutter: 0.55em,
  align: top,
  ..card.terms.map(((label, words)) => (pad(top: 0.16em, eyebrow(label)), words)).flatten(),
)))

#let face(card) = layout(room => {
  let scale = scale-to-fit(upper-part(card) + terms(card), room.width, room.height)
  block(height: room.height, {
    scaled(upper-part(card), scale, room.width)
    place(bottom, scaled(terms(card), scale, room.width))
  })
})

#cut-out(data.cards.map(face), 63mm, 88mm, 3, 3)
