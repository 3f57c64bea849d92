// The model. Events change it, and the whole page is drawn from it.

import { Answer } from './answer.js';

/** @import {Overview, Status, ThoughtWindow} from './api.js' */

/**
 * @typedef {Record<'search' | 'project' | 'client' | 'visibility' | 'day' | 'session', string>} Filter
 *
 * @typedef {object} Anchor The spot that the person is reading, which must not move.
 * @property {string} key Of a thought.
 * @property {string} place Of that thought.
 * @property {number | null} offset A character of its text, or null for its top edge.
 * @property {number} top How many pixels below the reader's top edge that is.
 *
 * @typedef {object} View One step in the tab's history.
 * @property {string} id
 * @property {Filter} filter
 * @property {Anchor | null} anchor Null while the page follows the newest thoughts.
 * @property {string[]} unfolded Keys of thoughts.
 * @property {{key: string, search: string} | null} opened The thought that was opened, which is marked
 *   both in its session and where it was opened from. In its session, also the search that found it.
 * @property {boolean} wasTyped Whether typing a search took this step, so that more typing replaces it.
 */

/** @type {Filter} */
export const NO_FILTER = { search: '', project: '', client: '', visibility: '', day: '', session: '' };

/** @type {View} */
const FIRST_VIEW = { id: '', filter: NO_FILTER, anchor: null, unfolded: [], opened: null, wasTyped: false };

export const SESSIONS_A_PAGE = 100;

export const state = {
  view: { ...FIRST_VIEW },
  /** What is in the search box. The filter follows after a pause. */
  typed: '',
  /** Whether the sidebar covers the thoughts, in a narrow window. */
  menuOpen: false,
  sessionLimit: SESSIONS_A_PAGE,
  /** The last day in the chart, once the person has moved it. */
  chartEnd: '',
  /** The day whose bar has the pointer or the focus. */
  pointedDay: '',
  /** What a Copy button has to report, and which button it is. */
  copyResult: { button: '', text: '' },

  /** @type {Status | undefined} */
  status: undefined,
  /** Why the last request for the status failed, if it did. */
  statusProblem: '',
  /** Why the last drawing failed, if it did. */
  drawingProblem: '',
  /** Grows whenever the answers below may be out of date. */
  epoch: 0,
  /** The epoch before the last poll. The answers have had time to catch up with it. */
  dueEpoch: 0,
  /** @type {Answer<ThoughtWindow>} */
  thoughts: new Answer(() => update()),
  /** @type {Answer<Overview>} */
  overview: new Answer(() => update()),
};

let listener = () => {};

/** @param {() => void} afterUpdate */
export function onUpdate(afterUpdate) {
  listener = afterUpdate;
}

/** @param {Partial<typeof state>} [change] */
export function update(change) {
  Object.assign(state, change);
  listener();
  save();
}

/** @param {Partial<View>} change Of the present step in the history. */
export function updateView(change) {
  update({ view: { ...state.view, ...change } });
}

/**
 * Takes a step that Back undoes.
 * @param {Partial<View>} change
 */
export function navigate(change) {
  const view = { ...state.view, wasTyped: false, ...change, id: crypto.randomUUID() };
  if (view.wasTyped && state.view.wasTyped) {
    sessionStorage.removeItem(storageKey(state.view.id));
    history.replaceState(view.id, '');
  } else {
    history.pushState(view.id, '');
  }
  update({ view, typed: view.filter.search, menuOpen: false });
}

// The history holds only the ids of views. The views are in the tab's storage, which
// keeps a search out of the address bar, and can be written at every scroll.

/** @param {string} id */
const storageKey = (id) => `view ${id}`;

function save() {
  sessionStorage.setItem(storageKey(state.view.id), JSON.stringify(state.view));
}

/** Returns to the view of the history's present step, as after Back or a reload. */
export function restore() {
  const id = history.state ?? '';
  const saved = sessionStorage.getItem(storageKey(id));
  /** @type {View} */
  const view = saved ? JSON.parse(saved) : { ...FIRST_VIEW, id };
  update({ view, typed: view.filter.search, chartEnd: '' });
}

/** @returns {string} What keeps the page from following the log, if anything does. */
export function problem() {
  return state.statusProblem || state.thoughts.problem || state.overview.problem || state.drawingProblem;
}

/** @returns {string[]} An error for each file of the log that is left out. */
export function unreadableFiles() {
  return state.overview.value?.unreadable ?? [];
}
