// The puzzle's own look, with the pieces of the current state.

class BoardView {
  constructor(canvas, game, onCell) {
    Object.assign(this, { canvas, game, board: game.data.board, backdrop: new Backdrop() });
    this.rows = this.board.rows.map((row) => [...row]);
    canvas.onclick = ({ offsetX, offsetY }) => {
      const along = (pixel, origin) => Math.floor((pixel - origin) / this.scale - this.board.offset);
      this.chosen = [along(offsetY, this.top), along(offsetX, this.left)];
      const { row, col } = this.board;
      const states = [...row.keys()].filter((s) => row[s] === this.chosen[0] && col[s] === this.chosen[1]);
      onCell(this.chosen, states);
    };
  }

  // The pixel at which a piece on this cell stands.
  at(row, col) {
    const shift = 0.5 + this.board.offset;
    return [this.left + (col + shift) * this.scale, this.top + (row + shift) * this.scale];
  }

  draw() {
    const { canvas, board, game, rows } = this;
    const context = freshContext(canvas);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const scale = (this.scale = Math.min(80, (width - 12) / rows[0].length, (height - 12) / rows.length));
    this.left = (width - scale * rows[0].length) / 2;
    this.top = (height - scale * rows.length) / 2;
    this.backdrop.draw(context, null, (backdrop) => this.drawTiles(backdrop));

    if (board.hasRoute) {
      trace(context, game.trailStates.map((state) => this.at(board.row[state], board.col[state])));
      stroke(context, `${theme.route}b0`, Math.max(1.5, scale / 12));
    }
    const arrangement = board.arrangements[board.arrangementOf[game.state]];
    for (let k = 0; k < arrangement.length; k += 3) {
      const style = board.styles[arrangement[k]];
      const [x, y] = this.at(board.row[game.state] + arrangement[k + 1], board.col[game.state] + arrangement[k + 2]);
      const place = ([dx, dy]) => [x + dx * scale, y + dy * scale];
      polygon(context, style.outline.map(place), style.color);
      write(context, style.label, place(style.labelAt), style.labelHeight * scale, style.ink, 0.7 * scale);
    }
    for (const [row, col] of board.goals) star(context, this.at(row - 0.3, col + 0.3), Math.max(4, scale / 5));
    if (this.chosen) {
      Object.assign(context, { strokeStyle: theme.live, lineWidth: 2.5 });
      context.strokeRect(...this.at(this.chosen[0] - 0.5, this.chosen[1] - 0.5), scale, scale);
    }
  }

  drawTiles(context) {
    const { scale, left, top } = this;
    Object.assign(context, { strokeStyle: "#b4b8be", lineWidth: 0.5 });
    this.rows.forEach((chars, row) => {
      chars.forEach((char, col) => {
        const [tile, x, y] = [this.board.tiles[char], left + col * scale, top + row * scale];
        Object.assign(context, { fillStyle: tile.color }).fillRect(x, y, scale + 0.5, scale + 0.5);
        if (scale >= 5) context.strokeRect(x, y, scale, scale);
        if (tile.label && scale >= 7) {
          write(context, tile.label, [x + scale / 2, y + scale / 2], Math.max(8, scale * 0.45), tile.ink, scale);
        }
      });
    });
  }
}
