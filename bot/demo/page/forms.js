// The one dialog: a form from the bot, a menu, the members, or the pinned messages.

import { element } from "./markdown.js";

const LONG = 2;
const dialog = document.querySelector("#dialog");

export function show(title, ...content) {
  dialog.replaceChildren(element("h2", {}, title), ...content);
  dialog.ariaLabel = title;
  if (!dialog.open) dialog.showModal();
}

export function isShowing(title) {
  return dialog.open && dialog.ariaLabel === title;
}

export function closeButton(label) {
  return element("button", { type: "button", onclick: () => dialog.close() }, label);
}

export function askToFill({ title, components }, submit) {
  const problem = element("p", { role: "alert" });
  const onsubmit = (event) => {
    const values = valuesOf(form, components);
    const empty = components.find(({ component }) => component.required && !values[component.custom_id]);
    if (!empty) return submit(values);
    event.preventDefault();
    problem.textContent = `${empty.label || "The menu"} needs a choice.`;
  };
  const form = element(
    "form",
    { method: "dialog", onsubmit },
    ...components.map(field),
    problem,
    element("div", { className: "row" }, element("button", { className: "primary" }, "Submit"), closeButton("Cancel")),
  );
  show(title, form);
}

export function askToPick(menu, press) {
  const components = [{ label: "", component: menu }];
  askToFill({ title: menu.placeholder, components }, (values) => values[menu.custom_id] && press(values[menu.custom_id]));
}

function field({ label, description, component: { custom_id: name, options, max_values: most, required, value = "", style } }) {
  const type = most > 1 ? "checkbox" : "radio";
  const choice = (each) =>
    element(
      "label",
      {},
      element("input", { type, name, value: each.value, checked: each.default }),
      ` ${each.label} `,
      element("small", {}, each.description),
    );
  const inputs = options?.map(choice) ?? [element(style === LONG ? "textarea" : "input", { name, required, value, ariaLabel: label })];
  return element("fieldset", {}, element("legend", {}, `${label} `, element("small", {}, description)), ...inputs);
}

function valuesOf(form, components) {
  const data = new FormData(form);
  const values = components.map(({ component: { custom_id: name, options } }) => [name, options ? data.getAll(name) : data.get(name)]);
  return Object.fromEntries(values.filter(([, value]) => value.length));
}
