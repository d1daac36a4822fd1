// States in words. Nothing here draws.

import { counted } from "./dom.js";
import { isSameCell } from "./lattice.js";
import { changesIn, covers, piecesIn, placed } from "./pieces.js";

const MOST_DIFFERENCES = 5;

const cellText = (cell) => `(${cell.join(", ")})`;
const titleOf = ({ style }) => style.title;
const valuesOf = (fields, state) => fields.map(({ values, codes }) => values[codes[state]]);

// A plain tuple's fields are numbered, and a lone value's is "state": neither name says anything.
export function describe({ fields, board, labels }, position, withNames = true) {
  const { state } = position;
  if (labels) return labels[state];
  const isByPieces = board && !board.isPortrait && (!board.hasPlayer || board.walksFrom);
  if (isByPieces) return differencesFromStart(board, position);
  const texts = valuesOf(fields, state);
  if (fields.length === 1) return String(texts[0]);
  if (!withNames || fields[0].name === "0") return `(${texts.join(", ")})`;
  return fields.map(({ name }, k) => `${name} ${texts[k]}`).join(", ");
}

// Where walking is no move, a state does not hold the player's cell, and only a position does.
function differencesFromStart(board, { state, cell: standing }) {
  const ends = [{ state: 0, cell: board.walksFrom }, { state, cell: standing }];
  const [first, now] = ends.map((end) => piecesIn(board, end).slice(board.walksFrom && !standing ? 1 : 0));
  const lacking = (items, others, key) => items.filter((item) => !others.map(key).includes(key(item)));
  const [come, gone] = [lacking(now, first, placed), lacking(first, now, placed)];
  const [firstTiles, tiles] = [0, state].map((number) => changesIn(board, { state: number }));
  const tileText = (cell, char) => `${board.tiles[char].name} at ${cellText(cell)}`;
  const restored = lacking(firstTiles, tiles, ([cell]) => String(cell));
  const parts = [
    ...come.map((piece) => `${titleOf(piece)} at ${cellText(piece.cell)}`),
    ...(gone.length === come.length ? [] : gone).map((piece) => `no ${titleOf(piece)} at ${cellText(piece.cell)}`),
    ...lacking(tiles, firstTiles, String).map(([cell, char]) => tileText(cell, char)),
    ...restored.map(([[row, col]]) => tileText([row, col], [...board.rows[row]][col])),
  ];
  const left = parts.length - MOST_DIFFERENCES;
  const more = left > 0 ? `, and ${counted(left, "more change")}` : "";
  return parts.length ? parts.slice(0, MOST_DIFFERENCES).join(", ") + more : "as at the start";
}

// What the puzzle says of a state, or else why a lone piece on a goal has not won.
export function progressOf({ data: { progress, board, fields, goals }, state, isWon }) {
  if (progress) return progress.values[progress.codes[state]];
  if (isWon || !board?.hasRoute) return "";
  if (!board.goals.some((cell) => isSameCell(cell, [board.row[state], board.col[state]]))) return "";
  const isWrong = ({ codes }) => goals.every((goal) => codes[goal] === codes[goals[0]] && codes[goal] !== codes[state]);
  const wrong = goals.length && fields.find((field) => !["row", "col"].includes(field.name) && isWrong(field));
  if (!wrong) return "On the goal, but the game is not won";
  return `On the goal, but ${wrong.name} is ${valuesOf([wrong], state)}: it must be ${valuesOf([wrong], goals[0])}`;
}

// The states in which the player is on a cell. With no player, those in which it holds what it holds now.
export function statesOn({ data: { board, distance }, trail }, cell) {
  const contentIn = (position) => {
    const piece = piecesIn(board, position).find((other) => covers(other, cell));
    const [, char] = changesIn(board, position).find(([other]) => isSameCell(other, cell)) ?? [];
    return piece ? titleOf(piece) : (board.tiles[char]?.name ?? "nothing");
  };
  const content = board.hasPlayer ? titleOf(piecesIn(board, trail)[0]) : contentIn(trail);
  const fits = (state) =>
    board.hasPlayer ? isSameCell([board.row[state], board.col[state]], cell) : contentIn({ state }) === content;
  const title = board.hasRoute ? `on ${cellText(cell)}` : `with ${content} on ${cellText(cell)}`;
  return { title, states: [...distance.keys()].filter(fits) };
}
