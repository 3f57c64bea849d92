// One thought, as a row of the timeline.

import { fill, find } from './dom.js';
import { count, dayName } from './words.js';

/** @import {Thought} from './api.js' */

const FOLD = 4000; // characters shown of a long thought, until it is unfolded

/** @param {Thought} thought */
export function row(thought) {
  const origin = [thought.project, thought.client, thought.shortId].filter(Boolean).join(' · ');
  const element = fill('#thought', {
    '.day': dayName(thought.time),
    '.origin': origin,
    '.mark': thought.aloud ? '💭' : '',
    time: thought.time.slice(11, 16),
  });
  element.className = find('.mark', element).ariaLabel = thought.aloud ? 'aloud' : 'inner';
  Object.assign(element.dataset, { place: thought.place, heading: thought.time.slice(0, 10) + origin });
  Object.assign(find('time', element), { dateTime: thought.time, title: thought.time });

  const whole = thought.parts.join('');
  const text = find('.text', element);
  const unfold = find('.unfold', element);
  Object.assign(unfold, { hidden: whole.length <= FOLD, textContent: `Show all ${count(whole.length, 'character')}` });
  write(text, unfold.hidden ? thought.parts : fold(thought.parts));
  unfold.onclick = () => {
    write(text, thought.parts);
    unfold.hidden = true;
  };

  const copy = find('.copy', element);
  copy.title = `Copy the thought of ${thought.time.slice(11)}`;
  copy.onclick = async () => {
    copy.textContent = await navigator.clipboard.writeText(whole).then(() => 'Copied', () => 'Failed');
    setTimeout(() => (copy.textContent = 'Copy'), 1500);
  };
  return element;
}

/**
 * @param {HTMLElement} text
 * @param {string[]} parts Every second one is highlighted.
 */
function write(text, parts) {
  text.replaceChildren(...parts.map((part, i) => (i % 2 ? Object.assign(document.createElement('mark'), { textContent: part }) : part)));
}

/**
 * Returns the start of a text, or of a search's first match.
 * @param {string[]} parts
 */
function fold([start, ...rest]) {
  let room = FOLD;
  const kept = [];
  for (const part of [rest.length > 0 && start.length > 400 ? `…${start.slice(-300)}` : start, ...rest]) {
    if (part.length > room) return [...kept, `${part.slice(0, room)}…`];
    kept.push(part);
    room -= part.length;
  }
  return kept;
}
