// Makes random gestures in random positions of an explorer, and lists what came of each.
(view, count) => {
  const { explorer, document: page } = view;
  const [{ game, board }, canvas] = [explorer, page.getElementById("board")];
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  canvas.setPointerCapture = () => {}; // which a browser refuses for a pointer that is made up
  const point = (type, cell, pointerType) => {
    const [{ left, top }, [x, y]] = [canvas.getBoundingClientRect(), board.painter.at(cell)];
    canvas.dispatchEvent(new view.PointerEvent(type, { clientX: left + x, clientY: top + y, pointerType }));
  };
  const log = [];
  while (log.length < count) {
    game.reset();
    for (let moves = below(12); moves && game.moves.length; moves--) game.play([game.moves[below(game.moves.length)]]);
    if (game.isWon) continue;
    board.choose(null);
    page.getElementById("message").textContent = "";
    const [kind, finger] = [["click", "clicks", "drag", "arrow"][below(4)], ["mouse", "touch"][below(2)]];
    const first = board.pieces[below(board.pieces.length)].cell;
    const way = [[-1, 0], [1, 0], [0, -1], [0, 1], [1, 1], [-1, 1]][below(kind === "arrow" ? 4 : 6)];
    const far = 1 + below(2);
    const [second, before] = [first.map((part, axis) => part + far * way[axis]), game.state];
    if (!board.lattice.has(second)) continue;
    point("pointerdown", first, finger);
    if (kind === "drag") point("pointermove", second, finger);
    point("pointerup", kind === "drag" ? second : first, finger);
    if (kind === "clicks") ["pointerdown", "pointerup"].forEach((type) => point(type, second, finger));
    const key = { "-1,0": "ArrowUp", "1,0": "ArrowDown", "0,-1": "ArrowLeft", "0,1": "ArrowRight" }[way];
    if (kind === "arrow") page.body.dispatchEvent(new view.KeyboardEvent("keydown", { key, bubbles: true }));
    log.push([kind, first, second, before, game.state, page.getElementById("message").textContent]);
  }
  return log;
}
