// The page's controls: one run, or two side by side, stepped or trained by asking the server for a little more.

import {liveCharts} from "./charts.js";
import {$, $$, ask, counted, element, pressable, refill, rendered, whole} from "./common.js";
import {changeForm, newDraft} from "./form.js";
import {playView} from "./play.js";

const ROLES = {problems: "problem_generator", trace: "performance_element", feedback: "critic", lesson: "learning_element"};
const KEYS = {s: "#step", pagedown: "#step", c: "#cycle", r: "#run"};
const ROLE_PAUSE = 1500; // milliseconds on each role, at the slowest pace
const FRAME_PAUSE = 50;
const LEARNED_PAUSE = 1000; // at least this long between drawings of Learned during a run
const CHART_HEIGHT = {alone: 134, beside: 112};
const WIDEST_NAME = 212; // in a box of the diagram
const LARGEST_LEAD = 0.05; // of one run's progress over the other's

// `era` counts the fresh starts, and `drawings` the views asked for, so that a late answer can be dropped.
// `replaced` holds the runs from before the last change, in case the changed run fails.
const page = {runs: [], replaced: [], shown: 0, view: "overview", which: {}, draft: newDraft(), running: false, era: 0, drawings: 0};
const current = () => page.runs[page.shown];
const live = () => page.runs.filter((run) => !run.state.finished);
const failures = () => page.runs.filter((run) => run.state.failure);
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let queue = Promise.resolve(), waiting = 0;

/** Do some work. If it fails, the page shows why and carries on. */
async function attempt(work) {
  const {era} = page;
  if (!waiting && !failures().length) $("#alert").textContent = "";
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
  return (queue = attempt(() => before.then(() => era === page.era && work())));
}

// Opening runs

/** Put these runs on the page. */
function setRuns(runs, replaced = []) {
  closeRuns([...page.runs, ...page.replaced].filter((run) => !runs.includes(run) && !replaced.includes(run)));
  Object.assign(page, {runs, replaced, shown: Math.max(runs.length - 1, 0), which: {}, running: false, era: page.era + 1});
  page.lists = runs.map((run) => run.changes); // for Reset
  $("#alert").textContent = "";
}

function closeRuns(runs) {
  for (const run of runs) ask("close", {run: run.id}).catch(() => {});
}

/** A new run for each list of changes, or null if the page has moved on in the meantime. */
async function openRuns(lists) {
  const scenario = $("#scenario").value, {era} = page, runs = [];
  for (const changes of lists) runs.push({changes, ...(await ask("open", {scenario, changes}))});
  if (era === page.era) return runs;
  closeRuns(runs);
  return null;
}

const showFirstView = () => show(page.runs.length > 1 ? "compare" : "overview");

/** Start the chosen scenario afresh: one run for each list of changes. */
function start(lists) {
  setRuns([]);
  history.replaceState(null, "", `#${encodeURIComponent($("#scenario").value)}`);
  Object.assign(page, {lists, view: "overview"});
  draw();
  refill($("#view"), element("p", {class: "lead"}, "Getting ready. The first run after installing also compiles its kernels."));
  const {era} = page;
  return (queue = attempt(async () => {
    const runs = await openRuns(lists).catch(async (error) => {
      if (era === page.era) await show("change").catch(() => {}); // where it may be mended
      throw error;
    });
    if (!runs) return;
    Object.assign(page, {runs, shown: runs.length - 1});
    await showFirstView();
  }));
}

/** Run a changed scenario. The runs on the page stay there unless it opens. */
function startChanged(changes, beside) {
  page.running = false;
  return inTurn(async () => {
    const opened = await openRuns([changes]);
    if (!opened) return;
    setRuns([...page.runs.slice(0, beside ? 1 : 0), ...opened], failures().length ? page.replaced : page.runs);
    await showFirstView();
    if (beside) toggleRun();
  });
}

/** Take back a change whose run has failed. */
function goBack() {
  setRuns(page.replaced);
  page.draft.earlier.push(page.draft.changes);
  page.draft.changes = current().changes;
  attempt(showFirstView);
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
  let trained = false, due = 0, last = performance.now(), learnedDue = 0;
  while (wanted() && live().length) {
    const pace = $("#pace").value, now = performance.now();
    const behind = Math.min(...live().map((run) => run.state.progress));
    if ((trained = pace !== "roles")) {
      due = Number(pace) ? (due || behind) + Math.min(now - last, 1000) / (1000 * pace) : 1;
      await advance("train", {until: page.runs.length > 1 ? Math.min(due, behind + LARGEST_LEAD) : due});
      if (era !== page.era) return;
      draw();
      if (page.view === "compare") await show("compare");
      if (page.view === "learned" && now > learnedDue) {
        const started = performance.now();
        await show("learned");
        learnedDue = performance.now() + Math.max(LEARNED_PAUSE, 3 * (performance.now() - started));
      }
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
  if ($("#live").moment !== moment) refill($("#live"), run && liveCharts(run, [run.state], CHART_HEIGHT.alone));
  $("#live").moment = moment;
  const active = page.running && $("#pace").value !== "roles" ? Object.keys(ROLES) : [lit()];
  for (const [message, role] of Object.entries(ROLES)) {
    for (const node of $$(`#diagram :is(.part-${role}, .message-${message})`)) {
      node.classList.toggle("lit", active.includes(message));
    }
  }
  const failed = failures();
  $("#go-back").hidden = !failed.length || !page.replaced.length;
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
  $("#status").textContent = state ? `${stage(state)} · ${counted(state.episodes, "episode")}` : "";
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
  const subject = [current()?.id, view].join(), isNew = $("#view").subject !== subject;
  $("#view").classList.toggle("outdated", isNew);
  let content = []; // if the view fails, the last one must not stand in for it
  try {
    content = await (view in ROLES ? messageView : VIEWS[view])(current(), view);
  } finally {
    if (drawing === page.drawings && era === page.era) {
      refill($("#view"), content);
      Object.assign($("#view"), {subject, className: ""}, isNew && {scrollTop: 0});
    }
  }
}

const VIEWS = {
  overview: (run) => [
    element("h2", {}, run.name),
    element("p", {class: "lead"}, run.description),
    element("p", {class: "note"}, "Step lets one part work. Click a part or an arrow to see its message."),
    rendered(run.overview),
  ],
  learned: async (run) => {
    const {html, episodes} = await ask("learned", {run: run.id});
    return [element("h2", {}, `What it had learned after ${counted(episodes, "episode")}`), rendered(html, {class: "exhibits"})];
  },
  play: (run) => playView(run, attempt),
  change: () => changeForm($("#scenario").value, page.draft, startChanged, attempt),
  compare: () => element("div", {class: "compare"}, page.runs.map((run, index) => {
    const own = run.changes.filter((change) => !page.runs[1 - index].changes.includes(change));
    const title = label(run) + (own.join(", ").replaceAll("agent.", "").replaceAll("=", " = ") || "as it was");
    const charts = liveCharts(run, page.runs.map((peer) => peer.state), CHART_HEIGHT.beside);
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
  page.draft = newDraft();
  return start([[]]);
}

$("#step").onclick = () => press(false);
$("#cycle").onclick = () => press(true);
$("#run").onclick = toggleRun;
$("#reset").onclick = () => start(page.lists);
$("#go-back").onclick = goBack;
$("#scenario").onchange = choose;
$("nav").onclick = ({target}) => target.dataset.view && attempt(() => show(target.dataset.view));
$("#compare").onclick = () => attempt(() => show("compare"));
for (const button of $$("[data-run]")) {
  button.onclick = () => {
    page.shown = Number(button.dataset.run);
    attempt(() => show(page.view));
  };
}
addEventListener("pagehide", ({persisted}) => persisted || closeRuns([...page.runs, ...page.replaced]));
addEventListener("keydown", (event) => {
  const button = KEYS[event.key.toLowerCase()];
  // A menu or a number box keeps the focus after it is used, so only a text box keeps letters for itself.
  const typing = event.key.length === 1 && event.target.matches("input:not([type]), textarea");
  if (!button || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  $(button).click();
});

attempt(async () => {
  const {own, shipped, first} = await ask("scenarios"), names = [...own, ...shipped];
  const group = (label, some) => some.length > 0 && element("optgroup", {label}, some.map((name) => element("option", {value: name}, name)));
  refill($("#scenario"), group("In this folder", own), group("Shipped", shipped));
  const wanted = decodeURIComponent(location.hash.slice(1));
  $("#scenario").value = [wanted, ...first, ...names].find((name) => names.includes(name));
  await choose();
});
