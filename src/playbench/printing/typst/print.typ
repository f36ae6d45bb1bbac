// The print-and-play PDF. Everything that a designer wrote arrives as data, in data.json.
#import "playbench.typ": fonts, note
#import "cards.typ": back, bleed, data, front
#import "ornament.typ": outline
#import "pieces.typ": board-pages, caption, token-pages
#import "papers.typ": board-keys, player-sheets, review-form, rulebook

#set document(title: data.title, date: none)
#set text(font: fonts, size: 11pt)
#set page(width: data.paper.at(0) * 1mm, height: data.paper.at(1) * 1mm, margin: 0pt)

#let part(name, body) = {
  set page(foreground: context note(part: name, page: here().page()))
  body
}

#let at((x, y, turn), body, width, height) = place(
  dx: x * 1mm - width / 2,
  dy: y * 1mm - height / 2,
  rotate(turn * 1deg, body),
)

#for sheet in data.pages {
  let (width, height, shape) = sheet.size
  let cut = (width * 1mm, height * 1mm, shape)
  let (width, height) = (width * 1mm + 2 * bleed, height * 1mm + 2 * bleed)
  part("cards", page({
    for (slot, index) in sheet.fronts { at(slot, front(index), width, height) }
    for (slot, key) in sheet.backs { at(slot, back(key), width, height) }
    // A tile has no marks in the margin, so it is cut along its outline.
    if bleed == 0mm or shape != "card" {
      let edge = outline(cut, stroke: 0.25pt + luma(if shape == "card" { 190 } else { 40 }))
      for (slot, _) in sheet.fronts {
        at(slot, box(width: width, height: height, edge), width, height)
      }
    }
    for (x1, y1, x2, y2) in sheet.marks {
      place(line(start: (x1 * 1mm, y1 * 1mm), end: (x2 * 1mm, y2 * 1mm), stroke: 0.3pt))
    }
    if data.fold {
      place(line(start: (50%, 0%), end: (50%, 100%), stroke: (thickness: 0.4pt, dash: "dashed")))
    }
    if sheet.caption_at != none {
      let words = box(width: 180mm, height: 3mm, caption(data.title, sheet.caption))
      at(sheet.caption_at, words, 180mm, 3mm)
    }
  }))
}
#for board in data.boards { part("boards", board-pages(data, board)) }
#if data.boards.any(board => board.key != ()) { part("boards", board-keys(data)) }
#if data.tokens != () { part("tokens", token-pages(data)) }
#if data.sheets != () { part("sheets", player-sheets(data)) }
#if data.rulebook != () { part("rulebook", rulebook(data)) }
#if data.review != none { part("review", review-form(data)) }
