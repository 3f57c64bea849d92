// The thoughts on screen: a window on the log that slides as the person scrolls.

import { find } from './dom.js';
import { areThoughtsLoaded, isOverviewLoaded, thoughtsQuestion } from './load.js';
import { anchorInView, isAtBottom, pixelsBelow, reader, rows, rowsInView, scrollToAnchor, settle } from './reader.js';
import { state, unreadableFiles, update, updateView } from './state.js';
import { drawHeading, drawThought } from './thought.js';

/** @import {ThoughtWindow} from './api.js' */

/** How the last drawing left the reader. Any other scroll in the same layout is the person's. */
let lastDrawn = { view: '', question: '', layout: '', scrollTop: 0 };

const layout = () => `${reader.clientWidth} ${reader.clientHeight} ${reader.scrollHeight}`;

export function setUpTimeline() {
  reader.onscroll = () => update();
  const resizes = new ResizeObserver(() => update());
  resizes.observe(reader);
  resizes.observe(find('#timeline'));
  find('#jump').onclick = () => {
    updateView({ anchor: null });
    reader.focus();
  };
}

/**
 * Takes a scroll by the person into the model. It comes before every drawing, because
 * the scroll's event may still be on its way, and the drawing would undo the scroll.
 */
export function noteScroll() {
  const showsThisView = lastDrawn.question === thoughtsQuestion();
  const hasScrolled = layout() === lastDrawn.layout && reader.scrollTop !== lastDrawn.scrollTop;
  if (!showsThisView || !hasScrolled) return;
  const [first] = rowsInView();
  state.view.anchor = first && !isAtNewest() ? anchorInView(first) : null;
}

function isAtNewest() {
  return isAtBottom() && !state.thoughts.value?.hasNewer;
}

export function drawTimeline() {
  const shown = state.thoughts.value;
  reader.ariaBusy = String(!areThoughtsLoaded());
  // The rows of the view before stay until those of this one have come.
  if (!shown || !areThoughtsLoaded()) return;

  rows.draw(shown.thoughts, (element, item, index) => drawThought({ element, item }, shown.thoughts[index - 1]));
  find('#older').hidden = !shown.hasOlder;
  find('#newer').hidden = !shown.hasNewer;
  drawEmptyNotes(shown);
  holdPlace(shown);
  drawWhatIsInView();
  if (needsToSlide(shown)) state.thoughts.expire();
}

/** @param {ThoughtWindow} shown */
function drawEmptyNotes(shown) {
  const isEmpty = shown.thoughts.length === 0 && unreadableFiles().length === 0;
  const isFiltered = Object.values(state.view.filter).some(Boolean);
  find('#first-run').hidden = !isEmpty || isFiltered;
  find('#no-match').hidden = !isEmpty || !isFiltered;
}

/** @param {ThoughtWindow} shown */
function holdPlace(shown) {
  const { view } = state;
  view.anchor = anchorWithin(shown);
  scrollToAnchor(view.anchor);
  // The overview brings the session's card, which takes room from the reader.
  if (view.anchor && isOverviewLoaded()) view.anchor = settle(view.anchor);

  if (lastDrawn.view !== view.id) focusOpened();
  // A step that ends at the newest thought follows the log from there.
  const isNewStep = lastDrawn.question !== thoughtsQuestion();
  if (isNewStep && isAtNewest() && !view.opened) view.anchor = null;
  lastDrawn = { view: view.id, question: thoughtsQuestion(), layout: layout(), scrollTop: reader.scrollTop };
}

/**
 * Returns the anchor, moved to the next thought if its own was erased or is filtered out.
 * @param {ThoughtWindow} shown
 */
function anchorWithin(shown) {
  const { anchor } = state.view;
  if (!anchor) return null;
  const same = rows.get(anchor.key)?.item;
  if (same) return { ...anchor, place: same.place };
  const next = shown.thoughts[shown.middle];
  if (!next) return null;
  return { key: next.key, place: next.place, offset: null, top: Math.max(anchor.top, 0) };
}

function focusOpened() {
  const row = rows.get(state.view.opened?.key ?? '');
  const isTyping = document.activeElement === find('#search');
  if (row && !isTyping) find('article', row.element).focus({ preventScroll: true });
}

function drawWhatIsInView() {
  find('#jump').hidden = !state.view.anchor || isAtNewest();

  const inView = rowsInView();
  const context = find('#context');
  const [first] = inView;
  context.hidden = !first || isHeadingInView(first.element);
  if (first) drawHeading(context, first.item);

  // Tab reaches only the buttons in view, and not the hundreds above and below.
  const reachable = new Set(inView.map(({ element }) => element));
  for (const { element } of rows.entries()) {
    for (const button of element.querySelectorAll('button')) {
      button.tabIndex = reachable.has(element) ? 0 : -1;
    }
  }
}

/** @param {HTMLElement} row */
function isHeadingInView(row) {
  const heading = find('.heading', row);
  return !heading.hidden && find('.day', heading).getBoundingClientRect().bottom > reader.getBoundingClientRect().top;
}

/**
 * Reports whether the person is near an end of the window, and one around the anchor would have more.
 * @param {ThoughtWindow} shown
 */
function needsToSlide(shown) {
  const isNearTop = shown.hasOlder && reader.scrollTop < reader.clientHeight;
  const isNearBottom = shown.hasNewer && pixelsBelow() < reader.clientHeight;
  const isAroundAnchor = state.view.anchor?.key === shown.thoughts[shown.middle]?.key;
  return (isNearTop || isNearBottom) && !isAroundAnchor && !state.thoughts.problem;
}
