// One page for each picture that `playbench export` writes.
#import "cards.typ": back, data, front

#set page(width: auto, height: auto, margin: 0pt, fill: white)
#for index in range(data.cards.len()) { page(block(front(index))) }
#for name in data.backs.keys() { page(block(back(name))) }
#for board in data.boards { page(image(board.file, width: board.width * 1mm)) }
