// Shows a tile as an option would lay it: on that option's button, and on the board.

export const lieOf = (root, index) => root.querySelector(`.pb-lies > [data-options~="${index}"]`);

// Lays the picture on the chosen place, until the next call.
export function tryOut(root, picture) {
  root.querySelector(".pb-tried")?.remove();
  const place = root.querySelector(".pb-places > .pb-chosen");
  if (!picture || !place) return;
  const { x, y, width, height } = place.getBBox();
  const tile = document.createElementNS(place.namespaceURI, "g");
  tile.setAttribute("class", "pb-tried");
  tile.setAttribute("transform", `translate(${x + width / 2} ${y + height / 2})`);
  tile.append(...[...picture.querySelectorAll("path")].map((side) => side.cloneNode()));
  place.ownerSVGElement.append(tile);
}
