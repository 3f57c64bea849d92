// The list of sessions, and the card of the chosen one.

import { changeFilter } from './actions.js';
import { drawCopyButton } from './copy.js';
import { KeyedList, find, indexAfterKey, setText } from './dom.js';
import { isOverviewLoaded } from './load.js';
import { SESSIONS_A_PAGE, state, update } from './state.js';
import { clockOf, count, dayName, joinDetails, number, placeInFull, placeName } from './words.js';

/** @import {Session} from './api.js' */

const group = find('#sessions');
const allSessions = find('#all-sessions');

/** @type {KeyedList<Session>} */
const list = new KeyedList(find('#session-list'), '#session', (session) => session.session);

/** What the list was last drawn for. Its filters leave out the session, which does not narrow it. */
let lastDrawn = { filters: '', chosen: '', isVisible: false };

/** @type {string[]} The sessions' order when the pointer was last outside the list. */
let settledOrder = [];

/** @type {number | undefined} The index of the first row that has been asked for, until it is drawn. */
let rowToFocus;

export function setUpSessions() {
  const catchUp = () => setTimeout(update); // by then the pointer or the focus is in its new place
  group.addEventListener('pointerleave', catchUp);
  group.addEventListener('focusout', catchUp);
  allSessions.onclick = () => changeFilter({ session: '' });
  find('#more-sessions').onclick = (event) => {
    const isByKeyboard = event.detail === 0;
    rowToFocus = isByKeyboard ? state.sessionLimit : undefined;
    update({ sessionLimit: state.sessionLimit + SESSIONS_A_PAGE });
  };
  group.onkeydown = (event) => {
    const buttons = [...group.querySelectorAll('button')];
    const focused = buttons.findIndex((button) => button === event.target);
    const next = indexAfterKey(event, focused, buttons.length);
    if (next === undefined) return;
    event.preventDefault();
    buttons[next].focus();
  };
}

export function drawSessions() {
  const overview = state.overview.value;
  const sessions = overview?.sessions ?? [];
  const chosen = state.view.filter.session;
  setText(find('#session-count'), overview ? number(overview.sessionCount) : '');
  find('#more-sessions').hidden = (overview?.sessionCount ?? 0) <= sessions.length;

  // Tab reaches one button of the group, and the arrow keys reach the rest.
  const isChosenListed = sessions.some(({ session }) => session === chosen);
  allSessions.tabIndex = isChosenListed ? -1 : 0;
  allSessions.ariaPressed = String(chosen === '');
  setText(find('.count', allSessions), overview ? count(overview.thoughts, 'thought') : '');

  drawList(sessions);
  drawCard(overview?.chosen?.session === chosen ? overview.chosen : undefined);
}

/** @param {Session[]} sessions */
function drawList(sessions) {
  const { session: chosen, ...filters } = state.view.filter;
  const before = lastDrawn;
  if (isOverviewLoaded()) lastDrawn = { filters: JSON.stringify(filters), chosen, isVisible: group.checkVisibility() };

  const isAnotherList = lastDrawn.filters !== before.filters;
  list.draw(isAnotherList ? sessions : holdOrder(sessions), drawSession);
  if (isAnotherList || !group.matches(':hover')) settledOrder = drawnOrder();

  if (isAnotherList) find('#session-scroll').scrollTop = 0;
  const needsRevealing = JSON.stringify(lastDrawn) !== JSON.stringify(before);
  if (needsRevealing) list.get(chosen)?.element.scrollIntoView({ block: 'nearest' });

  if (rowToFocus !== undefined && isOverviewLoaded()) {
    list.entries()[rowToFocus]?.element.focus();
    rowToFocus = undefined;
  }
}

const drawnOrder = () => list.entries().map(({ item }) => item.session);

/**
 * Keeps the rows in their order while the pointer or the focus is in the list. Under
 * the pointer no row may move at all, so there a new session waits at the end.
 * @param {Session[]} sessions Newest first.
 */
function holdOrder(sessions) {
  const byKey = new Map(sessions.map((session) => [session.session, session]));
  // A row that a new session has pushed past the limit stays too, but not one that was erased.
  const lastEnd = sessions[state.sessionLimit - 1]?.end ?? '';
  for (const { item } of list.entries()) {
    if (item.end <= lastEnd && !byKey.has(item.session)) byKey.set(item.session, item);
  }
  /** @param {string[]} order */
  const inOrder = (order) => order.flatMap((key) => byKey.get(key) ?? []);

  if (group.matches(':hover')) {
    const added = sessions.filter(({ session }) => !list.get(session));
    return [...inOrder(drawnOrder()), ...added];
  }
  if (group.contains(document.activeElement)) {
    // Each new session goes in at its own place.
    const held = inOrder(settledOrder);
    const settled = new Set(held);
    for (const [index, session] of sessions.entries()) {
      if (!settled.has(session)) held.splice(index, 0, session);
    }
    return held;
  }
  return sessions;
}

/**
 * @param {HTMLElement} button
 * @param {Session} session
 */
function drawSession(button, session) {
  setText(find('.title', button), titleOf(session));
  setText(find('.source', button), joinDetails(placeName({ ...session, branch: '' }), session.client));
  setText(find('.branch bdi', button), session.branch);
  setText(find('.when', button), `${dayName(session.end)} ${clockOf(session.end)}`);
  setText(find('.count', button), number(session.thoughts));
  button.title = `${titleOf(session)}\n${joinDetails(detailsOf(session), session.shortId)}`;

  const isChosen = session.session === state.view.filter.session;
  button.ariaPressed = String(isChosen);
  button.tabIndex = isChosen ? 0 : -1;
  button.onclick = () => changeFilter({ session: isChosen ? '' : session.session });
}

/** @param {Session} session */
function titleOf(session) {
  return session.id ? session.title : 'No session';
}

/** @param {Session} session */
function detailsOf(session) {
  return joinDetails(placeInFull(session), session.client, count(session.thoughts, 'thought'));
}

/** @param {Session | undefined} session */
function drawCard(session) {
  const card = find('#card');
  card.hidden = !session;
  const { id = '', resume = '' } = session ?? {};
  const title = session ? titleOf(session) : '';
  setText(find('h2', card), title);
  find('h2', card).title = title;
  setText(find('.source', card), session ? detailsOf(session) : '');
  drawField('#session-id', id);
  drawField('#resume', resume);
}

/**
 * @param {string} selector
 * @param {string} text
 */
function drawField(selector, text) {
  const field = find(selector);
  field.hidden = text === '';
  setText(find('code', field), text);
  drawCopyButton(find('button', field), selector, async () => text);
}
