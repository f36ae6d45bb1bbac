// What card templates may import, and what every page shares.

// The first and the last two ship inside Typst. What they lack comes from the computer's own fonts.
// Typst's only Arabic is a typewriter's, so each system's usual font for it goes first.
#let fonts = (
  "Libertinus Serif",
  ..("Noto Naskh Arabic", "Geeza Pro", "Times New Roman", "DejaVu Sans").map(name => (
    name: name,
    covers: regex("[\u{600}-\u{6ff}]"),
  )),
  "DejaVu Sans Mono",
  "New Computer Modern Math",
)
#let note(..facts) = [#metadata(facts.named())<playbench>]

#let rich(runs) = {
  for run in runs {
    if "icon" in run {
      box(image(run.icon, height: 0.95em), baseline: 0.15em)
      continue
    }
    let body = if run.at("code", default: false) { raw(run.text) } else { text(run.text) }
    if run.at("bold", default: false) { body = strong(body) }
    if run.at("italic", default: false) { body = emph(body) }
    if run.at("underline", default: false) { body = underline(body) }
    if run.at("struck", default: false) { body = strike(body, stroke: 0.07em) }
    body
  }
  []
}

// Shrinks `body` until it fits the space around it, and reports it when even `smallest` is too big.
#let fit(body, size: 10pt, smallest: 6pt, words: ()) = layout(room => {
  let fits(size) = (
    measure(block(width: room.width, text(size, body))).height <= room.height + 0.1pt
      and words.all(word => measure(text(size, word)).width <= room.width)
  )
  let size = size
  while size > smallest and not fits(size) { size = calc.max(smallest, size * 0.92) }
  if fits(size) { text(size, body) } else {
    note(overflow: true)
    block(width: 100%, height: room.height, clip: true, align(top, text(size, body)))
  }
})

// Black or white, whichever reads on `fill`.
#let ink-on(fill) = if oklab(fill).components().first() > 68% { black } else { white }
