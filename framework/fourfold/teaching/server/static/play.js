// A game against the agent. The page holds only the moves; the server's task knows what they mean.

import {ask, element, menu, pressable, refill, rendered, short} from "./common.js";

export async function playView(run, attempt) {
  const game = (run.game ??= {moves: [], turns: [], side: 0, stage: null, advice: null});
  const root = element("div", {class: "play"});
  let position, clicked = [], thinking = false;

  const look = (advise) => ask("play", {run: run.id, stage: game.stage, moves: game.moves, advise});
  const myTurn = () => !thinking && !position.result && position.turn === game.side;

  /** Change the game, show it, and let the agent reply. */
  function act(change) {
    if (thinking) return;
    thinking = true;
    return attempt(async () => {
      try {
        await change();
        clicked = [];
        position = await look(false);
        while (!position.result && position.turn !== game.side) {
          draw();
          game.advice = {...(await look(true)).advice, whose: "agent"};
          add(game.advice.move);
          position = await look(false);
        }
      } finally {
        thinking = false;
        if (position) draw();
      }
    });
  }

  function add(move) {
    game.moves.push(move);
    game.turns.push(position.turn);
  }

  function backTo(length) {
    game.moves.length = game.turns.length = Math.max(length, 0);
    game.advice = null;
  }

  const following = (squares) => position.legal.filter((one) => squares.every((at, i) => one.squares[i] === at));

  function click(square) {
    if (!myTurn()) return;
    const ending = following(clicked).filter((one) => one.squares.at(-1) === square);
    const onward = following([...clicked, square]);
    const whole = onward.find((one) => one.squares.length === clicked.length + 1);
    const made = whole ?? (clicked.length && !onward.length && ending.length === 1 && ending[0]);
    if (made) return act(() => add(made.move));
    clicked = onward.length ? [...clicked, square] : following([square]).length ? [square] : [];
    draw();
  }

  function board() {
    const {svg, text} = position.picture;
    if (!svg) return element("pre", {class: "board"}, text);
    const drawing = rendered(svg, {class: "board", role: "group", "aria-label": text});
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

  function draw() {
    const stages = [["", "as it is now"], ...run.state.stages.map((name, index) => [String(index), name])];
    const setStage = ({target}) => act(() => { game.stage = target.value ? Number(target.value) : null; });
    const setSide = ({target}) => act(() => { game.side = Number(target.value); backTo(0); });
    const hint = async () => { game.advice = {...(await look(true)).advice, whose: "yours"}; };
    const button = (id, text, change, disabled) => element("button", {id, disabled, onclick: () => act(change)}, text);
    const prompt = position.result ?? (myTurn() ? "Your move:" : "The agent is thinking…");
    refill(
      root,
      element(
        "div",
        {class: "controls"},
        element("label", {}, "You are ", menu({id: "side", onchange: setSide}, position.players.map((name, i) => [i, name]), game.side)),
        element("label", {}, "against the agent ", menu({id: "stage", onchange: setStage}, stages, String(game.stage ?? ""))),
      ),
      board(),
      element(
        "div",
        {class: "moves"},
        element("h2", {role: "status"}, prompt),
        element("div", {class: "controls legal"}, myTurn() && position.legal.map(({move}, i) => button(`move-${i}`, move, () => add(move)))),
        element(
          "div",
          {class: "controls"},
          button("hint", "Hint", hint, Boolean(position.result)),
          button("take-back", "Take back", () => backTo(game.turns.lastIndexOf(game.side)), !game.turns.includes(game.side)),
          button("new-game", "New game", () => backTo(0)),
        ),
        element("p", {class: "note", id: "record"}, game.moves.slice(-12).join("  ")),
      ),
      game.advice?.candidates && candidates(game.advice),
    );
  }

  await act(() => {});
  return root;
}

/** Each move's value, as the sum of what each feature adds. */
function candidates({move, whose, candidates: all}) {
  const features = [...new Set(all.flatMap((one) => Object.keys(one.shares)))];
  const searched = all.some((one) => Math.abs(one.value - one.estimate) > 1e-9);
  const cells = (tag, texts) => texts.map((text) => element(tag, {class: "number"}, text));
  const rows = all.map((one) => element(
    "tr",
    {class: one.move === move && "chosen"},
    element("th", {}, one.move),
    cells("td", features.map((name) => (name in one.shares ? short(one.shares[name]) : ""))),
    cells("th", [one.estimate, ...(searched ? [one.value] : [])].map(short)),
  ));
  const head = element("tr", {}, element("th", {}, "move"), cells("th", [...features, "= value", ...(searched ? ["by search"] : [])]));
  const title = whose === "agent" ? `The agent played ${move}.` : `The agent would play ${move}.`;
  return element(
    "figure",
    {class: "candidates"},
    element("figcaption", {}, `${title} Each move's value, by feature:`),
    element("table", {}, head, rows),
  );
}
