// Starts the page. After each change of the model, it draws everything and loads what is missing.

import { signIn } from './api.js';
import { drawChart, setUpChart } from './chart.js';
import { drawFilters, setUpFilters } from './filters.js';
import { drawHealth } from './health.js';
import { load, watchLog } from './load.js';
import { reader } from './reader.js';
import { drawSessions, setUpSessions } from './sessions.js';
import { onUpdate, restore, state } from './state.js';
import { drawTimeline, noteScroll, setUpTimeline } from './timeline.js';

/** If it fails, the page says so, and the next poll tries again. */
function draw() {
  state.drawingProblem = '';
  try {
    noteScroll();
    drawHealth();
    drawFilters();
    drawChart();
    drawSessions();
    drawTimeline(); // last, since the others decide how much room it has
  } catch (error) {
    state.drawingProblem = `This page could not be drawn, so it may be out of date. ${error}`;
    drawHealth();
  }
}

// If this fails, so does the first request for data, which then tells the person why.
await signIn().catch(() => {});

onUpdate(() => {
  draw();
  load();
});
addEventListener('popstate', () => {
  const isNewLink = location.hash !== ''; // pasted into this tab
  if (isNewLink) {
    location.reload();
  } else {
    restore();
  }
});

restore();
setUpFilters();
setUpChart();
setUpSessions();
setUpTimeline();
reader.focus();
watchLog();
