// Dates, counts and places as people say them. Times come as "2027-01-02 09:14:03", already local.

import { state } from './state.js';

/** @import {Source} from './api.js' */

const DAY_MS = 24 * 60 * 60 * 1000;

// A date without a time is parsed as UTC, so it must be written as UTC too.
const thisYear = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
const anyYear = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', year: 'numeric', timeZone: 'UTC' });
const monthAndYear = new Intl.DateTimeFormat('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });
const numbers = new Intl.NumberFormat('en');

/** @param {string} time */
export const monthOf = (time) => time.slice(0, 7);
/** @param {string} time */
export const dayOf = (time) => time.slice(0, 10);
/** @param {string} time */
export const clockOf = (time) => time.slice(11, 16);

/**
 * @param {string} from
 * @param {string} to
 */
export function daysBetween(from, to) {
  return (Date.parse(dayOf(to)) - Date.parse(dayOf(from))) / DAY_MS;
}

/** @param {string} time */
export function dayName(time) {
  const daysAgo = daysBetween(time, state.status?.today ?? '');
  if (daysAgo === 0) return 'Today';
  if (daysAgo === 1) return 'Yesterday';
  return formatDate(Math.abs(daysAgo) < 180 ? thisYear : anyYear, dayOf(time));
}

/** @param {string} month As in "2027-01". */
export function monthName(month) {
  return formatDate(monthAndYear, month);
}

/**
 * @param {Intl.DateTimeFormat} format
 * @param {string} date A damaged log can hold one that JavaScript does not know.
 */
function formatDate(format, date) {
  const parsed = Date.parse(date);
  return Number.isNaN(parsed) ? date : format.format(parsed);
}

/** @param {number} n */
export const number = (n) => numbers.format(n);

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
}

/**
 * @param {Source} source
 * @returns {string} As in "acme/app (main)".
 */
export function placeName({ repo, repoName, subfolder, branch }) {
  const names = state.overview.value?.names ?? {};
  const name = Object.hasOwn(names, repo) ? names[repo] : repoName;
  return withBranch(name + subfolder, branch);
}

/** @param {Source} source */
export const placeInFull = ({ project, repo, branch }) => withBranch(project || repo, branch);

/**
 * @param {string} folder
 * @param {string} branch
 */
const withBranch = (folder, branch) => (branch ? `${folder} (${branch})`.trimStart() : folder);

/**
 * Joins the details that are known.
 * @param {string[]} details
 */
export function joinDetails(...details) {
  return details.filter(Boolean).join(' · ');
}
