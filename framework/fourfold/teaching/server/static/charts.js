// Live curves and weights. Series differ in dashes and are named in words, so no colour has to be told apart.

import {counted, element, shape, short, whole} from "./common.js";

const COLOURS = ["#0072b2", "#b85400", "#14212e", "#8a4f9e"];
const DASHES = ["", "7 4", "2 3", "9 3 2 3"];
const BOX = {width: 320, left: 46, right: 16, top: 8, bottom: 22};
const LONG_NAME = 12; // characters

/** A run's curves and weights, on scales that also fit its `peers`. */
export function liveCharts({state, note}, peers, height) {
  const charts = state.plots.map((plot) => {
    const alike = peers.flatMap((peer) => peer.plots).filter((other) => other.y_label === plot.y_label);
    const reach = Math.max(...peers.map((peer) => peer[plot.x_label]), 10);
    return chart(plot, alike, state, reach, height);
  });
  return [element("div", {class: "charts"}, charts), weights(state, peers, note)];
}

function chart(plot, alike, state, reach, height) {
  const all = alike.flatMap((one) => Object.values(one.series));
  const xs = ticks([0, reach]);
  const ys = ticks(all.flatMap((series) => [...series.y, ...series.low, ...series.high]).filter(Number.isFinite));
  const x = scale(xs, BOX.left, BOX.width - BOX.right);
  const y = scale(ys, height - BOX.bottom, BOX.top);
  const looks = (index) => ({stroke: COLOURS[index % 4], "stroke-dasharray": DASHES[index % 4]});
  const points = (series, values) => series.x.flatMap((at, i) => (values[i] == null ? [] : [[x(at), y(values[i])]]));

  const lines = Object.values(plot.series).map((series, index) => {
    const line = points(series, series.y), isCurve = line.length > 2; // two points say nothing of the way between
    const band = [...points(series, series.low), ...points(series, series.high).reverse()];
    return [
      isCurve && shape("polygon", {points: band.join(" "), fill: looks(index).stroke, opacity: 0.13}),
      isCurve && shape("polyline", {points: line.join(" "), ...looks(index)}),
      (isCurve ? line.slice(-1) : line).map(([cx, cy]) => shape("circle", {cx, cy, r: 3.5, fill: looks(index).stroke})),
    ];
  });
  const legend = Object.entries(plot.series).map(([name, series], index) => {
    const sample = shape("svg", {viewBox: "0 0 22 6"}, shape("polyline", {points: "0,3 22,3", ...looks(index)}));
    const latest = element("b", {}, state.scores[name] ?? short(series.y.at(-1))), at = series.x.at(-1);
    const when = at ? `after ${counted(at, plot.x_label.slice(0, -1))}` : "before training";
    return element("span", {}, sample, `${name} `, latest, at < state[plot.x_label] && element("small", {}, ` ${when}`));
  });
  const drawing = shape(
    "svg",
    {viewBox: `0 0 ${BOX.width} ${height}`, role: "img", "aria-label": `${plot.y_label} against ${plot.x_label}`},
    ys.map((at) => [
      shape("line", {x1: BOX.left, x2: BOX.width - BOX.right, y1: y(at), y2: y(at)}),
      shape("text", {x: BOX.left - 6, y: y(at) + 4, "text-anchor": "end"}, short(at)),
    ]),
    shape("text", {x: BOX.left, y: height - 5}, "0"),
    shape("text", {x: x(xs.at(-1)), y: height - 5, "text-anchor": "end"}, `${short(xs.at(-1))} ${plot.x_label}`),
    lines,
  );
  return element("figure", {class: "chart"}, element("figcaption", {}, legend), drawing);
}

/** A few round numbers that span the values. */
function ticks(values) {
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const rough = (high - low || Math.abs(high) || 1) / 3, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.floor(low / step), count = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({length: count + 1}, (_, index) => (first + index) * step);
}

const scale = (marks, from, to) => (value) => from + ((to - from) * (value - marks[0])) / (marks.at(-1) - marks[0]);

function weights(state, peers, note) {
  if (!state.weight_count) return element("p", {class: "note"}, "This hypothesis has no weights.");
  if (!state.weights.length) return element("p", {class: "note"}, `All ${whole(state.weight_count)} weights are 0.`);
  const largest = Math.max(...peers.flatMap((peer) => peer.weights.map(([, value]) => Math.abs(value)))) || 1;
  const title = state.weight_count > state.weights.length ? `Largest of ${whole(state.weight_count)} weights` : "Weights";
  const rows = state.weights.map(([name, value, meaning]) => [
    element("span", {class: "name"}, name),
    bar(value / largest),
    element("span", {class: "number"}, short(value)),
    meaning && element("small", {}, meaning),
  ]);
  const kind = state.weights.some(([name]) => name.length > LONG_NAME) ? "weights long-names" : "weights";
  return element("figure", {class: kind}, element("figcaption", {}, title), element("div", {}, rows), element("p", {class: "note"}, note));
}

/** A bar from the middle: to the left for a negative fraction, and to the right for a positive one. */
function bar(fraction) {
  const style = `left: ${50 + 50 * Math.min(fraction, 0)}%; width: ${50 * Math.abs(fraction)}%`;
  return element("span", {class: "bar"}, element("i", {class: fraction < 0 && "negative", style}));
}
