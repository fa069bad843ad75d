// The form that swaps a part or changes an option. Each change is a KEY=VALUE, just as --set takes it.

import {ask, element, menu, refill} from "./common.js";

const SHORT_VALUE = 16; // characters that fit beside a name
const TITLES = {experience: "Experience, E", task: "Task, T", measures: "Performance, P"};

/** The changes made in the form. `earlier` is for Undo, and `setAside` holds the options of swapped-out parts. */
export const newDraft = () => ({changes: [], earlier: [], setAside: new Map()});

/** Give a field another value. A part that comes back gets the options that it had. */
function change(draft, field, text) {
  const keyOf = (one) => one.slice(0, one.indexOf("="));
  const isOwn = (one) => `${keyOf(one)}.`.startsWith(`${field.key}.`);
  const owners = draft.changes.filter((one) => field.key.startsWith(`${keyOf(one)}.`));
  const label = (value) => JSON.stringify([owners, field.key, value]);
  const needsQuotes = field.is_text && /^\s*["'[{]|\n/.test(text);
  draft.setAside.set(label(field.value), draft.changes.filter(isOwn));
  const own = draft.setAside.get(label(text)) ?? [`${field.key}=${needsQuotes ? JSON.stringify(text) : text}`];
  draft.earlier.push(draft.changes);
  draft.changes = [...draft.changes.filter((one) => !isOwn(one)), ...own];
  field.value = text;
}

/** `start(changes, beside)` runs the changed scenario, in place of the first run or beside it. */
export async function changeForm(scenario, draft, start, attempt) {
  const groups = element("div", {class: "fields"}), verdict = element("p", {role: "status"});
  const button = (id, text, onclick, kind) => element("button", {id, onclick, class: kind}, text);
  const uses = [
    button("beside", "Run side by side", () => start(draft.changes, true), "primary"),
    button("instead", "Use it instead", () => start(draft.changes, false)),
    button("download", "Download YAML", () => attempt(download)),
  ];
  const undo = button("undo-change", "Undo", () => {
    draft.changes = draft.earlier.pop() ?? [];
    attempt(redraw);
  });
  let latest = 0;

  async function redraw() {
    const {changes} = draft, turn = ++latest, form = await ask("form", {scenario, changes});
    if (turn !== latest) return;
    const fields = form.fields.flatMap((field) => (field.key === "agent" ? field.fields : [field]));
    const scrolled = groups.scrollTop, typing = groups.querySelector("input:focus, textarea:focus");
    if (!typing || typing.value === typing.defaultValue) refill(groups, fields.map(group)); // never mid-word
    groups.scrollTop = scrolled;
    const command = ["fourfold run", quoted(scenario), ...changes.map((text) => `--set ${quoted(text)}`)];
    Object.assign(verdict, {className: form.fault ? "fault" : "command", textContent: form.fault ?? command.join(" ")});
    for (const use of uses) use.disabled = Boolean(form.fault);
    undo.disabled = !draft.earlier.length;
  }

  function group(field) {
    const row = (one, title) => element(
      "label",
      {title: one.help},
      element("span", {}, title ?? one.key.split(".").at(-1)),
      one.value !== null && control(one),
    );
    const rows = (one) => [row(one), one.fields.length > 0 && element("div", {class: "nested"}, one.fields.map(rows))];
    const name = field.key.split(".").at(-1).replaceAll("_", " ");
    const title = TITLES[field.key] ?? name[0].toUpperCase() + name.slice(1);
    return element("fieldset", {"aria-label": title}, row(field, title), element("p", {class: "note"}, field.help), field.fields.map(rows));
  }

  function control(field) {
    const onchange = ({target}) => {
      change(draft, field, target.value);
      target.defaultValue = target.value;
      attempt(redraw);
    };
    const common = {id: `field-${field.key}`, onchange};
    if (field.choices.length) return menu(common, field.choices.map((name) => [name, name || "(not set)"]), field.value);
    const rows = field.value.split("\n").length;
    if (rows > 1) return element("textarea", {...common, rows}, field.value);
    return element("input", {...common, value: field.value, class: field.value.length > SHORT_VALUE && "long"});
  }

  async function download() {
    const {changes} = draft, {yaml, fault} = await ask("form", {scenario, changes});
    if (fault) throw new Error(fault);
    const href = URL.createObjectURL(new Blob([yaml], {type: "application/yaml"}));
    const name = scenario.replace(/.*[/:]|\.ya?ml$/g, "") + (changes.length ? "-changed" : "");
    element("a", {href, download: `${name}.yaml`}).click();
  }

  await redraw();
  return element("div", {class: "change"}, groups, verdict, element("div", {class: "controls"}, uses, undo));
}

const quoted = (text) => (/^[\w./:=+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
