// The pieces part of the way through a play. Nothing here draws.

import { minus, plus } from "./lattice.js";

const JUMP_GROWTH = 0.35;

// Each piece has a `growth`, since one that jumps is nearer the eye, and one that comes or goes has no way to go by.
export function piecesDuring(play, share) {
  const place = share * play.length;
  const [motion, part] = [play[Math.floor(place)], place % 1];
  const vanishing = motion.before.filter((_, number) => motion.ends[number] < 0);
  const staying = motion.after.map((piece, end) => {
    const number = motion.ends.indexOf(end);
    if (number < 0) return { ...piece, growth: part };
    const { cells, isJump } = motion.legOf(number);
    return { ...piece, cell: along(cells, part), growth: isJump ? 1 + JUMP_GROWTH * Math.sin(Math.PI * part) : 1 };
  });
  const pieces = [...vanishing.map((piece) => ({ ...piece, growth: Math.min(1, 2 - 2 * part) })), ...staying];
  return [...pieces.filter(({ growth }) => growth <= 1), ...pieces.filter(({ growth }) => growth > 1)];
}

function along(cells, share) {
  const place = share * (cells.length - 1);
  const [from, to] = cells.slice(Math.floor(place));
  return plus(from, minus(to, from).map((part) => part * (place % 1)));
}
