// Keeps the model's answers in step with the view and with the log.

import { get } from './api.js';
import { problem, state, unreadableFiles, update } from './state.js';

/** @import {Thought, ThoughtWindow} from './api.js' */
/** @import {Anchor} from './state.js' */

const POLL_MS = 400;
const PATIENCE_MS = 3000;

/** Polls for as long as the page is open, so that it goes on by itself after a sleep or an outage. */
export async function watchLog() {
  while (true) {
    await checkStatus().catch(reportError);
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

async function checkStatus() {
  let status;
  try {
    status = await get('status', {}, AbortSignal.timeout(PATIENCE_MS));
  } catch (error) {
    update({ statusProblem: /** @type {Error} */ (error).message });
    return;
  }
  const shouldRetry = problem() !== '' || unreadableFiles().length > 0;
  const hasChanged = JSON.stringify(status) !== JSON.stringify(state.status);
  const dueEpoch = state.epoch;
  if (shouldRetry || hasChanged) {
    update({ status, statusProblem: '', dueEpoch, epoch: state.epoch + 1 });
  } else if (dueEpoch !== state.dueEpoch) {
    update({ dueEpoch });
  }
}

function thoughtsParameters() {
  const { filter, opened, unfolded } = state.view;
  return { ...filter, highlight: opened?.search ?? '', unfolded };
}

function overviewParameters() {
  return { ...state.view.filter, sessions: String(state.sessionLimit) };
}

/** Two views with the same filter differ in their anchors, so the id is part of the question. */
export const thoughtsQuestion = () => JSON.stringify([state.view.id, thoughtsParameters()]);
const overviewQuestion = () => JSON.stringify(overviewParameters());

export const areThoughtsLoaded = () => state.thoughts.question === thoughtsQuestion();
export const isOverviewLoaded = () => state.overview.question === overviewQuestion();

/** Asks for whatever the model lacks. */
export function load() {
  if (!state.status) return;
  state.thoughts.ask(thoughtsQuestion(), state.epoch, fetchWindow);
  // The thoughts come first, since they are quicker and both would read the same files.
  if (areThoughtsLoaded() || state.thoughts.problem) {
    state.overview.ask(overviewQuestion(), state.epoch, (signal) => get('overview', overviewParameters(), signal));
  } else {
    state.overview.abandon();
  }
}

/**
 * Fetches the thoughts around the anchor, and again if the person has scrolled past them meanwhile.
 * @param {AbortSignal} signal
 * @returns {Promise<ThoughtWindow>}
 */
async function fetchWindow(signal) {
  const { anchor } = state.view;
  const limit = Math.max(50, Math.ceil(innerHeight / 16)); // even short thoughts then fill two screens
  const parameters = { ...thoughtsParameters(), place: anchor?.place ?? '', limit: String(limit) };
  const fetched = await get('thoughts', parameters, signal);

  const anchorNow = state.view.anchor;
  const hasLeft = anchorNow?.key !== anchor?.key && !holds(fetched, anchorNow);
  return hasLeft ? fetchWindow(signal) : fetched;
}

/**
 * @param {ThoughtWindow} fetched
 * @param {Anchor | null} anchor
 */
function holds(fetched, anchor) {
  if (!anchor) return !fetched.hasNewer;
  return fetched.thoughts.some((thought) => thought.key === anchor.key);
}

/**
 * Fetches all of a thought as it was typed, since the page may hold only a part of it.
 * @param {Thought} thought
 */
export async function fetchText({ key, place }) {
  const { thoughts } = await get('thoughts', { place, limit: '1', unfolded: key });
  const whole = thoughts.find((thought) => thought.key === key);
  if (!whole) throw new Error('The thought has been erased.');
  return whole.body.flatMap((block) => block.runs.map((run) => run.text)).join('');
}
