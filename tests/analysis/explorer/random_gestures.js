// Makes random gestures in an explorer, one after another, and lists what came of each.
(view, count) => {
  const { explorer, document: page } = view;
  const [{ game, board }, canvas] = [explorer, page.getElementById("board")];
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const oneOf = (items) => items[below(items.length)];
  canvas.setPointerCapture = () => {}; // which a browser refuses for a pointer that is made up
  const point = (type, cell, pointerType) => {
    const [{ left, top }, [x, y]] = [canvas.getBoundingClientRect(), board.painter.at(cell)];
    canvas.dispatchEvent(new view.PointerEvent(type, { clientX: left + x, clientY: top + y, pointerType }));
  };
  const press = (key) => page.body.dispatchEvent(new view.KeyboardEvent("keydown", { key, bubbles: true }));
  const ways = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const log = [];
  while (log.length < count) {
    const isOver = game.isWon || game.frontier.has(game.state) || !below(25);
    const kind = isOver ? "reset" : oneOf(["click", "click", "click", "drag", "drag", "arrow", "arrow", "undo"]);
    const [key, finger, far] = [oneOf(Object.keys(ways)), oneOf(["mouse", "touch"]), 1 + below(2)];
    const way = kind === "arrow" || below(4) ? ways[key] : oneOf([[1, 1], [-1, 1]]);
    const piece = board.pieces[below(2) && board.chosen !== null ? board.chosen : below(board.pieces.length)].cell;
    const beside = piece.map((part, axis) => part + far * way[axis]);
    const cell = kind === "click" && below(2) ? beside : piece;
    if (!board.lattice.has(beside)) continue;
    const hadMoved = game.trail.made > 0;
    if (kind === "click" || kind === "drag") {
      point("pointerdown", cell, finger);
      if (kind === "drag") point("pointermove", beside, finger);
      point("pointerup", kind === "drag" ? beside : cell, finger);
    } else press({ arrow: key, undo: "u", reset: "r" }[kind]);
    const message = page.getElementById("message").textContent;
    const shift = kind === "drag" ? way.map((part) => part * far) : way;
    log.push({ kind, cell, shift, state: game.state, player: board.pieces[0].cell, message, hadMoved });
  }
  return log;
}
