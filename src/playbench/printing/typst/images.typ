// One page for each picture that `playbench export` and `playbench preview` show.
#import "cards.typ": back, data, front

#set page(width: auto, height: auto, margin: 0pt, fill: white)
#let own-page(card, body) = page(fill: if card.size.last() == "card" { white }, block(body))
#for (index, card) in data.cards.enumerate() { own-page(card, front(index)) }
#for (key, card) in data.backs { own-page(card, back(key)) }
#for board in data.boards { page(image(board.file, width: board.width * 1mm)) }
