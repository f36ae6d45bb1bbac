// Draws one side of a card, with its bleed, from the default face or the designer's template.
#import "playbench.typ": fonts, note, rich
#import "face.typ"
#import "own/card.typ" as template

#let data = json("data.json")
#let own = dictionary(template)
#let (width, height) = data.size.map(side => side * 1mm)
#let bleed = data.bleed * 1mm

#if data.templated and not ("front", "back", "background").any(name => name in own) {
  panic("a template needs a line such as: #let front(card) = [#card.name]")
}

#let side(name, card, extra: none) = {
  let card = (
    card + (width: width, height: height, bleed: bleed, low-ink: data.low_ink, side: name)
  )
  card.color = rgb(card.color)
  let default = dictionary(face)
  // Our coloured frame would lie behind a designer's black text.
  let plain = if name in own { card => none } else { default.background }
  set text(font: fonts, size: 10pt)
  set align(top + left)
  show regex("[♥♦]"): set text(fill: rgb("#b5352c"))
  show regex("[♥♦♠♣]"): set text(font: "DejaVu Sans Mono", weight: "regular")
  box(width: width + 2 * bleed, height: height + 2 * bleed, clip: true, {
    place(block(width: 100%, height: 100%, own.at("background", default: plain)(card)))
    place(dx: bleed, dy: bleed, block(width: width, height: height, {
      place(block(width: 100%, height: 100%, own.at(name, default: default.at(name))(card)))
      extra
    }))
  })
}

#let front(index) = {
  let card = data.cards.at(index)
  card.title = rich(card.title)
  card.text = card.text.pairs().map(((key, runs)) => (key, rich(runs))).to-dict()
  let u = face.unit((width: width, height: height))
  let stamp = box(fill: white, outset: 0.3mm, radius: 0.4mm, text(5.5pt, luma(90), card.stamp))
  note(card: index)
  side("front", card, extra: place(bottom + right, dx: -5.5mm * u, dy: -2.5mm * u - 1.2mm, stamp))
}

#let back(name) = {
  note(card: none)
  side("back", data.backs.at(name))
}
