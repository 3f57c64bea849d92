// Ties the filters, the timeline and the overview together, and watches the log.

import { get, signIn } from './api.js';
import { find } from './dom.js';
import { Overview } from './overview.js';
import { Timeline } from './timeline.js';
import { dayName, setToday } from './words.js';

/** @import {Filter, Usage} from './api.js' */

const POLL_MS = 400;
const TYPING_MS = 200;

/** @type {Filter} */
const NO_FILTER = { search: '', project: '', client: '', visibility: '', day: '', session: '' };
const CONTROLS = /** @type {const} */ (['search', 'project', 'client', 'visibility']);

/**
 * The filter lives in the history entry: it survives a reload, Back undoes it,
 * and a search stays out of the address bar and the list of visited pages.
 * @returns {Filter}
 */
const filter = () => ({ ...NO_FILTER, ...history.state });

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (find(`#${name}`));

const timeline = new Timeline(filter(), report);
const overview = new Overview(filter(), choose, report);

/** @param {Partial<Filter>} change */
function choose(change) {
  const typingOn = change.search && filter().search;
  history[typingOn ? 'replaceState' : 'pushState']({ ...filter(), ...change }, '');
  showMenu(false);
  open();
}

async function open() {
  const now = filter();
  for (const name of CONTROLS) {
    if (control(name).value !== now[name]) control(name).value = now[name];
  }
  find('#chips').hidden = !Object.values(now).some(Boolean);
  Object.assign(find('#day-chip'), { hidden: !now.day, textContent: now.day && dayName(now.day) });
  Object.assign(find('#session-chip'), { hidden: !now.session, textContent: 'One session' });
  await timeline.open(now); // first, as it is far quicker
  overview.open(filter());
}

/** @param {Error} [error] None when all is well again. */
function report(error) {
  if (error?.name === 'AbortError') return;
  const alert = find('#alert');
  if (alert.textContent !== (error?.message ?? '')) alert.textContent = error?.message ?? '';
  alert.hidden = !error;
  const status = find('#status');
  if (status.className !== (error ? 'off' : 'live')) {
    Object.assign(status, error ? { className: 'off', textContent: 'Not updating' } : { className: 'live', textContent: 'Live' });
  }
}

/** @param {boolean} shown */
function showMenu(shown) {
  find('#menu').ariaExpanded = String(shown);
}

/** Polls for good, so that it goes on by itself after a sleep or an outage. */
async function watch() {
  /** @type {Usage | undefined} */
  let last;
  for (let failed = false; ; await new Promise((resume) => setTimeout(resume, POLL_MS))) {
    try {
      const usage = await get('usage');
      const changed = failed || usage.bytes !== last?.bytes || usage.modified !== last.modified;
      if (changed) report();
      setToday(usage.today);
      find('#dir').textContent = usage.dir;
      // A log that shrank was pruned, and what was erased should leave the screen.
      if (!last || usage.bytes < last.bytes) await open();
      else {
        if (changed) await timeline.catchUp();
        overview.catchUp(changed);
      }
      [last, failed] = [usage, false];
    } catch (error) {
      report(/** @type {Error} */ (error));
      failed = true;
    }
  }
}

let typing = 0;
control('search').oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => choose({ search: control('search').value }), TYPING_MS);
};
for (const name of CONTROLS.slice(1)) control(name).onchange = () => choose({ [name]: control(name).value, session: '' });
find('#day-chip').onclick = () => choose({ day: '' });
find('#session-chip').onclick = () => choose({ session: '' });
find('#clear').onclick = () => choose(NO_FILTER);
find('#menu').onclick = () => showMenu(find('#menu').ariaExpanded !== 'true');
onpopstate = () => (location.hash ? location.reload() : open()); // a hash is a new link, pasted into this tab
onkeydown = (event) => {
  if (event.key === 'Escape') showMenu(false);
  if (event.key === '/' && event.target !== control('search')) {
    event.preventDefault();
    control('search').select();
  }
};

await signIn().catch(report);
find('#reader').focus();
watch();
