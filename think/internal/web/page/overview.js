// The summary of the log: the chart, the sessions, and the choices for the filters.

import { get } from './api.js';
import { arrowKeys, fill, find, press, setButtons } from './dom.js';
import { count, dayName, daysBetween } from './words.js';

/** @import {Choice, Filter, Session} from './api.js' */

const SESSIONS_A_PAGE = 100;

const side = find('#side');
const chart = find('#chart');
const sessions = find('#sessions');
const moreSessions = find('#more-sessions');

export class Overview {
  /** @type {Filter} */
  #filter;
  #limit = SESSIONS_A_PAGE;
  #loading = new AbortController();
  #stale = false;
  #restUntil = 0;
  #choose;
  #report;

  /**
   * @param {Filter} filter
   * @param {(change: Partial<Filter>) => void} choose
   * @param {(error: Error) => void} report
   */
  constructor(filter, choose, report) {
    this.#filter = filter;
    this.#choose = choose;
    this.#report = report;
    arrowKeys(chart);
    arrowKeys(sessions);
    chart.onscroll = showAxis;
    new ResizeObserver(showAxis).observe(chart);
    moreSessions.onclick = () => {
      this.#limit += SESSIONS_A_PAGE;
      this.#load();
    };
  }

  /** @param {Filter} filter */
  async open(filter) {
    this.#filter = filter;
    press(chart, filter.day);
    press(sessions, filter.session);
    side.ariaBusy = 'true';
    await this.#load();
    chart.querySelector('[aria-pressed=true]')?.scrollIntoView({ inline: 'nearest', block: 'nearest' });
  }

  /**
   * A summary reads the whole log, so after each one it rests ten times as long as that took.
   * @param {boolean} changed Whether the log has, since the last call.
   */
  catchUp(changed) {
    this.#stale ||= changed;
    if (this.#stale && performance.now() > this.#restUntil) this.#load();
  }

  async #load() {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const began = performance.now();
    this.#stale = false;
    this.#restUntil = Infinity;
    try {
      this.#show(await get('overview', { ...this.#filter, sessions: String(this.#limit) }, signal));
    } catch (error) {
      this.#report(/** @type {Error} */ (error));
    }
    if (!signal.aborted) this.#restUntil = performance.now() + 10 * (performance.now() - began);
  }

  /** @param {import('./api.js').Overview} overview */
  #show(overview) {
    const { day, session, project, client } = this.#filter;
    const most = Math.max(...overview.days.map((d) => d.thoughts));
    const newestFirst = overview.days.toReversed(); // the chart is laid out from the right
    setButtons(chart, newestFirst.map((d, i) => this.#bar(d, most, newestFirst[i + 1])), day);
    find('#days').hidden = overview.days.length === 0;
    side.ariaBusy = 'false';
    showAxis();
    find('#chart-note').textContent = `peak ${most.toLocaleString('en')}`;

    const all = this.#button('session', '', fill('#session', { '.name': 'All sessions', '.when': count(overview.thoughts, 'thought') }));
    setButtons(sessions, [all, ...overview.sessions.map((s) => this.#session(s))], session);
    find('#session-count').textContent = overview.sessionCount.toLocaleString('en');
    moreSessions.hidden = overview.sessions.length === overview.sessionCount;

    setChoices('#project', overview.projects, project);
    setChoices('#client', overview.clients, client);

    const skipped = find('#skipped');
    skipped.textContent =
      (overview.damaged ? `Skipped ${count(overview.damaged, 'damaged line')}. ` : '') +
      (overview.newer ? `Upgrade think-mcp to read ${count(overview.newer, 'line')} in a newer format.` : '');
    skipped.hidden = !skipped.textContent;
  }

  /**
   * @param {Choice} day
   * @param {number} most
   * @param {Choice | undefined} previous
   */
  #bar(day, most, previous) {
    const bar = document.createElement('button');
    bar.title = bar.ariaLabel = `${dayName(day.value)}: ${count(day.thoughts, 'thought')}`;
    bar.style.setProperty('--share', String(day.thoughts / most));
    bar.style.setProperty('--idle-days', String(previous ? Math.min(daysBetween(previous.value, day.value) - 1, 14) : 0));
    return this.#button('day', day.value, bar);
  }

  /** @param {Session} session */
  #session(session) {
    const button = fill('#session', {
      '.name': session.project.split(/[\\/]/).at(-1) || session.client || 'Session',
      '.when': `${dayName(session.end)} ${session.end.slice(11, 16)}`,
      '.detail': [session.project && session.client, session.shortId].filter(Boolean).join(' · '),
      '.count': count(session.thoughts, 'thought'),
    });
    button.title = session.project;
    return this.#button('session', session.session, button);
  }

  /**
   * Makes a button set a filter, or lift it when pressed again.
   * @param {'day' | 'session'} name
   * @param {string} value
   * @param {HTMLElement} button
   */
  #button(name, value, button) {
    button.dataset.value = value;
    button.onclick = () => this.#choose({ session: '', [name]: this.#filter[name] === value ? '' : value });
    return button;
  }
}

/** Names the first and the last day that the chart has in view. */
function showAxis() {
  const { left, right } = chart.getBoundingClientRect();
  const days = [...chart.querySelectorAll('button')]
    .filter((bar) => bar.getBoundingClientRect().right > left && bar.getBoundingClientRect().left < right)
    .map((bar) => dayName(bar.dataset.value ?? ''));
  find('#axis :first-child').textContent = days.length > 1 ? days[days.length - 1] : '';
  find('#axis :last-child').textContent = days[0] ?? '';
}

/**
 * @param {string} selector
 * @param {Choice[]} choices
 * @param {string} chosen
 */
function setChoices(selector, choices, chosen) {
  const select = /** @type {HTMLSelectElement} */ (find(selector));
  const options = choices.map((choice) => new Option(choice.label, choice.value));
  if (chosen && !choices.some((choice) => choice.value === chosen)) options.push(new Option(chosen, chosen));
  const [all, ...old] = select.options;
  // Replacing the options would close the menu on a person who is choosing.
  if (old.length !== options.length || old.some((option, i) => option.value !== options[i].value)) select.replaceChildren(all, ...options);
  if (select.value !== chosen) select.value = chosen;
}
