// The thoughts on screen: a window on the log that slides as the person scrolls.

import { get } from './api.js';
import { arrowKeys, find } from './dom.js';
import { row } from './thought.js';

/** @import {Filter, Thought} from './api.js' */
/** @typedef {{place: string, top: number}} Position The first thought in view, and how far down the reader it is. */

const WINDOW = 300; // thoughts held at most, give or take a page

const reader = find('#reader');
const list = find('#timeline');
const older = find('#older');
const newer = find('#newer');
const jump = find('#jump');

const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);
const below = () => reader.scrollHeight - reader.scrollTop - reader.clientHeight;

/** @param {HTMLElement} row */
const top = (row) => find('article', row).getBoundingClientRect().top - reader.getBoundingClientRect().top;
const firstInView = () => rows().find((row) => row.getBoundingClientRect().bottom > reader.getBoundingClientRect().top + 8);

export class Timeline {
  /** @type {Filter} */
  #filter;
  #following = true; // the person is at the end, and is kept there
  #lastTop = 0;
  #loading = new AbortController();
  #queue = Promise.resolve();
  #report;

  /**
   * @param {Filter} filter
   * @param {(error: Error) => void} report
   */
  constructor(filter, report) {
    this.#filter = filter;
    this.#report = report;
    arrowKeys(list);
    older.onclick = () => this.#inTurn(() => this.#loadOlder());
    newer.onclick = () => this.#inTurn(() => this.#loadNewer());
    jump.onclick = () => this.open(this.#filter).then(() => reader.focus());
    reader.onscroll = () => {
      // Only scrolling up leaves the end: a resize or a new thought does not.
      this.#following = newer.hidden && (below() < 24 || (this.#following && reader.scrollTop >= this.#lastTop));
      this.#lastTop = reader.scrollTop;
      if (this.#following) jump.hidden = true;
      showContext();
      this.#inTurn(() => this.#loadNearby());
    };
    new ResizeObserver(() => this.#follow()).observe(reader);
  }

  /** @returns {Position | undefined} None for a person who is at the end. */
  position() {
    const row = this.#following ? undefined : firstInView();
    return row && { place: row.dataset.place ?? '', top: top(row) };
  }

  /**
   * Shows the thoughts that match: those around a position, or else the newest.
   * @param {Filter} filter
   * @param {Position} [position]
   */
  open(filter, position) {
    this.#filter = filter;
    this.#loading.abort();
    this.#loading = new AbortController();
    return this.#inTurn(() => this.#load(position));
  }

  /** Takes in what was added to the log. It scrolls only for a person who is at the end. */
  catchUp() {
    return this.#inTurn(async () => {
      if (rows().length === 0) return this.#load();
      if (!newer.hidden) return;
      const page = await this.#fetch('after', rows().at(-1)?.dataset.place);
      if (page.thoughts.length === 0) return;
      if (this.#following && page.more) return this.#load();
      if (this.#following || rows().length < WINDOW) this.#append(page.thoughts, page.more);
      else newer.hidden = false;
      jump.hidden = this.#following;
      this.#follow();
    });
  }

  #follow() {
    if (this.#following) reader.scrollTop = reader.scrollHeight;
    this.#lastTop = reader.scrollTop;
    showContext();
  }

  /**
   * Runs one change of the window after another.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    return (this.#queue = this.#queue.then(change).catch(this.#report));
  }

  /**
   * @param {'before' | 'after'} side
   * @param {string} [place] None for the log's far end.
   */
  #fetch(side, place = '') {
    return get('thoughts', { ...this.#filter, side, place }, this.#loading.signal);
  }

  /** @param {Position} [position] */
  async #load(position) {
    const before = await this.#fetch('before', position?.place);
    const after = position ? await this.#fetch('after', before.thoughts.at(-1)?.place) : { thoughts: [], more: false };
    list.replaceChildren(...[...before.thoughts, ...after.thoughts].map(row));
    showHeadings();
    older.hidden = !before.more;
    newer.hidden = !after.more;
    const filtered = Object.values(this.#filter).some(Boolean);
    find('#first-run').hidden = rows().length > 0 || filtered;
    find('#no-match').hidden = rows().length > 0 || !filtered;

    const anchor = rows()[before.thoughts.length];
    this.#following = jump.hidden = !anchor;
    if (anchor && position) reader.scrollTop += top(anchor) - position.top;
    this.#follow();
  }

  async #loadNearby() {
    if (!older.hidden && reader.scrollTop < reader.clientHeight) await this.#loadOlder();
    else if (!newer.hidden && below() < reader.clientHeight) await this.#loadNewer();
  }

  async #loadOlder() {
    const page = await this.#fetch('before', rows()[0]?.dataset.place);
    holdingStill(() => {
      list.prepend(...page.thoughts.map(row));
      older.hidden = !page.more;
      for (const extra of rows().slice(WINDOW)) {
        extra.remove();
        newer.hidden = jump.hidden = false;
      }
    });
  }

  async #loadNewer() {
    const page = await this.#fetch('after', rows().at(-1)?.dataset.place);
    this.#append(page.thoughts, page.more);
  }

  /**
   * @param {Thought[]} thoughts
   * @param {boolean} more
   */
  #append(thoughts, more) {
    holdingStill(() => {
      const passed = rows().filter((row) => row.getBoundingClientRect().bottom < 0);
      list.append(...thoughts.map(row));
      newer.hidden = !more;
      for (const extra of passed.slice(0, Math.max(rows().length - WINDOW, 0))) {
        extra.remove();
        older.hidden = false;
      }
    });
  }
}

/**
 * Changes the list without moving what the person is reading.
 * @param {() => void} change
 */
function holdingStill(change) {
  const anchor = firstInView();
  const before = anchor ? top(anchor) : 0;
  change();
  showHeadings();
  if (anchor) reader.scrollTop += top(anchor) - before;
}

/** Shows a heading wherever the day or the session changes. */
function showHeadings() {
  let last;
  for (const row of rows()) {
    find('.heading', row).hidden = row.dataset.heading === last;
    last = row.dataset.heading;
  }
}

/** Keeps the heading of what is in view above it, and makes its Copy the one that Tab reaches. */
function showContext() {
  const row = firstInView();
  const heading = row && find('.heading', row);
  const inSight = heading && !heading.hidden && heading.getBoundingClientRect().top >= reader.getBoundingClientRect().top;
  find('#context').replaceChildren(...(heading && !inSight ? heading.cloneNode(true).childNodes : []));
  const stop = rows().find((row) => top(row) >= 0) ?? row;
  for (const row of rows()) find('.copy', row).tabIndex = row === stop ? 0 : -1;
}
