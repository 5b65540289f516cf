#import "style.typ": *
#import "poster.typ": *
#show: paper.with(title: data.stage)
#set page(width: 540pt, height: 675pt, margin: 26pt, fill: night, footer: none, background: place(top, stripes))
#set text(size: 15pt, fill: bone)

#grid(
  rows: (1fr, auto, auto),
  row-gutter: 0.7em,
  align(horizon, fitted(align(top, poster))),
  align(center, text(weight: "bold", fill: gold, data.outlook)),
  signature,
)
