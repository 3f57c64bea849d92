// Ties the filters, the timeline and the overview together, and watches the log.

import { get, signIn } from './api.js';
import { find } from './dom.js';
import { Overview } from './overview.js';
import { Timeline } from './timeline.js';
import { dayName, setToday } from './words.js';

/** @import {Filter, Usage} from './api.js' */

const POLL_MS = 400;
const TYPING_MS = 250;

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

/** Whether a request has failed since the page was last loaded whole. */
let failed = false;

/** @param {Partial<Filter>} change */
function choose(change) {
  const next = { ...filter(), ...change };
  showMenu(false);
  if (JSON.stringify(next) === JSON.stringify(filter())) return;
  const typingOn = change.search && filter().search;
  history[typingOn ? 'replaceState' : 'pushState'](next, '');
  open();
}

function showControls() {
  for (const name of CONTROLS) control(name).value = filter()[name];
}

/** @param {import('./timeline.js').Position} [position] */
async function open(position) {
  const now = filter();
  Object.assign(find('#day-chip'), { hidden: !now.day, textContent: now.day && dayName(now.day) });
  find('#session-chip').hidden = !now.session;
  find('#clear').hidden = !Object.values(now).some(Boolean);
  await timeline.open(now, position); // first, as it is far quicker
  if (JSON.stringify(now) === JSON.stringify(filter())) overview.open(now);
}

/** @param {Error} [error] None when all is well again. */
function report(error) {
  if (error?.name === 'AbortError') return;
  failed = Boolean(error);
  const alert = find('#alert');
  if (alert.textContent !== (error?.message ?? '')) alert.textContent = error?.message ?? '';
  alert.hidden = !error;
  Object.assign(find('#status'), error ? { className: 'off', textContent: 'Not updating' } : { className: 'live', textContent: 'Live' });
}

/** @param {boolean} shown */
function showMenu(shown) {
  find('#menu').ariaExpanded = String(shown);
}

/** Polls for good, so that it goes on by itself after a sleep or an outage. */
async function watch() {
  /** @type {Usage | undefined} */
  let last;
  for (; ; await new Promise((resume) => setTimeout(resume, POLL_MS))) {
    try {
      const usage = await get('usage');
      setToday(usage.today);
      find('#dir').textContent = usage.dir;
      // After a prune, what was erased must leave the screen; after a failure, anything may be out of date.
      if (failed || usage.replaced !== last?.replaced) {
        failed = false;
        await open(last ? timeline.position() : JSON.parse(sessionStorage.getItem('position') ?? 'null'));
        if (!failed) report();
      } else {
        const added = usage.added !== last.added;
        if (added) await timeline.catchUp();
        overview.catchUp(added);
      }
      last = usage;
    } catch (error) {
      report(/** @type {Error} */ (error));
    }
  }
}

let typing = 0;
control('search').oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => choose({ search: control('search').value }), TYPING_MS);
};
control('search').onkeydown = (event) => {
  if (event.key === 'Enter' && !event.isComposing) find('#reader').focus();
};
for (const name of CONTROLS.slice(1)) control(name).onchange = () => choose({ [name]: control(name).value, session: '' });
for (const [button, change] of Object.entries({ '#day-chip': { day: '' }, '#session-chip': { session: '' }, '#clear': NO_FILTER })) {
  find(button).onclick = () => {
    choose(change);
    showControls();
    find('#reader').focus(); // as the button is gone
  };
}
find('#menu').onclick = () => showMenu(find('#menu').ariaExpanded !== 'true');
onpopstate = () => {
  if (location.hash) return location.reload(); // a new link, pasted into this tab
  showControls();
  open();
};
onpagehide = () => sessionStorage.setItem('position', JSON.stringify(timeline.position() ?? null));
onkeydown = (event) => {
  if (event.key === 'Escape') showMenu(false);
  if (event.key === '/' && event.target !== control('search')) {
    event.preventDefault();
    control('search').select();
  }
};

showControls();
find('#reader').focus();
await signIn().catch(report);
watch();
