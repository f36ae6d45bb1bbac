// Draws one side of a card, with its bleed, from the default face or the designer's template.
#import "playbench.typ": fonts, note, rich
#import "ornament.typ": outline
#import "face.typ"
#import "tile.typ"
#import "own/card.typ" as template

#let data = json("data.json")
#let own = dictionary(template)
#let bleed = data.bleed * 1mm

#if data.templated and not ("front", "back", "background").any(name => name in own) {
  panic("a template needs a line such as: #let front(card) = [#card.name]")
}

#let sized(card, name) = {
  let (width, height, shape) = card.size
  let look = (width: width * 1mm, height: height * 1mm, shape: shape, side: name)
  card + look + (color: rgb(card.color), bleed: bleed, low-ink: data.low_ink)
}

#let side(card, extra: none) = {
  let (width, height, side: name) = card
  let default = dictionary(if card.shape == "card" { face } else { tile })
  // Our coloured frame would lie behind a designer's black text.
  let plain = if name in own { card => none } else { default.background }
  set text(font: fonts, size: 10pt)
  set align(top + left)
  show regex("[♥♦♠♣]"): set text(font: "DejaVu Sans Mono", weight: "regular")
  box(width: width + 2 * bleed, height: height + 2 * bleed, clip: true, {
    place(block(width: 100%, height: 100%, own.at("background", default: plain)(card)))
    place(dx: bleed, dy: bleed, block(width: width, height: height, {
      // Our title is in an ink for our frame, which a designer's background has replaced.
      if name == "front" and name not in own and "background" in own and not card.low-ink {
        outline((width, height, card.shape), inset: 1.5mm, fill: card.color)
      }
      show regex("[♥♦]"): set text(fill: rgb("#b5352c")) if name in own
      place(block(width: 100%, height: 100%, own.at(name, default: default.at(name))(card)))
      extra
    }))
  })
}

// The default design has a place for the stamp. On a template's it gets a patch of its own.
#let patch(card) = if "front" in own {
  let u = face.unit(card)
  let stamp = box(fill: white, outset: 0.3mm, radius: 0.4mm, text(5.5pt, luma(90), card.stamp))
  if card.shape == "card" {
    place(bottom + right, dx: -5.5mm * u, dy: -2.5mm * u - 1.2mm, stamp)
  } else { place(bottom + center, dy: -2mm, stamp) }
}

#let front(index) = {
  let card = sized(data.cards.at(index), "front")
  card.title = rich(card.title)
  card.text = card.text.pairs().map(((key, runs)) => (key, rich(runs))).to-dict()
  note(card: index)
  side(card, extra: patch(card))
}

#let back(key) = {
  let card = sized(data.backs.at(key), "back")
  card.words = card.words.map(rich)
  note(back: key)
  side(card)
}
