// The text of a thought: drawing it, and finding where its characters are on screen.

/** @import {BodyNode} from './api.js' */

/** @typedef {{node: Text, at: number}} Piece A text node, and its offset in the thought. */

/** @type {WeakMap<HTMLElement, {nodes: BodyNode[], pieces: Piece[]}>} */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} body
 * @param {BodyNode[]} nodes
 */
export function drawBody(body, nodes) {
  const before = drawn.get(body);
  if (before?.nodes === nodes) return;
  if (before && JSON.stringify(before.nodes) === JSON.stringify(nodes)) {
    before.nodes = nodes;
    return;
  }
  /** @type {Piece[]} */
  let pieces = [];
  try {
    body.replaceChildren(...nodes.map((node) => build(node, pieces)));
  } catch (error) {
    reportError(error);
    pieces = []; // so one thought loses its formatting, and the others are still drawn
    body.replaceChildren(build({ text: plainText(nodes, ' ') }, pieces));
  }
  drawn.set(body, { nodes, pieces });
}

/**
 * @param {BodyNode[] | undefined} nodes
 * @param {string} separator Goes between the nodes.
 * @returns {string}
 */
export function plainText(nodes, separator = '') {
  return (nodes ?? []).map((node) => node.text ?? plainText(node.children, separator)).join(separator);
}

/**
 * The server chooses the tag and the class. Only the text comes from the thought.
 * @param {BodyNode} node
 * @param {Piece[]} pieces Receives the text nodes.
 * @returns {Node}
 */
function build({ tag, class: className, children = [], text = '', at = 0 }, pieces) {
  if (!tag) {
    const node = document.createTextNode(text);
    pieces.push({ node, at });
    return node;
  }
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.map((child) => build(child, pieces)));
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
