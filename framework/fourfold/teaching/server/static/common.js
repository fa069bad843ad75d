// What every part of the page uses.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => document.querySelectorAll(selector);

/** Ask the server. A refusal becomes an Error with the server's message. */
export async function ask(name, fields = {}) {
  const request = {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(fields)};
  const response = await fetch(`api/${name}`, {...request, keepalive: name === "close"}).catch(() => {
    throw new Error("The server does not answer. Is `fourfold serve` still running?");
  });
  const answer = await response.json().catch(() => ({error: response.statusText}));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** An element. Children that are strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}

/** Markup from the server's templates, which have escaped every user's text. */
export function rendered(html, attributes = {}) {
  return Object.assign(element("div", attributes), {innerHTML: html});
}

/** A menu of [value, text] pairs. */
export function menu(attributes, pairs, chosen) {
  const options = pairs.map(([value, text]) => element("option", {value, selected: value === chosen}, text));
  return element("select", attributes, options);
}

/** Make part of a drawing work as a button, by mouse and by keys. */
export function pressable(node, label, action) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
  filled(node, {role: "button", tabindex: 0, "aria-label": label, onclick: action, onkeydown}, []);
}

/** Replace an element's content. The focus stays on the control with the same id. */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren();
  filled(parent, {}, children);
  if (focused) (document.getElementById(focused.id) ?? $("#view")).focus({preventScroll: true});
}

export const whole = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A number to three digits. Adding 0 turns -0 into 0. */
export function short(number) {
  if (number == null) return "not finite";
  if (Math.abs(number) >= 1e9 || (number && Math.abs(number) < 1e-4)) return number.toExponential(1);
  return (number + 0).toLocaleString("en", {maximumSignificantDigits: 3, notation: Math.abs(number) < 1e4 ? "standard" : "compact"});
}
