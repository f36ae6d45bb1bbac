// Boards and tokens.
#import "playbench.typ": fit, ink-on, note

#let caption(title, words) = text(7pt, fill: luma(80), grid(
  columns: (1fr, auto, auto),
  gutter: 2mm,
  align: horizon,
  box(height: 3mm, clip: true, align(horizon)[#words · #title]),
  [Print at 100%. This bar is 50 mm:],
  rect(width: 50mm, height: 1mm, fill: luma(120)),
))

#let board-pages(data, board) = {
  let (width, height) = (board.width * 1mm, board.height * 1mm)
  let (across, down) = (width / board.columns, height / board.rows)
  let tiled = board.columns * board.rows > 1
  for row in range(board.rows) {
    for column in range(board.columns) {
      page(flipped: board.sideways, {
        place(center + horizon, box(
          width: across,
          height: down,
          clip: true,
          place(top + left, dx: -column * across, dy: -row * down, box(
            width: width,
            height: height,
            image(board.file, width: width, height: height),
          )),
        ))
        let cut = (thickness: 0.3pt, paint: luma(70), dash: if tiled { "dashed" })
        place(center + horizon, rect(width: across, height: down, stroke: cut))
        let words = board.name
        if tiled {
          words += [: row #(row + 1) of #board.rows, column #(column + 1) of #board.columns]
        }
        place(bottom + center, dy: -5.5mm, box(width: 180mm, caption(data.title, words)))
      })
    }
  }
}

#let token(each, low-ink) = {
  let color = rgb(each.color)
  let fill = if low-ink { white } else { color }
  set text(fill: ink-on(fill))
  box(width: 100%, height: 100%, radius: 50%, fill: fill, stroke: 1pt + color, inset: 14%, {
    note(token: each.label)
    align(center + horizon, fit(
      size: if each.label.clusters().len() <= 2 { 18pt } else { 10pt },
      smallest: 4pt,
      words: each.label.split().map(strong),
      par(leading: 0.3em, {
        strong(each.label)
        if each.owner != "" { linebreak() + text(5.5pt, each.owner) }
      }),
    ))
  })
}

#let token-pages(data) = page(
  margin: (x: 12mm, y: 15mm),
  footer: caption(data.title, [Tokens]),
  grid(
    columns: (18mm,) * 10,
    rows: 18mm,
    inset: 1mm,
    stroke: 0.25pt + luma(170),
    ..data.tokens.map(each => (token(each, data.low_ink),) * each.count).flatten(),
  ),
)
