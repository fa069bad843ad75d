// The page's controls: one run, or two side by side, stepped or trained by asking the server for a little more.

import {dashboard} from "./charts.js";
import {$, $$, ask, element, pressable, refill, rendered, whole} from "./common.js";
import {changeForm} from "./form.js";
import {playView} from "./play.js";

const ROLES = {problems: "problem_generator", trace: "performance_element", feedback: "critic", lesson: "learning_element"};
const KEYS = {s: "#step", pagedown: "#step", c: "#cycle", r: "#run"};
const FIRST_SCENARIO = "checkers-lms"; // if it is installed
const ROLE_PAUSE = 1500; // milliseconds on each role, at the slowest pace
const FRAME_PAUSE = 50;
const CHART_HEIGHT = {alone: 134, beside: 112};
const WIDEST_NAME = 212; // in a box of the diagram
const LARGEST_LEAD = 0.05; // of one run's progress over the other's

// `era` counts the fresh starts, and `drawings` the views asked for, so that a late answer can be dropped.
const page = {runs: [], shown: 0, view: "overview", which: {}, changes: [], running: false, era: 0, drawings: 0};
const current = () => page.runs[page.shown];
const live = () => page.runs.filter((run) => !run.state.finished);
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let queue = Promise.resolve(), waiting = 0;

/** Do some work. If it fails, the page shows why and carries on. */
async function attempt(work) {
  const {era} = page;
  document.body.setAttribute("aria-busy", ++waiting > 0);
  try {
    return await work();
  } catch (error) {
    if (era !== page.era) return; // it was about a run that has been closed
    page.running = false;
    drawControls();
    $("#alert").textContent = error.message;
  } finally {
    document.body.setAttribute("aria-busy", --waiting > 0);
  }
}

/** Steps wait their turn, so that quick presses are neither lost nor reordered. */
function inTurn(work) {
  const {era} = page, before = queue;
  if (live().length) $("#alert").textContent = "";
  return (queue = attempt(() => before.then(() => era === page.era && work())));
}

// Opening runs

/** Open the chosen scenario afresh: one run for each list of changes. */
function start(lists, view = "overview") {
  const scenario = $("#scenario").value, era = ++page.era;
  closeRuns();
  Object.assign(page, {runs: [], lists, shown: lists.length - 1, view, which: {}, running: false});
  history.replaceState(null, "", `#${encodeURIComponent(scenario)}`);
  $("#alert").textContent = "";
  draw();
  refill($("#view"), element("p", {class: "lead"}, "Getting ready. The first run after installing also compiles its kernels."));
  return (queue = attempt(async () => {
    try {
      const runs = [];
      for (const changes of lists) runs.push({changes, ...(await ask("open", {scenario, changes}))});
      if (era === page.era) page.runs = runs;
      else closeRuns(runs);
    } catch (error) {
      if (era !== page.era) return;
      await show("change").catch(() => refill($("#view"))); // where it may be mended
      throw error;
    }
    if (era === page.era) await show(view);
  }));
}

function closeRuns(runs = page.runs) {
  for (const run of runs) ask("close", {run: run.id}).catch(() => {});
}

async function startChanged(changes, beside) {
  await start(beside ? [page.lists[0], changes] : [changes], beside ? "compare" : "overview");
  if (beside && page.runs.length) toggleRun();
}

// Stepping and running

function advance(name, fields) {
  return Promise.all(live().map(async (run) => { run.state = await ask(name, {run: run.id, ...fields}); }));
}

async function step(whole_cycle) {
  if (!live().length) return;
  const {era} = page;
  await advance("step", {whole_cycle});
  if (era !== page.era) return;
  const latest = current().state.messages.at(-1);
  if (whole_cycle || latest === "problems") page.which = {};
  const stays = page.view === "compare" || (whole_cycle && page.view !== "overview") || !latest;
  await show(stays ? page.view : latest);
}

function press(whole_cycle) {
  page.running = false;
  inTurn(() => step(whole_cycle));
}

function toggleRun() {
  const turn = (page.running = !page.running && {}); // tells this spell of running from any later one
  drawControls();
  if (turn) inTurn(() => keepRunning(() => page.running === turn));
}

async function keepRunning(wanted) {
  const {era} = page;
  let trained = false, due = 0, last = performance.now();
  while (wanted() && live().length) {
    const pace = $("#pace").value, now = performance.now();
    const behind = Math.min(...live().map((run) => run.state.progress));
    if ((trained = pace !== "roles")) {
      due = Number(pace) ? (due || behind) + Math.min(now - last, 1000) / (1000 * pace) : 1;
      await advance("train", {until: page.runs.length > 1 ? Math.min(due, behind + LARGEST_LEAD) : due});
      if (era !== page.era) return;
      draw();
      if (page.view === "compare") await show("compare");
      if (Number(pace)) await wait(FRAME_PAUSE);
      else due = 0;
    } else {
      await step(false);
      for (let waited = 0; waited < ROLE_PAUSE && wanted(); waited += FRAME_PAUSE) await wait(FRAME_PAUSE);
    }
    last = now;
  }
  if (era !== page.era) return;
  if (wanted()) page.running = false;
  if (trained) await advance("step", {whole_cycle: true}); // so that a pause has a cycle to look at
  page.which = {};
  if (era === page.era) await (page.view === "change" ? draw() : show(page.view));
}

// Drawing

function draw() {
  const run = current();
  drawControls();
  if ($("#diagram").run !== run) drawDiagram(run);
  const moment = run && [run.id, run.state.cycles, run.state.finished].join();
  if ($("#live").moment !== moment) refill($("#live"), run && dashboard(run.state, [run.state], CHART_HEIGHT.alone));
  $("#live").moment = moment;
  const active = page.running && $("#pace").value !== "roles" ? Object.keys(ROLES) : [lit()];
  for (const [message, role] of Object.entries(ROLES)) {
    for (const node of $$(`#diagram :is(.part-${role}, .message-${message})`)) {
      node.classList.toggle("lit", active.includes(message));
    }
  }
  const failed = page.runs.filter((one) => one.state.failure);
  if (failed.length) $("#alert").textContent = failed.map((one) => label(one) + one.state.failure).join("\n");
}

const lit = () => (page.view in ROLES ? page.view : current()?.state.messages.at(-1));
const label = (run) => (page.runs.length > 1 ? `${"AB"[page.runs.indexOf(run)]}: ` : "");

function drawControls() {
  const run = current(), state = run?.state;
  for (const id of ["#step", "#cycle", "#run"]) $(id).setAttribute("aria-disabled", !live().length);
  document.body.classList.toggle("running", Boolean(page.running));
  document.body.classList.toggle("slowly", $("#pace").value === "roles");
  if (($("#run").textContent === "Pause") !== Boolean(page.running)) {
    refill($("#run"), page.running ? "Pause" : [element("u", {}, "R"), "un"]);
  }
  $("#status").textContent = state ? `${stage(state)} · ${whole(state.episodes)} episodes` : "";
  $("#progress").value = state?.progress ?? 0;
  for (const tab of $$("nav button")) {
    const {view} = tab.dataset;
    tab.setAttribute("aria-current", view === page.view);
    tab.disabled = view in ROLES ? !state?.messages.includes(view) : !run && view !== "change";
    tab.hidden = view === "play" && !run?.playable;
  }
  $("#which-run").hidden = page.runs.length < 2;
  $("#compare").setAttribute("aria-pressed", page.view === "compare");
  for (const button of $$("[data-run]")) button.setAttribute("aria-pressed", Number(button.dataset.run) === page.shown);
}

function stage({failure, finished, cycle, cycles}) {
  if (finished) return failure ? "Failed" : "Finished";
  return cycle || cycles ? `Cycle ${whole(Math.max(cycle, cycles))}` : "Ready";
}

function drawDiagram(run) {
  Object.assign($("#diagram"), {run, innerHTML: run?.diagram ?? ""});
  $("#diagram svg")?.setAttribute("role", "group");
  for (const text of $$("#diagram .part > rect[width='230'] ~ text")) {
    if (text.getComputedTextLength() <= WIDEST_NAME) continue;
    text.setAttribute("textLength", WIDEST_NAME);
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  const opens = (selector, name, view) => {
    const node = $(`#diagram ${selector}`);
    if (node) pressable(node, name, () => attempt(() => show(view)));
  };
  for (const [message, role] of Object.entries(ROLES)) {
    opens(`.part-${role}`, `Inspect the ${role.replace("_", " ")}`, message);
    opens(`.message-${message}`, `Inspect the ${message}`, message);
  }
  opens(".part-hypothesis", "Show what has been learned", "learned");
  opens(".part-task", "Describe the task", "overview");
}

async function show(view) {
  const drawing = ++page.drawings, {era} = page;
  page.view = view;
  draw();
  const content = await (view in ROLES ? messageView : VIEWS[view])(current(), view);
  if (drawing !== page.drawings || era !== page.era) return;
  refill($("#view"), content);
}

const VIEWS = {
  overview: (run) => [
    rendered(run.overview),
    element("p", {class: "note"}, "Step lets one part work. Click a part or an arrow to see its message."),
  ],
  learned: async (run) => rendered((await ask("learned", {run: run.id})).html, {class: "exhibits"}),
  play: (run) => playView(run, attempt),
  change: () => changeForm($("#scenario").value, page.changes, startChanged, attempt),
  compare: () => element("div", {class: "compare"}, page.runs.map((run, index) => {
    const own = run.changes.filter((change) => !page.runs[1 - index].changes.includes(change));
    const title = label(run) + (own.join(", ").replaceAll("agent.", "").replaceAll("=", " = ") || "as it was");
    const charts = dashboard(run.state, page.runs.map((peer) => peer.state), CHART_HEIGHT.beside);
    return element("section", {}, element("h2", {title}, title), charts);
  })),
};

async function messageView(run, message) {
  if (!run.state.messages.includes(message)) {
    return element("p", {class: "lead"}, `This cycle has no ${message} yet. Press Step.`);
  }
  const unit = message === "problems" || message === "trace" ? "episode" : "example";
  const fetchSection = (which) => ask("inspect", {run: run.id, message, which});
  const section = await fetchSection(page.which[unit]).catch(() => fetchSection(null));
  const onchange = ({target}) => {
    page.which[unit] = Math.min(Math.max(Math.round(target.valueAsNumber) || 1, 1), section.count);
    attempt(() => show(message));
  };
  const chooser = element("input", {id: "which", type: "number", min: 1, max: section.count, value: section.which, onchange});
  $("#spoken").textContent = `${section.title}. ${section.summary}`;
  return [
    element(
      "div",
      {class: "heading"},
      element("h2", {}, section.title),
      element("label", {class: "note"}, `cycle ${whole(section.cycle)}`,
        section.count > 1 && [`, ${unit} `, chooser, ` of ${whole(section.count)}`]),
    ),
    element("p", {class: "summary"}, section.summary),
    rendered(section.html),
    element("details", {}, element("summary", {}, "The message itself"), rendered(section.contents)),
  ];
}

// Wiring

function choose() {
  page.changes = [];
  return start([[]]);
}

$("#step").onclick = () => press(false);
$("#cycle").onclick = () => press(true);
$("#run").onclick = toggleRun;
$("#reset").onclick = () => start(page.lists, page.lists.length > 1 ? "compare" : "overview");
$("#scenario").onchange = choose;
$("nav").onclick = ({target}) => target.dataset.view && attempt(() => show(target.dataset.view));
$("#compare").onclick = () => attempt(() => show("compare"));
for (const button of $$("[data-run]")) {
  button.onclick = () => {
    page.shown = Number(button.dataset.run);
    attempt(() => show(page.view));
  };
}
addEventListener("pagehide", ({persisted}) => persisted || closeRuns());
addEventListener("keydown", (event) => {
  const button = KEYS[event.key.toLowerCase()];
  const typing = event.target.matches("input:not([type=range]), textarea, select");
  if (!button || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  $(button).click();
});

attempt(async () => {
  const {own, shipped} = await ask("scenarios"), names = [...own, ...shipped];
  const group = (label, some) => some.length > 0 && element("optgroup", {label}, some.map((name) => element("option", {value: name}, name)));
  refill($("#scenario"), group("In this folder", own), group("Shipped", shipped));
  const wanted = decodeURIComponent(location.hash.slice(1));
  $("#scenario").value = [wanted, FIRST_SCENARIO, names[0]].find((name) => names.includes(name));
  await choose();
});
