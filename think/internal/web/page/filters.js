// The search box, the menus, and the bar that shows which filters are on.

import { changeFilter } from './actions.js';
import { drawOptions, find, hasModifier, setText, showText } from './dom.js';
import { reader } from './reader.js';
import { NO_FILTER, state, update } from './state.js';
import { dayName } from './words.js';

/** @import {Choice} from './api.js' */

const TYPING_MS = 250;

const search = /** @type {HTMLInputElement} */ (find('#search'));
const menuButton = find('#menu');

/** @param {string} name */
const select = (name) => /** @type {HTMLSelectElement} */ (find(`#${name}`));

export function setUpFilters() {
  setUpSearch();
  for (const name of ['project', 'client', 'visibility']) {
    select(name).onchange = () => changeFilter({ [name]: select(name).value });
  }
  liftsFilter('#project-chip', { project: '' });
  liftsFilter('#day-chip', { day: '' });
  liftsFilter('#close-session', { session: '' });
  liftsFilter('#clear', NO_FILTER);
  find('#back').onclick = () => {
    history.back();
    reader.focus();
  };
  menuButton.onclick = () => update({ menuOpen: !state.menuOpen });
  addEventListener('keydown', handleShortcut);
}

function setUpSearch() {
  let timer = 0;
  const applySearch = () => {
    clearTimeout(timer);
    if (state.typed !== state.view.filter.search) changeFilter({ search: state.typed });
  };
  search.oninput = () => {
    update({ typed: search.value });
    clearTimeout(timer);
    timer = setTimeout(applySearch, TYPING_MS);
  };
  search.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    applySearch();
    reader.focus();
  };
}

/**
 * @param {string} button
 * @param {Partial<import('./state.js').Filter>} change
 */
function liftsFilter(button, change) {
  find(button).onclick = () => {
    changeFilter(change);
    reader.focus(); // as the button is gone
  };
}

/** @param {KeyboardEvent} event */
function handleShortcut(event) {
  if (hasModifier(event)) return;
  if (event.key === 'Escape' && state.menuOpen) {
    update({ menuOpen: false });
    menuButton.focus();
  }
  if (event.key === '/' && event.target !== search) {
    event.preventDefault();
    search.focus();
    search.select();
  }
}

export function drawFilters() {
  const { filter, opened } = state.view;
  if (search.value !== state.typed) search.value = state.typed;
  search.placeholder = filter.session ? 'Search this session' : 'Search thoughts';

  const overview = state.overview.value;
  drawChoices('project', 'All projects', overview?.projects ?? []);
  drawChoices('client', 'All clients', overview?.clients ?? []);
  if (select('visibility').value !== filter.visibility) select('visibility').value = filter.visibility;
  menuButton.ariaExpanded = String(state.menuOpen);

  find('#back').hidden = !opened?.search;
  find('#project-chip').hidden = !filter.project || !overview?.project;
  setText(find('#project-chip bdi'), overview?.project ?? '');
  showText(find('#day-chip'), filter.day && dayName(filter.day));
  find('#clear').hidden = !Object.values(filter).some(Boolean);
}

/**
 * @param {'project' | 'client'} name
 * @param {string} labelOfAll
 * @param {Choice[]} choices
 */
function drawChoices(name, labelOfAll, choices) {
  const chosen = state.view.filter[name];
  const options = [{ value: '', label: labelOfAll }, ...choices];
  if (!options.some(({ value }) => value === chosen)) options.push({ value: chosen, label: chosen });
  drawOptions(select(name), options, chosen);
}
