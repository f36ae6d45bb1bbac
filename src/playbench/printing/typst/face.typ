// The default card. A designer's template may replace any of `front`, `back` and `background`.
#import "playbench.typ": fit, ink-on, rich

#let background(card) = if card.side == "front" and not card.low-ink {
  rect(width: 100%, height: 100%, fill: card.color)
}

#let unit(card) = calc.min(card.width / 63.5mm, card.height / 76mm)
#let dark(color) = if ink-on(color) == black { color.darken(45%) } else { color }
#let large(body, name, size) = align(center + horizon, fit(
  size: size,
  words: name.split().map(strong),
  par(leading: 0.35em, strong(body)),
))

// The top left is all that shows of a card in a fanned hand.
#let corner-of(card, u) = if card.parts.corner != none {
  let (label, key) = card.parts.corner
  let number = text(fill: dark(card.color), strong(card.text.at(key)))
  let label = text(fill: luma(70), lower(label))
  let small = 6.5pt * calc.max(u, 0.85)
  context {
    let widths = (measure(text(22pt * u, number)).width, measure(text(small, label)).width)
    grid(
      columns: calc.min(calc.max(..widths, 6mm * u) + 0.2mm, 14mm * u),
      rows: (6mm * u, 3mm * u),
      align: center + horizon,
      fit(size: 22pt * u, words: (number,), number),
      fit(size: small, smallest: 3.5pt, par(leading: 0.2em, label)),
    )
  }
}

#let heading-of(card, u) = {
  let cost = card.parts.cost
  let badge = if cost != none {
    let fill = if card.low-ink { white } else { card.color }
    let price = text(fill: ink-on(fill), strong(card.text.at(cost)))
    context {
      let wide = measure(text(15pt * u, price)).width > 7mm * u
      let price = text(if wide { 11pt } else { 15pt } * u, price)
      box(
        width: calc.max(8.5mm * u, measure(price).width + if wide { 3mm * u } else { 0mm }),
        height: 8.5mm * u,
        radius: 4.25mm * u,
        fill: fill,
        stroke: 0.8pt + card.color,
        align(center + horizon, price),
      )
    }
  }
  let title = block(width: 100%, height: 9mm * u, if card.parts.titled {
    align(horizon, fit(
      size: 14pt * u,
      words: card.name.split().map(strong),
      par(leading: 0.3em, strong(card.title)),
    ))
  })
  let cells = ((auto, corner-of(card, u)), (1fr, title), (auto, badge))
  let cells = cells.filter(cell => cell.last() != none)
  grid(columns: cells.map(array.first), gutter: 1.5mm * u, align: horizon, ..cells.map(array.last))
}

#let stat-row(card, stats, across, u) = grid(
  columns: (100% / across,) * stats.len(),
  rows: (6mm * u, 4mm * u),
  align: center + horizon,
  inset: (x: 0.4mm),
  ..stats.map(((_, key)) => fit(
    size: 16pt * u,
    words: (strong(card.text.at(key)),),
    strong(card.text.at(key)),
  )),
  ..stats.map(((label, _)) => fit(
    size: 7.5pt * calc.max(u, 0.85),
    smallest: 4pt,
    words: label.split(),
    par(leading: 0.2em, text(fill: luma(70), lower(label))),
  )),
)

#let stats-of(card, u) = {
  let count = card.parts.stats.len()
  let across = if count > 5 { calc.ceil(count / 2) } else { count }
  let rows = card.parts.stats.chunks(across)
  stack(spacing: 1mm * u, ..rows.map(row => align(center, stat-row(card, row, across, u))))
}

#let body-of(card) = {
  let parts = card.parts
  let paragraphs = (
    parts.text.map(key => card.text.at(key))
      + parts.lines.map(((label, key)) => {
        text(0.85em, fill: dark(card.color), strong(smallcaps(lower(label))))
        h(0.4em)
        card.text.at(key)
      })
      + parts.flavor.map(key => text(0.88em, fill: luma(70), emph(card.text.at(key))))
  )
  paragraphs.join(parbreak())
}

// The picture has half of the room, but gives most of that up to keep the text readable.
#let above(picture, body, words, u) = layout(room => {
  let needed = measure(block(width: room.width, text(8pt * calc.max(u, 0.85), body))).height
  let height = calc.min(calc.max(needed + 0.2mm, room.height * 0.5), room.height * 0.8)
  let gap = 1.2mm * u
  grid(columns: 100%, rows: (room.height - height - gap, height), row-gutter: gap, picture, words)
})

#let front(card) = {
  let u = unit(card)
  let parts = card.parts
  let body = body-of(card)
  let rule = line(length: 100%, stroke: 0.6pt + card.color)
  let headed = parts.titled or parts.cost != none or parts.corner != none
  let rows = if headed { ((auto, heading-of(card, u)), (auto, rule)) } else { () }
  if parts.kind != () {
    let kind = text(fill: dark(card.color), emph(rich(parts.kind)))
    rows.push((4mm * u, align(horizon, fit(size: 9.5pt * u, smallest: 5pt, kind))))
  }
  let picture = if card.image != none {
    image(card.image, width: 100%, height: 100%, fit: "contain")
  } else if parts.symbol != "" {
    text(fill: dark(card.color), large(parts.symbol, parts.symbol, 54pt * u))
  } else if body == none {
    let size = if card.name.clusters().len() <= 4 { 60pt } else { 26pt }
    text(fill: dark(card.color), large(card.title, card.name, size * u))
  }
  if body == none { rows.push((1fr, picture)) } else {
    let roomy = card.image == none and (parts.brief or not parts.titled)
    let body = pad(y: 0.6mm, body)
    let words = align(horizon + if parts.brief { center } else { left }, fit(
      size: if roomy { 14pt } else { 11.5pt } * calc.max(u, 0.8),
      words: (parts.longest,),
      body,
    ))
    rows.push((1fr, if picture == none { words } else { above(picture, body, words, u) }))
  }
  if card.parts.stats != () { rows += ((auto, rule), (auto, stats-of(card, u))) }

  set par(leading: 0.5em, spacing: 0.85em)
  pad(2.5mm * u, block(
    width: 100%,
    height: 100%,
    fill: white,
    radius: 2mm * u,
    stroke: if card.low-ink { 0.5pt + card.color },
    inset: (x: 3mm * u, top: 1.8mm * u, bottom: 3.8mm),
    {
      grid(
        columns: 100%,
        rows: rows.map(array.first),
        row-gutter: 1.2mm * u,
        ..rows.map(array.last),
      )
      let deck = card.deck.clusters()
      let deck = deck.slice(0, calc.min(deck.len(), int(28 * u))).join()
      place(bottom + left, dy: 2.6mm, text(5.5pt, fill: luma(90))[#deck #card.parts.id])
    },
  ))
}

#let back(card) = if card.image != none {
  place(center + horizon, image(
    card.image,
    width: card.width + 2 * card.bleed,
    height: card.height + 2 * card.bleed,
    fit: "cover",
  ))
} else {
  let u = unit(card)
  set text(fill: card.color)
  // Nothing comes near the edge, where a printer's drift would mark the card.
  pad(6mm * u, block(
    width: 100%,
    height: 100%,
    radius: 3mm * u,
    fill: if not card.low-ink { card.color.lighten(85%) },
    stroke: card.color + if card.low-ink { 0.8pt } else { 3pt * u },
    inset: 3mm * u,
    {
      large(card.name, card.name, 22pt * u)
      if card.game != card.name { place(bottom + center, text(9pt * u, emph(card.game))) }
    },
  ))
}
