// Player sheets, the rulebook and the review form.
#import "playbench.typ": rich

#let faint = 0.4pt + luma(150)
#let edition(data) = [#data.title #data.version]
#let footer(data) = text(8pt, fill: luma(90), edition(data))

#let player-sheet(data, sheet) = block(
  width: 100%,
  breakable: false,
  stroke: 1.2pt + rgb(sheet.color),
  radius: 3mm,
  inset: 5mm,
  {
    text(18pt, fill: rgb(sheet.color), strong(sheet.name))
    h(1fr)
    footer(data)
    if sheet.counters != () {
      table(
        columns: (34mm,) + (1fr,) * 12,
        rows: 10mm,
        align: (x, y) => horizon + if x == 0 { left } else { center },
        stroke: faint,
        ..for (name, start) in sheet.counters { (strong(name), text(luma(90), start)) + ([],) * 11 },
      )
    }
    if sheet.piles != () {
      // A pile lies below the sheet's edge, as cards are larger than any box that would fit.
      grid(
        columns: (1fr,) * calc.min(sheet.piles.len(), 4),
        gutter: 3mm,
        ..sheet.piles.map(name => rect(
          width: 100%,
          radius: 2mm,
          inset: 3mm,
          stroke: (paint: luma(130), thickness: 0.5pt, dash: "dashed"),
          align(center)[#name ↓],
        )),
      )
    }
  },
)

#let player-sheets(data) = page(margin: 14mm, {
  set block(spacing: 5mm)
  for sheet in data.sheets { player-sheet(data, sheet) }
})

#let blocks(nodes) = for node in nodes {
  set text(dir: rtl) if "rtl" in node
  if node.kind == "heading" {
    heading(level: node.level, rich(node.runs))
  } else if node.kind == "paragraph" {
    par(rich(node.runs))
  } else if node.kind == "list" {
    list(..node.items.map(blocks))
  } else if node.kind == "numbered" {
    enum(start: node.start, ..node.items.map(blocks))
  } else if node.kind == "quote" {
    block(inset: (left: 4mm, y: 1mm), stroke: (left: 1.5pt + luma(180)), blocks(node.blocks))
  } else if node.kind == "code" {
    block(inset: (left: 4mm), raw(node.text, block: true))
  } else if node.kind == "picture" {
    align(center, image(node.file, height: 65mm, width: 100%, fit: "contain"))
  } else if node.kind == "table" {
    table(
      columns: node.rows.first().len(),
      stroke: (x, y) => (bottom: if y == 0 { 0.8pt } else { faint }),
      table.header(..node.rows.first().map(cell => strong(rich(cell)))),
      ..node.rows.slice(1).map(row => row.map(rich)).flatten(),
    )
  } else {
    line(length: 100%, stroke: faint)
  }
}

#let rulebook(data) = page(margin: (x: 24mm, y: 22mm), footer: footer(data), {
  show heading.where(level: 1): set text(24pt)
  show heading: set block(above: 1.3em, below: 0.8em)
  set list(spacing: 0.8em)
  set enum(spacing: 0.8em)
  blocks(data.rulebook)
})

#let review-form(data) = page(margin: (x: 20mm, y: 20mm), footer: footer(data), {
  let blank = box(width: 1fr, line(length: 100%, stroke: faint))
  let lines(count) = for _ in range(count) {
    block(above: 8.5mm, below: 0mm, line(length: 100%, stroke: faint))
  }
  let ask(number, words) = block(above: 7mm, below: 0mm, strong[#number. #words])

  heading(text(20pt)[Your review of #data.title])
  v(5mm)
  [Name #blank #h(3mm) Date #blank #h(3mm) Minutes played #blank]
  block(above: 7mm)[Players #blank #h(3mm) Your seat #blank #h(3mm) Who won #blank]
  v(2mm)
  let (..open, last) = data.review.questions
  for (number, words) in open.enumerate(start: 1) {
    ask(number, words)
    lines(3 + int(data.paper.at(1) > 285))
  }
  ask(open.len() + 1, last)
  let (lowest, ..ratings, highest) = data.review.scale
  block(above: 5mm, grid(
    columns: data.review.scale.len(),
    gutter: 5mm,
    align: horizon,
    emph(lowest),
    ..ratings.map(n => circle(radius: 4mm, stroke: faint, align(center + horizon)[#n])),
    emph(highest),
  ))
  lines(2)
})

#let board-keys(data) = page(margin: (x: 24mm, y: 22mm), footer: footer(data), {
  for board in data.boards.filter(board => board.key != ()) {
    heading[#board.name: what the spaces do]
    table(
      columns: (1fr, 2fr),
      stroke: (x, y) => (bottom: faint),
      ..board.key.map(((name, runs)) => (strong(name), rich(runs))).flatten(),
    )
  }
})
