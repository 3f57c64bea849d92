// Says whether the page is up to date, and what of the log it leaves out.

import { find, setText, showText } from './dom.js';
import { areThoughtsLoaded, isOverviewLoaded } from './load.js';
import { problem, state, unreadableFiles } from './state.js';
import { count } from './words.js';

const NAMES_SHOWN = 3;

export function drawHealth() {
  showText(find('#alert'), problem() || unreadableNote());
  showText(find('#skipped'), skippedNotes().join(' '));
  setText(find('#dir'), state.status?.dir ?? '');
  setText(find('#install'), state.status?.install ?? '');
  setText(find('#doctor'), state.status?.doctor ?? '');
  find('#sidebar').ariaBusy = String(!isOverviewLoaded());

  const status = find('#status');
  const text = statusText();
  setText(status, text);
  status.classList.toggle('live', text === 'Live');
}

function statusText() {
  if (problem()) return 'Not updating';
  const isBehind = Math.min(state.thoughts.epoch, state.overview.epoch) < state.dueEpoch;
  if (isBehind || !areThoughtsLoaded() || !isOverviewLoaded()) return 'Loading';
  if (unreadableFiles().length > 0) return 'Incomplete';
  return 'Live';
}

function unreadableNote() {
  const errors = unreadableFiles();
  if (errors.length === 0) return '';
  return `Left out ${count(errors.length, 'day')} that could not be read: ${firstFew(errors)}.`;
}

function skippedNotes() {
  const { damaged = 0, newer = 0 } = state.overview.value ?? {};
  const unread = state.status?.unreadFiles ?? [];
  const notes = [];
  if (damaged > 0) notes.push(`Skipped ${count(damaged, 'damaged line')}.`);
  if (newer > 0) notes.push(`Upgrade think-mcp to read ${count(newer, 'line')} in a newer format.`);
  if (unread.length > 0) notes.push(`Did not read ${unread.join(', ')}.`);
  return notes;
}

/** @param {string[]} items */
function firstFew(items) {
  const shown = items.slice(0, NAMES_SHOWN).join('; ');
  return items.length > NAMES_SHOWN ? `${shown}; and ${items.length - NAMES_SHOWN} more` : shown;
}
