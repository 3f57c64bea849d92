// The scrolling area and its rows: turns what is on screen into an anchor, and an anchor into a scroll.

import { characterBelow, firstMatch, topOfCharacter } from './body.js';
import { KeyedList, find } from './dom.js';

/** @import {Thought} from './api.js' */
/** @import {Anchor} from './state.js' */
/** @typedef {{element: HTMLElement, item: Thought}} Row */

export const reader = find('#reader');

/** @type {KeyedList<Thought>} */
export const rows = new KeyedList(find('#timeline'), '#thought', (thought) => thought.key);

const readerTop = () => reader.getBoundingClientRect().top;

export const pixelsBelow = () => reader.scrollHeight - reader.scrollTop - reader.clientHeight;
export const isAtBottom = () => pixelsBelow() < 2;

export function rowsInView() {
  const { top, bottom } = reader.getBoundingClientRect();
  return rows.entries().filter(({ element }) => {
    const box = element.getBoundingClientRect();
    return box.bottom > top + 8 && box.top < bottom;
  });
}

/**
 * @param {Row} row
 * @param {number | null} offset As in an anchor.
 * @returns {number} How far that is below the reader's top edge.
 */
function topOf({ element }, offset) {
  if (offset === null) return find('article', element).getBoundingClientRect().top - readerTop();
  return topOfCharacter(find('.text', element), offset) - readerTop();
}

/**
 * Returns an anchor that keeps a spot where it is now.
 * @param {Row} row
 * @param {number | null} offset
 * @returns {Anchor}
 */
export function anchorAt(row, offset) {
  return { key: row.item.key, place: row.item.place, offset, top: topOf(row, offset) };
}

/**
 * Anchors the first thing in view of a row. Within a text that is a character, which
 * keeps its place also when the lines wrap anew.
 * @param {Row} row
 */
export function anchorInView(row) {
  const isTopInView = topOf(row, null) >= 0;
  return anchorAt(row, isTopInView ? null : characterBelow(find('.text', row.element), readerTop()));
}

/**
 * Anchors a row's first match if that is in view, and else the first thing that is.
 * @param {Row} row
 */
export function anchorAtMatch(row) {
  const match = firstMatch(find('.text', row.element));
  if (match === undefined) return anchorInView(row);
  const anchor = anchorAt(row, match);
  const isInView = anchor.top >= 0 && anchor.top < reader.clientHeight;
  return isInView ? anchor : anchorInView(row);
}

/**
 * Near an end, no scroll can bring an anchor to its height. It then takes the height that it
 * has, or it would slide there as thoughts arrive.
 * @param {Anchor} anchor
 */
export function settle(anchor) {
  const row = rows.get(anchor.key);
  if (!row) return anchor;
  const actual = anchorAt(row, anchor.offset);
  const isRounding = Math.abs(actual.top - anchor.top) < 2;
  return isRounding ? anchor : actual;
}

/**
 * Does not touch a scroll that is right already, since that would cut a smooth one short.
 * @param {Anchor | null} anchor Null for the end.
 */
export function scrollToAnchor(anchor) {
  const row = anchor && rows.get(anchor.key);
  const distance = row ? topOf(row, anchor.offset) - anchor.top : pixelsBelow();
  if (Math.abs(distance) >= 1) reader.scrollTop += distance;
}
