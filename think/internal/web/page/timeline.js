// The thoughts on screen: a window on the log that slides as the person scrolls.

import { get } from './api.js';
import { fill, find } from './dom.js';
import { dayName } from './words.js';

/** @import {Filter, Thought} from './api.js' */

const WINDOW = 300; // thoughts held at most, give or take a page

const reader = find('#reader');
const list = find('#timeline');
const older = find('#older');
const newer = find('#newer');
const jump = find('#jump');

const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);
const below = () => reader.scrollHeight - reader.scrollTop - reader.clientHeight;
const atEnd = () => newer.hidden && below() < 24;

export class Timeline {
  /** @type {Filter} */
  #filter;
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
    older.onclick = () => this.#inTurn(() => this.#loadOlder());
    newer.onclick = () => this.#inTurn(() => this.#loadNewer());
    jump.onclick = () => this.open(this.#filter).then(() => reader.focus());
    reader.onscroll = () => {
      if (atEnd()) jump.hidden = true;
      this.#inTurn(() => this.#loadNearby());
    };
  }

  /**
   * Shows the newest thoughts that match.
   * @param {Filter} filter
   */
  open(filter) {
    this.#filter = filter;
    this.#loading.abort();
    this.#loading = new AbortController();
    return this.#inTurn(() => this.#loadNewest());
  }

  /** Takes in what was added to the log. It scrolls only for a person who is at the end. */
  catchUp() {
    return this.#inTurn(async () => {
      if (rows().length === 0) return this.#loadNewest();
      if (!newer.hidden) return;
      const page = await this.#fetch({ after: rows().at(-1)?.dataset.place });
      if (page.thoughts.length === 0) return;
      const following = atEnd();
      if (following && page.more) return this.#loadNewest();
      if (following || rows().length < WINDOW) this.#append(page.thoughts, page.more);
      else newer.hidden = false;
      if (following) reader.scrollTop = reader.scrollHeight;
      else jump.hidden = false;
    });
  }

  /**
   * Runs one change of the window after another.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    return (this.#queue = this.#queue.then(change).catch(this.#report));
  }

  /** @param {{before?: string, after?: string}} from */
  #fetch(from) {
    return get('thoughts', { ...this.#filter, ...from }, this.#loading.signal);
  }

  async #loadNewest() {
    const page = await this.#fetch({});
    const filtered = Object.values(this.#filter).some(Boolean);
    list.replaceChildren(...page.thoughts.map(row));
    showHeadings();
    older.hidden = !page.more;
    newer.hidden = jump.hidden = true;
    find('#first-run').hidden = page.thoughts.length > 0 || filtered;
    find('#no-match').hidden = page.thoughts.length > 0 || !filtered;
    reader.scrollTop = reader.scrollHeight;
  }

  async #loadNearby() {
    if (!older.hidden && reader.scrollTop < reader.clientHeight) await this.#loadOlder();
    else if (!newer.hidden && below() < reader.clientHeight) await this.#loadNewer();
  }

  async #loadOlder() {
    const page = await this.#fetch({ before: rows()[0]?.dataset.place });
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
    const page = await this.#fetch({ after: rows().at(-1)?.dataset.place });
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
  const anchor = [...list.querySelectorAll('article')].find((article) => article.getBoundingClientRect().bottom > 0);
  const top = () => anchor?.getBoundingClientRect().top ?? 0;
  const before = top();
  change();
  showHeadings();
  reader.scrollTop += top() - before;
}

/** Shows a heading wherever the day or the session changes. */
function showHeadings() {
  let last;
  for (const row of rows()) {
    find('.heading', row).hidden = row.dataset.heading === last;
    last = row.dataset.heading;
  }
}

/** @param {Thought} thought */
function row(thought) {
  const origin = [thought.project, thought.client, thought.shortId].filter(Boolean).join(' · ');
  const element = fill('#thought', {
    '.day': dayName(thought.time),
    '.origin': origin,
    '.mark': thought.aloud ? '💭' : '',
    time: thought.time.slice(11, 16),
  });
  element.className = find('.mark', element).ariaLabel = thought.aloud ? 'aloud' : 'inner';
  Object.assign(element.dataset, { place: thought.place, heading: thought.time.slice(0, 10) + origin });
  Object.assign(find('time', element), { dateTime: thought.time, title: thought.time });

  const text = find('.text', element);
  thought.parts.forEach((part, i) => {
    text.append(i % 2 ? Object.assign(document.createElement('mark'), { textContent: part }) : part);
  });

  const copy = find('.copy', element);
  copy.onclick = async () => {
    copy.textContent = await navigator.clipboard.writeText(thought.parts.join('')).then(() => 'Copied', () => 'Failed');
    setTimeout(() => (copy.textContent = 'Copy'), 1500);
  };
  return element;
}
