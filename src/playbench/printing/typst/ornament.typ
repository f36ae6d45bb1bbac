// What the default card and the default tile share: colours, outlines and decoration.
#import "playbench.typ": fit, ink-on, rich

#let paper = white
#let tint(color, share) = color.mix((white, 100% / share - 1), space: rgb)
#let dark(color) = if ink-on(color) == black { color.darken(50%) } else { color.darken(12%) }
// The ink for what stands on a card's frame.
#let on-frame(card) = if card.low-ink { dark(card.color) } else { ink-on(card.color) }

// A card's own shape, `inset` inside its cut, centred in the space around it.
#let outline((width, height, shape), inset: 0mm, ..style) = place(center + horizon, {
  if shape == "hex" {
    let (w, h) = (width - inset * 4 / calc.sqrt(3), height - 2 * inset)
    let corners = ((0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1))
    polygon(..style, ..corners.map(((x, y)) => (x * w, y * h)))
  } else if shape == "round" { circle(radius: width / 2 - inset, ..style) } else {
    rect(width: width - 2 * inset, height: height - 2 * inset, ..style)
  }
})

#let large(body, name, size, smallest: 6pt) = align(center + horizon, fit(
  size: size,
  smallest: smallest,
  words: name.split().map(strong),
  par(leading: 0.35em, strong(body)),
))

#let star(points, outer, inner, ..style) = polygon(..style, ..range(2 * points).map(n => {
  let (reach, angle) = (if calc.even(n) { outer } else { inner }, n * 180deg / points)
  (outer + reach * calc.sin(angle), outer - reach * calc.cos(angle))
}))

#let centred(side, body) = place(center + horizon, box(width: side, height: side, place(top + left, body)))

#let rays(count, reach, fill) = centred(2 * reach, curve(fill: fill, ..range(count)
  .map(n => {
    let at(angle) = (reach * (1 + calc.sin(angle)), reach * (1 - calc.cos(angle)))
    let (from, to) = ((n - 0.25) * 360deg / count, (n + 0.25) * 360deg / count)
    (curve.move((reach, reach)), curve.line(at(from)), curve.line(at(to)), curve.close())
  })
  .flatten()))

// A seal with the card's initial, so that a card with no picture is still known at a glance.
#let seal(card, side) = {
  let (seed, color, r) = (card.parts.seed, card.color, side / 2)
  let points = (6, 8, 10, 12, 16, 20).at(calc.rem(seed, 6))
  let depth = (0.72, 0.8, 0.88).at(calc.rem(calc.quo(seed, 6), 3))
  let line = (paint: dark(color), thickness: r * 0.035, join: "round")
  let fill = if not card.low-ink { tint(color, 55%) }
  centred(side, star(points, r, r * depth, fill: fill, stroke: line))
  place(center + horizon, circle(radius: r * 0.6, fill: paper, stroke: line))
  place(center + horizon, text(r * 0.8, fill: dark(color), strong(card.parts.initial)))
}

#let lattice(color, u) = {
  let (step, line) = (6mm * u, 0.6pt + tint(color, 70%))
  tiling(size: (step, step), {
    place(rect(width: step, height: step, fill: color, outset: 1pt))
    place(polygon(stroke: line, (step / 2, 0mm), (step, step / 2), (step / 2, step), (0mm, step / 2)))
  })
}

// A picture is trimmed to fill its frame only if little of it is lost.
#let picture-of(card, margin) = layout(room => {
  let own = measure(image(card.image))
  let ratio = (own.width / own.height) / (room.width / room.height)
  if card.parts.solid and 0.7 < ratio and ratio < 1.43 {
    image(card.image, width: room.width, height: room.height, fit: "cover")
  } else { pad(margin, image(card.image, width: 100%, height: 100%, fit: "contain")) }
})

#let symbol-of(card, size) = {
  let runs = card.parts.symbol
  let words = runs.map(run => run.at("text", default: "")).join()
  text(fill: dark(card.color), large(rich(runs), words, size))
}

#let body-of(card) = {
  let parts = card.parts
  let lines = parts.lines.map(((label, key)) => {
    text(0.9em, fill: dark(card.color), strong(smallcaps(lower(label))))
    h(0.45em)
    card.text.at(key)
  })
  let paragraphs = (
    parts.text.map(key => card.text.at(key))
      + if lines != () { (lines.join(linebreak()),) }
      + parts.flavor.map(key => text(0.88em, fill: luma(70), emph(card.text.at(key))))
  )
  show regex("[♥♦]"): set text(fill: rgb("#b5352c"))
  paragraphs.map(par).join()
}

#let worded(card) = (card.parts.text, card.parts.lines, card.parts.flavor).any(each => each != ())

// What a card's own back says: a heading, if it has several columns, and then its text.
#let answer(card, u, smallest: 6pt) = {
  let (first, ..rest) = card.words
  set text(dir: if card.rtl { rtl } else { ltr })
  set par(leading: 0.45em, spacing: 0.8em)
  let short = card.name.len() <= 60
  align(center + horizon, fit(
    size: if short and rest == () { 20pt } else { 13pt } * u,
    smallest: smallest,
    words: card.name.split().map(strong),
    {
      par(if not short { first } else {
        text(if rest == () { 1em } else { 1.25em }, fill: dark(card.color), strong(first))
      })
      rest.map(par).join()
    },
  ))
}

#let covered(card) = place(center + horizon, image(
  card.image,
  width: card.width + 2 * card.bleed,
  height: card.height + 2 * card.bleed,
  fit: "cover",
))
