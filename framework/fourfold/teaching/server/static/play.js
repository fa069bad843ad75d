// A contest against the agent. The page holds only the moves; the server's task knows what they mean.

import {ask, counted, element, menu, pressable, refill, rendered} from "./common.js";

const RECENT_MOVES = 12;
const MOST_COLUMNS = 9; // of features. If there are more, or few are shared, each move lists its own

/** A run has one contest, which goes on while other views are shown. */
export async function playView(run, attempt) {
  run.contest ??= newContest(run, attempt);
  await run.contest.refresh();
  return run.contest.root;
}

function newContest(run, attempt) {
  const root = element("div", {class: "play"});
  // `played` holds each move with whose turn it was. `side` is the person's, and `stage` says which agent.
  let state = {played: [], side: 0, stage: null, advice: null}, position;
  let clicked = [], thinking = false, latest = 0;

  const look = ({stage, played}, advise = false) => ask("play", {run: run.id, stage, moves: played.map((one) => one.move), advise});
  const agentsTurn = () => !position.result && position.turn !== state.side; // it moves for chance too
  const myTurn = () => !thinking && !position.result && !agentsTurn();
  const after = (move) => [...state.played, {move, turn: position.turn}];

  /** Make a change, and let the agent move until it is the person's turn. A later change cancels this one. */
  function update(change, hint = false) {
    const mine = ++latest;
    // Nothing is kept until the server has accepted it, so a failed request spoils nothing.
    const accept = async (changed, advise) => {
      const next = {...state, ...changed}, seen = await look(next, advise);
      if (mine !== latest) return false;
      [state, position, clicked] = [next, seen, []];
      if (advise) state.advice = {...seen.advice, episodes: seen.episodes, isHint: true};
      draw();
      return true;
    };
    thinking = true;
    return attempt(async () => {
      try {
        let wanted = await accept(change, hint);
        while (wanted && agentsTurn()) {
          const {advice, episodes} = await look(state, true);
          const reasons = advice.candidates.length ? {...advice, episodes} : state.advice; // chance has none
          wanted = mine === latest && (await accept({played: after(advice.move), advice: reasons}));
        }
      } finally {
        if (mine === latest) thinking = false;
        if (position) draw();
      }
    });
  }

  const play = (move) => myTurn() && update({played: after(move), advice: null});
  const backTo = (length) => ({played: state.played.slice(0, length), advice: null});
  const following = (squares) => position.legal.filter((one) => squares.every((at, i) => one.squares[i] === at));

  /** A move is made by clicking each of its squares or, if that leaves no doubt, its first and its last. */
  function click(square) {
    if (!myTurn()) return;
    const ending = following(clicked).filter((one) => one.squares.at(-1) === square);
    const onward = following([...clicked, square]);
    const complete = onward.find((one) => one.squares.length === clicked.length + 1);
    const made = complete ?? (clicked.length && !onward.length && ending.length === 1 && ending[0]);
    if (made) return play(made.move);
    clicked = onward.length ? [...clicked, square] : following([square]).length ? [square] : [];
    draw();
  }

  function picture() {
    const {svg, text} = position.picture;
    if (!svg) return element("pre", {class: "position"}, text);
    const drawing = rendered(svg, {class: "position", role: "group", "aria-label": text});
    const next = (squares) => new Set(myTurn() ? following(squares).map((one) => one.squares[squares.length]) : []);
    const open = next(clicked), starts = next([]);
    for (const node of drawing.querySelectorAll("[data-square]")) {
      const {square} = node.dataset;
      node.id = `square-${square}`;
      node.classList.toggle("open", open.has(square));
      node.classList.toggle("chosen", clicked.includes(square));
      if (open.has(square) || starts.has(square)) pressable(node, `Square ${square}`, () => click(square));
      else node.addEventListener("click", () => click(square));
    }
    return drawing;
  }

  function prompt() {
    if (position.result) return position.result;
    return thinking ? "The agent is thinking…" : agentsTurn() ? "The agent could not move." : "Your move:";
  }

  function draw() {
    const {played, side, stage, advice} = state, last = played.at(-1);
    const stages = [["", "as it is now"], ...run.state.stages.map((name, index) => [String(index), name])];
    const setStage = ({target}) => update({stage: target.value ? Number(target.value) : null, advice: null});
    const setSide = ({target}) => update({side: Number(target.value), ...backTo(0)});
    const button = (id, text, onclick, disabled) => element("button", {id, disabled, onclick}, text);
    const myLast = played.findLastIndex((one) => one.turn === side);
    refill(
      root,
      element(
        "div",
        {class: "controls"},
        element("label", {}, "You are ", menu({id: "side", onchange: setSide}, position.players.map((name, i) => [i, name]), side)),
        element("label", {}, "against the agent ", menu({id: "stage", onchange: setStage}, stages, String(stage ?? ""))),
      ),
      picture(),
      element(
        "div",
        {class: "moves"},
        element("h2", {role: "status"}, prompt()),
        myTurn() && position.notice && element("p", {id: "notice"}, position.notice),
        element(
          "div",
          {class: "controls legal"},
          myTurn() && position.legal.map(({move}, i) => button(`move-${i}`, move, () => play(move))),
          !thinking && agentsTurn() && button("ask-again", "Ask it again", () => update({})),
        ),
        element(
          "div",
          {class: "controls"},
          button("hint", "Hint", () => myTurn() && update({}, true), Boolean(position.result)),
          button("take-back", "Take back", () => update(backTo(myLast)), myLast < 0),
          button("restart", "Start again", () => update(backTo(0))),
        ),
        last && element("p", {id: "last-move"}, `Last move, by ${position.players[last.turn] ?? "chance"}: `, element("b", {}, last.move)),
        element("p", {class: "note", id: "record"}, played.slice(-RECENT_MOVES).map((one) => one.move).join("  ")),
      ),
      advice && (!advice.isHint || advice.episodes === position.episodes) && candidates(advice), // no outdated hint
    );
  }

  /** Bring the view up to date. An agent that is thinking goes on, and draws it when it is done. */
  const refresh = () => (thinking ? position && draw() : update({}));
  return {root, refresh};
}

/** Each move's value, and then what each feature adds to it. */
function candidates({move, isHint, episodes, note, meanings, candidates: all}) {
  const features = [...new Set(all.flatMap((one) => Object.keys(one.shares)))];
  const inColumns = features.length <= MOST_COLUMNS && all.some((one) => 2 * Object.keys(one.shares).length > features.length);
  const searched = all.some((one) => twoPlaces(one.value) !== twoPlaces(one.estimate));
  const numbers = (tag, texts) => texts.map((text) => element(tag, {class: "number"}, text));
  const across = (...texts) => element("td", {colspan: MOST_COLUMNS}, texts);
  const shares = (one) => (inColumns
    ? numbers("td", features.map((name) => (name in one.shares ? twoPlaces(one.shares[name]) : "")))
    : across(Object.entries(one.shares).map(([name, share]) => `${name}: ${twoPlaces(share)}`).join("; ")));
  const rows = all.map((one) => {
    const values = numbers("th", [one.value, ...(searched ? [one.estimate] : [])].map(twoPlaces));
    const row = (...cells) => element("tr", {class: one.move === move && "chosen"}, cells);
    if (!Object.keys(one.shares).length) return row(element("th", {}, one.move), values, across(one.reason));
    return [row(element("th", {}, one.move), values, shares(one)), one.reason && row(element("td"), across(one.reason))];
  });
  const headings = ["value", ...(searched ? ["estimate"] : []), ...(inColumns ? features : [])];
  const title = `The agent, after ${counted(episodes, "episode")}, ${isHint ? "would play" : "played"} ${move}. `;
  const sum = searched
    ? "The value comes from looking ahead. The estimate does not: it is the sum of the features' parts, on its right."
    : "The value is the sum of the features' parts, on its right.";
  return element(
    "figure",
    {class: "candidates"},
    element("figcaption", {}, title, element("span", {class: "note"}, note)),
    element("div", {}, element("table", {}, element("tr", {}, element("th", {}, "move"), numbers("th", headings)), rows)),
    features.length > 0 && element("p", {class: "note"}, sum),
    element("p", {class: "note"}, Object.entries(meanings).map(([name, text]) => [element("b", {}, name), `: ${text}. `])),
  );
}

/** Every number has the same places, so that the parts add up as they are shown. */
const twoPlaces = (number) => (number == null ? "not finite" : number.toFixed(2).replace(/^-(?=0\.00$)/, ""));
