// One thought, as a row of the timeline.

import { openInSession, toggleFold } from './actions.js';
import { drawBody } from './body.js';
import { drawCopyButton } from './copy.js';
import { find, setText, showText } from './dom.js';
import { fetchText } from './load.js';
import { state } from './state.js';
import { clockOf, count, dayName, dayOf, joinDetails, placeInFull, placeName } from './words.js';

/** @import {Fold, Thought} from './api.js' */
/** @import {Row} from './reader.js' */

/**
 * @param {Row} row
 * @param {Thought | undefined} previous
 */
export function drawThought(row, previous) {
  const { element, item: thought } = row;
  const heading = find('.heading', element);
  heading.hidden = previous !== undefined && headingKey(previous) === headingKey(thought);
  drawHeading(heading, thought);

  const kind = thought.aloud ? 'aloud' : 'inner';
  element.className = kind;
  const icon = find('.icon', element);
  icon.ariaLabel = kind;
  setText(icon, thought.aloud ? '💭' : '');

  const time = find('time', element);
  setText(time, clockOf(thought.time));
  time.title = thought.time;

  const agent = find('.agent', element);
  showText(agent, thought.agent);
  if (thought.agent) agent.style.setProperty('--hue', String(hueOf(thought.agent)));

  drawBody(find('.text', element), thought);
  drawFold(row);
  drawOpening(row);
  drawCopyButton(find('.copy', element), thought.key, () => fetchText(thought));
}

/**
 * Thoughts share a heading for as long as this stays the same.
 * @param {Thought} thought
 */
function headingKey({ time, session, project, repo, branch, client }) {
  return JSON.stringify([dayOf(time), session, project, repo, branch, client]);
}

/**
 * @param {HTMLElement} heading
 * @param {Thought} thought
 */
export function drawHeading(heading, thought) {
  setText(find('.day', heading), dayName(thought.time));
  const source = find('.source', heading);
  setText(source, joinDetails(placeName(thought), thought.client, thought.shortId));
  source.title = joinDetails(placeInFull(thought), thought.client, thought.shortId);
}

/** @type {Map<string, number>} */
const hues = new Map();

/**
 * Gives each subagent a colour far from that of the one before, which may run beside it.
 * @param {string} agent
 */
function hueOf(agent) {
  const goldenAngle = 137.5;
  if (!hues.has(agent)) hues.set(agent, (230 + hues.size * goldenAngle) % 360);
  return hues.get(agent);
}

/** @param {Row} row */
function drawFold(row) {
  const { fold } = row.item;
  const text = find('.text', row.element);
  text.classList.toggle('hides-start', fold?.hidesStart ?? false);
  text.classList.toggle('hides-end', fold?.hidesEnd ?? false);

  const button = find('.fold', row.element);
  showText(button, fold ? foldLabel(fold) : '');
  button.onclick = () => toggleFold(row);
}

/** @param {Fold} fold */
function foldLabel({ lines, characters, hidesStart, hidesEnd }) {
  if (!hidesStart && !hidesEnd) return 'Show less';
  return `Show all ${lines >= 10 ? count(lines, 'line') : count(characters, 'character')}`;
}

/**
 * Draws the way from a thought to its session, and marks the thought that was opened so.
 * @param {Row} row
 */
function drawOpening(row) {
  const { filter, opened } = state.view;
  const isHit = filter.search !== '';
  const button = find('.open', row.element);
  button.hidden = filter.session !== '' && !isHit;
  button.onclick = () => openInSession(row);

  const article = find('article', row.element);
  article.ariaCurrent = opened?.key === row.item.key ? 'true' : null;
  article.classList.toggle('hit', isHit);
  article.onclick = (event) => {
    const isOnButton = event.target instanceof HTMLButtonElement;
    const hasSelectedText = !getSelection()?.isCollapsed;
    if (isHit && !isOnButton && !hasSelectedText) openInSession(row);
  };
}
