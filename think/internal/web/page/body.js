// The text of a thought: drawing it, and finding where its characters are on screen.

/** @import {Block, Run, Thought} from './api.js' */

/** @typedef {{node: Text, at: number}} Piece A text node, and its offset in the thought. */

/** @type {WeakMap<HTMLElement, {blocks: Block[], pieces: Piece[]}>} */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} body
 * @param {Thought} thought
 */
export function drawBody(body, { body: blocks, start }) {
  const before = drawn.get(body);
  if (before?.blocks === blocks) return;
  if (before && JSON.stringify(before.blocks) === JSON.stringify(blocks)) {
    before.blocks = blocks;
    return;
  }
  /** @type {Piece[]} */
  const pieces = [];
  let at = start;
  body.replaceChildren();
  for (const block of blocks) {
    const element = body.appendChild(document.createElement('div'));
    element.className = block.class;
    for (const run of block.runs) {
      const node = new Text(run.text);
      element.append(styled(node, run));
      pieces.push({ node, at });
      at += node.length;
    }
  }
  drawn.set(body, { blocks, pieces });
}

/**
 * The server chooses the class. Only the text comes from the thought.
 * @param {Text} node
 * @param {Run} run
 */
function styled(node, run) {
  if (!run.class && !run.isMatch) return node;
  const element = document.createElement(run.isMatch ? 'mark' : 'span');
  element.className = run.class ?? '';
  element.append(node);
  return element;
}

/** @param {HTMLElement} body */
const piecesOf = (body) => drawn.get(body)?.pieces ?? [];

/**
 * @param {HTMLElement} body
 * @returns {number | undefined} The offset of the first highlighted character.
 */
export function firstMatch(body) {
  return piecesOf(body).find(({ node }) => node.parentElement?.localName === 'mark')?.at;
}

/**
 * Returns the top edge of a character, or of the nearest one that is drawn.
 * @param {HTMLElement} body
 * @param {number} offset
 */
export function topOfCharacter(body, offset) {
  const pieces = piecesOf(body);
  const piece = pieces.findLast(({ at }) => at <= offset) ?? pieces[0];
  if (!piece) return body.getBoundingClientRect().top;

  const index = Math.max(0, Math.min(offset - piece.at, piece.node.length - 1));
  const range = new Range();
  range.setStart(piece.node, index);
  range.setEnd(piece.node, index + 1);
  const box = range.getClientRects()[0] ?? (piece.node.parentElement ?? body).getBoundingClientRect();
  return box.top;
}

/**
 * Returns the offset of the first character that is not above y, or else of the last one.
 * @param {HTMLElement} body
 * @param {number} y
 */
export function characterBelow(body, y) {
  // A huge text comes in chunks, and the characters of those out of view are not where they seem.
  const chunks = [...body.querySelectorAll('.chunk')];
  const block = chunks.find((chunk) => chunk.getBoundingClientRect().bottom > y) ?? body;
  const pieces = piecesOf(body).filter(({ node }) => block.contains(node));

  const last = pieces.at(-1);
  let low = pieces[0]?.at ?? 0;
  let high = last ? last.at + last.node.length - 1 : 0;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (topOfCharacter(body, middle) < y) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
