// Building elements. Strings always become text; only `markup` takes HTML, and only the server's own.

import { call } from "./api.js";

export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...present(children));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else if (value !== undefined && value !== null) element[key] = value;
  }
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

/** Like `fill`, for what is drawn again and again: it is left alone unless it differs, and the focus is kept. */
export function refill(element, ...children) {
  const fresh = present(children);
  if (fresh.length === element.childNodes.length && fresh.every((each, at) => each.isEqualNode(element.childNodes[at])))
    return;
  const nameOf = (control) => control.href ?? control.textContent;
  const focused = element.contains(document.activeElement) && nameOf(document.activeElement);
  element.replaceChildren(...fresh);
  const controls = focused ? [...element.querySelectorAll("a, button")] : [];
  controls.find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
}

export const markup = (tag, html) => h(tag, { innerHTML: html });
export const badge = (status) => h(`span.badge.${status}`, {}, status);
export const button = (label, onclick, style = "") => h(`button${style}`, { type: "button", onclick }, label);
export const link = (label, href, style = "") => h(`a${style}`, { href }, label);
export const listItem = (href, title, mark, ...details) =>
  h("li", {}, link([h("span", {}, title), mark, details.map((each) => h("small", {}, each))], href));
export const number = (input) => (input.value === "" ? null : Number(input.value));
export const lines = (input) =>
  input.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export function day(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}
export const count = (amount, noun) => `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;
export const announce = (text) => (document.getElementById("announcer").textContent = text);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function field(label, control, hint) {
  control.setAttribute("aria-label", label);
  return h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));
}

export const tick = (label, box, hint) => h("label.tick", {}, box, h("span", {}, label, hint && h("small", {}, hint)));
export const checkbox = (checked = false) => h("input", { type: "checkbox", checked });
export const amount = (value, step = 1) => h("input", { type: "number", min: 0, step, value, placeholder: "None" });

/** Each option is a value, or a value and its label. */
export function select(options, value) {
  const items = options.map((each) => [each].flat()).map(([v, text]) => new Option(text ?? v, v));
  const element = h("select", {}, items);
  if ([...element.options].some((option) => option.value === value)) element.value = value;
  return element;
}

export function table(rows, name, style = "") {
  const cells = (row, tag) => row.map((cell) => h(cell ? tag : "td", { title: cell?.textContent ?? cell }, cell));
  const body = rows.map((row, at) => h("tr", {}, cells(row, at ? "td" : "th")));
  return h(`div.table${style}`, { tabIndex: 0, role: "group", "aria-label": name }, h("table", {}, body));
}

/** A place for errors. `attempt` makes a handler that shows its error there, and ignores a second click meanwhile. */
export function errorBox() {
  const element = h("p.problem", { role: "alert" });
  element.attempt = (action) => {
    let busy = false;
    return async (event) => {
      event?.preventDefault();
      if (busy) return;
      busy = true;
      element.textContent = "";
      try {
        await action(event);
      } catch (error) {
        element.textContent = sentence(error.message);
        element.scrollIntoView({ block: "nearest" });
      } finally {
        busy = false;
      }
    };
  };
  element.button = (label, action, style) => button(label, element.attempt(action), style);
  return element;
}

export function dialog(title, ...children) {
  const close = button("Close", () => element.close(), ".quiet");
  const element = h("dialog", { "aria-label": title }, h("div.row.title", {}, h("h2", {}, title), close), children);
  element.onclose = () => element.remove();
  document.querySelector("main").append(element);
  element.showModal();
  element.querySelector("input, select, textarea, [type=submit]")?.focus();
  return element;
}

/** A dialog that closes once `action` has succeeded. */
export function prompt(title, label, action, ...children) {
  const problem = errorBox();
  const onsubmit = problem.attempt(async () => {
    await action();
    element.close();
  });
  const submit = h("p", {}, h("button.primary", { type: "submit" }, label));
  const element = dialog(title, h("form", { onsubmit }, children, problem, submit));
  return element;
}

/** A button that asks first. `route` may be a function. `after` is an address to go to, or a function. */
export function deleteButton(what, consequence, route, after, ...fields) {
  const remove = async () => {
    await call("DELETE", typeof route === "function" ? route() : route);
    if (typeof after === "function") after();
    else location.hash = after;
  };
  const warning = () => h("p", {}, `${consequence} This cannot be undone.`);
  return button("Delete", () => prompt(`Delete ${what}?`, "Delete", remove, warning(), fields), ".quiet");
}

/** Files that are dropped on the element go to `take`. */
export function droppable(element, take) {
  element.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.add("over");
  };
  element.ondragleave = () => element.classList.remove("over");
  element.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    element.classList.remove("over");
    take([...event.dataTransfer.files]);
  };
  return element;
}
