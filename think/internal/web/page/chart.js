// The chart: a bar for each day that has thoughts, a page of them at a time.

import { changeFilter } from './actions.js';
import { KeyedList, drawOptions, find, indexAfterKey, setText, showText } from './dom.js';
import { state, update } from './state.js';
import { count, dayName, daysBetween, monthName, monthOf, number } from './words.js';

/** @import {Choice} from './api.js' */

const DAYS_A_PAGE = 31; // so that a page can hold any month
const AFTER_ALL_DAYS = '9999-12-31';

const chart = find('#chart');
const months = /** @type {HTMLSelectElement} */ (find('#month'));

/** @type {KeyedList<Choice>} */
const bars = new KeyedList(chart, '#bar', (day) => day.value);

const allDays = () => state.overview.value?.days ?? [];

/** @param {string} day */
const indexOfDay = (day) => allDays().findIndex(({ value }) => value === day);

/** @returns {{first: number, last: number}} The indexes of the days in view. */
function page() {
  const days = allDays();
  let last = days.length - 1;
  const chosen = indexOfDay(state.view.filter.day);
  if (state.chartEnd) {
    last = days.findLastIndex(({ value }) => value <= state.chartEnd);
  } else if (chosen >= 0 && chosen <= last - DAYS_A_PAGE) {
    last = chosen;
  }
  const first = Math.max(last + 1 - DAYS_A_PAGE, 0);
  return { first, last: Math.min(first + DAYS_A_PAGE, days.length) - 1 };
}

/**
 * The newest page is not fixed by a date, so that it takes in new days.
 * @param {number} index
 */
function endPageAt(index) {
  const days = allDays();
  const isNewest = index >= days.length - 1;
  update({ chartEnd: isNewest ? AFTER_ALL_DAYS : days[Math.max(index, 0)].value });
}

export function setUpChart() {
  find('#earlier').onclick = () => endPageAt(page().last - DAYS_A_PAGE);
  find('#later').onclick = () => endPageAt(page().last + DAYS_A_PAGE);
  months.onchange = () => endPageAt(allDays().findLastIndex(({ value }) => monthOf(value) === months.value));
  chart.onpointerleave = () => update({ pointedDay: '' });
}

export function drawChart() {
  const { first, last } = page();
  const days = allDays().slice(first, last + 1);
  find('#days').hidden = days.length === 0;

  const peak = Math.max(0, ...days.map(({ thoughts }) => thoughts));
  const pointed = days.find(({ value }) => value === state.pointedDay);
  setText(find('#chart-note'), pointed ? describe(pointed) : `peak ${number(peak)}`);

  // Tab reaches one bar, and the arrow keys reach the rest.
  const tabStop = days.find(({ value }) => value === state.view.filter.day) ?? days.at(-1);
  const labelStep = Math.max(Math.floor((days.length - 1) / 2), 1); // for both ends and the middle
  bars.draw(days, (bar, day, index) => {
    drawBar(bar, day);
    bar.tabIndex = day === tabStop ? 0 : -1;
    bar.style.setProperty('--share', String(day.thoughts / peak));
    bar.classList.toggle('after-gap', index > 0 && daysBetween(days[index - 1].value, day.value) > 1);
    const hasLabel = (days.length - 1 - index) % labelStep === 0;
    showText(find('.label', bar), hasLabel ? dayName(day.value) : '');
  });
  drawPaging(first, last);
}

/** @param {Choice} day */
function describe(day) {
  return `${dayName(day.value)}: ${count(day.thoughts, 'thought')}`;
}

/**
 * @param {HTMLElement} bar
 * @param {Choice} day
 */
function drawBar(bar, day) {
  const isChosen = day.value === state.view.filter.day;
  bar.ariaLabel = describe(day);
  bar.ariaPressed = String(isChosen);
  bar.onclick = () => changeFilter({ day: isChosen ? '' : day.value });
  bar.onkeydown = (event) => moveFocus(event, day);
  bar.onpointerenter = () => pointAt(day.value);
  bar.onfocus = () => pointAt(day.value);
  bar.onblur = () => pointAt('');
}

/**
 * It waits, because a bar also loses the focus when a drawing removes it.
 * @param {string} pointedDay
 */
function pointAt(pointedDay) {
  queueMicrotask(() => update({ pointedDay }));
}

/**
 * @param {KeyboardEvent} event
 * @param {Choice} from
 */
function moveFocus(event, from) {
  const days = allDays();
  const next = indexAfterKey(event, indexOfDay(from.value), days.length);
  if (next === undefined) return;
  event.preventDefault();
  const { first, last } = page();
  if (next < first) endPageAt(next + DAYS_A_PAGE - 1);
  if (next > last) endPageAt(next);
  bars.get(days[next].value)?.element.focus();
}

/**
 * @param {number} first
 * @param {number} last
 */
function drawPaging(first, last) {
  const days = allDays();
  const paging = find('#paging');
  paging.hidden = days.length <= DAYS_A_PAGE;
  if (paging.hidden) return;

  find('#earlier').ariaDisabled = String(first === 0);
  find('#later').ariaDisabled = String(last === days.length - 1);
  const names = [...new Set(days.map(({ value }) => monthOf(value)))].reverse();
  const options = names.map((value) => ({ value, label: monthName(value) }));
  // The first page may reach into later months than the one that was asked for.
  const asked = monthOf(state.chartEnd);
  drawOptions(months, options, names.includes(asked) ? asked : monthOf(days[last].value));
}
