// What the person can do to the view, and what each step keeps of their place.

import { firstMatch } from './body.js';
import { find } from './dom.js';
import { areThoughtsLoaded } from './load.js';
import { anchorAt, anchorAtMatch, reader, rowsInView } from './reader.js';
import { NO_FILTER, navigate, state, update, updateView } from './state.js';

/** @import {Row} from './reader.js' */
/** @import {Anchor, Filter} from './state.js' */

/** Their keys go into each request, which must not grow without end. */
const MAX_UNFOLDED = 50;

/** @param {Partial<Filter>} change */
export function changeFilter(change) {
  const before = state.view.filter;
  const filter = { ...before, ...change };
  // These choose among the sessions, so the chosen one may be none of theirs.
  if (change.day || change.project || change.client) filter.session = '';

  const wasMenuOpen = state.menuOpen;
  if (JSON.stringify(filter) === JSON.stringify(before)) {
    update({ menuOpen: false });
  } else {
    const isNewSearch = Boolean(change.search);
    const unfolded = isNewSearch ? [] : state.view.unfolded;
    navigate({ filter, anchor: anchorAfter(change), unfolded, opened: null, wasTyped: isNewSearch });
  }
  const hasLostFocus = wasMenuOpen && !find('header').contains(document.activeElement);
  if (hasLostFocus) reader.focus();
}

/**
 * A new search or choice starts from its newest thought. Lifting a filter keeps the place.
 * @param {Partial<Filter>} change
 * @returns {Anchor | null}
 */
function anchorAfter(change) {
  if (change.search || change.session || change.day || change.project || change.client) return null;

  // At the end of a search's results, the place is the last hit and not the end of the log.
  const endsSearch = change.search === '' && state.view.filter.search !== '';
  const lastHit = rowsInView().at(-1);
  if (endsSearch && !state.view.anchor && lastHit && areThoughtsLoaded()) return anchorAtMatch(lastHit);
  return state.view.anchor;
}

/**
 * Shows a thought among all those of its session, with room for the ones before it.
 * @param {Row} row
 */
export function openInSession(row) {
  if (!areThoughtsLoaded()) return; // the row is of the step before, as at the second click of two
  const { key, place, session } = row.item;
  const offset = firstMatch(find('.text', row.element)) ?? null;
  updateView({ anchor: anchorAtMatch(row), opened: { key, search: '' } }); // for Back to return to
  navigate({
    filter: { ...NO_FILTER, session },
    anchor: { key, place, offset, top: reader.clientHeight / 3 },
    opened: { key, search: state.view.filter.search },
  });
  reader.focus();
}

/** @param {Row} row */
export function toggleFold(row) {
  const { key } = row.item;
  const { unfolded } = state.view;
  if (unfolded.includes(key)) {
    const anchor = anchorAt(row, null);
    anchor.top = Math.max(anchor.top, 0);
    updateView({ anchor, unfolded: unfolded.filter((other) => other !== key) });
  } else {
    updateView({ anchor: anchorAtMatch(row), unfolded: [...unfolded, key].slice(-MAX_UNFOLDED) });
  }
}
