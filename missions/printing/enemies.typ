#import "style.typ": *
#import "profile.typ": profile
#show: paper.with(title: data.title)
#set text(size: 11pt)

// Eight to a page. A profile that would be too small to read gets a taller card.
#let WIDTH = 94mm
#let HEIGHT = 264mm
#context {
  let rows-for(card) = (4, 2).find(rows => fits(card, calc.pow(0.96, 8), WIDTH - 8mm, HEIGHT / rows - 8mm))
  let cards = data.cards.map(profile).map(card => (card, rows-for(card)))
  for (rows, wanted) in ((4, 4), (2, 2), (1, none)) {
    let some = cards.filter(((_, needs)) => needs == wanted).map(((card, _)) => fitted(card))
    cut-out(some, WIDTH, HEIGHT / rows, 2, rows)
  }
}
