// The default hex or round tile. Its rows narrow towards the top and bottom, to stay inside the cut.
#import "playbench.typ": fit, rich
#import "ornament.typ": *

#let cut(card) = (card.width, card.height, card.shape)

#let background(card) = if card.side == "front" and not card.low-ink {
  outline(cut(card), inset: -card.bleed, fill: card.color)
}

#let numbers-of(card, u) = {
  let parts = card.parts
  let all = (parts.corner, if parts.cost != none { (parts.cost, parts.cost) }, ..parts.stats)
  let all = all.filter(each => each != none)
  if all == () { return }
  let each = all.map(((label, key)) => box({
    text(1.5em, fill: dark(card.color), strong(card.text.at(key)))
    text(0.8em, fill: luma(50))[~#lower(label)]
  }))
  fit(size: 9pt * u, smallest: 3.5pt, words: each, par(leading: 0.3em, each.join(h(0.6em, weak: true))))
}

#let front(card) = {
  let (parts, side) = (card.parts, card.height)
  let u = side / 63.5mm
  set text(dir: if parts.rtl { rtl } else { ltr })
  set par(leading: 0.45em, spacing: 0.7em)
  let ring = calc.max(side * 0.05, 1.9mm)
  let inner = if card.low-ink { (stroke: 0.8pt + card.color) } else { (fill: tint(card.color, 10%)) }
  // A picture with nothing transparent covers the tile, as a landscape would.
  let covers = parts.solid and not card.low-ink
  if covers {
    let picture = image(card.image, width: card.width, height: side, fit: "cover")
    inner = (fill: tiling(size: (card.width, side), picture))
  }
  outline(cut(card), inset: ring, ..inner)
  let room = side - 2 * ring
  let art = if covers { [] } else if card.image != none {
    image(card.image, width: 100%, height: 100%, fit: "contain")
  } else if parts.symbol != () { symbol-of(card, 60pt * u) }
  let title(size) = text(fill: dark(card.color), large(card.title, card.name, size, smallest: 4pt))
  let bare = art == none and not worded(card)
  let numbers = numbers-of(card, u)
  // Each is a height, a width and what goes there.
  let rows = (
    if parts.titled and not bare { (room * 0.17, 0.6, title(16pt * u)) },
    if bare { (1fr, 0.74, title(if card.name.clusters().len() <= 3 { 70pt } else { 26pt } * u)) },
    if art != none { (1fr, 0.66, art) },
    if parts.kind != () {
      let kind = text(fill: dark(card.color), emph(rich(parts.kind)))
      (room * 0.08, 0.72, fit(size: 10pt * u, smallest: 3.5pt, kind))
    },
    if worded(card) {
      let words = fit(size: 12pt * u, smallest: 4.5pt, words: (parts.longest,), body-of(card))
      (1fr, if numbers == none or not parts.titled { 0.64 } else { 0.78 }, words)
    },
    if numbers != none { (room * 0.15, 0.6, numbers) },
  ).filter(row => row != none)
  place(center + horizon, block(width: room, height: room * 0.78, grid(
    columns: 100%,
    rows: rows.map(array.first),
    align: center + horizon,
    row-gutter: room * 0.015,
    ..rows.map(((_, width, body)) => {
      let plate = (fill: paper.transparentize(12%), radius: 1.5mm * u, inset: 0.8mm * u)
      block(width: room * width, height: 100%, ..if covers and body != [] { plate }, body)
    }),
  )))
  let stamp = text(calc.min(5pt, ring * 0.7), fill: on-frame(card), dir: ltr, {
    if parts.id != "" [#parts.id · ]
    card.stamp
  })
  place(bottom + center, box(height: ring * 1.1, align(horizon, stamp)))
}

#let back(card) = {
  let (side, u) = (card.height, card.height / 63.5mm)
  if card.image != none { covered(card) } else {
    let fill = if not card.low-ink { lattice(card.color, calc.max(u, 0.6)) }
    outline(cut(card), inset: side * 0.06, fill: fill, stroke: 1pt + card.color)
  }
  if card.words != () {
    let share = if card.own { 0.52 } else { 0.42 }
    place(center + horizon, circle(radius: side * share * 0.74, fill: paper))
    let words = answer(card, u, smallest: 3.5pt)
    place(center + horizon, block(width: side * share * 1.2, height: side * share * 0.85, words))
  }
}
