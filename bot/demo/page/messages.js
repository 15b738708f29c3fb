// One message, with its files, buttons and menus.

import { askToPick } from "./forms.js";
import { blocks, element } from "./markdown.js";

const STYLES = { 1: "primary", 3: "success", 4: "danger" };
const BUTTON = 2;

// `press` takes the message's id, the control's, and any values picked. `openApps` takes the message's id.
export function article(message, state, viewer, press, openApps) {
  const lastLine = message.text.split("\n").at(-1);
  const pings = /^(<@\d+> ?)+$/.test(lastLine) && lastLine.match(/\d+/g).some((id) => state.names[id] === viewer);
  const above = ["Fluxward", message.used, message.pinned && "📌 pinned", message.private && "only you see this"];
  const control = (each) => (each.type === BUTTON ? button : menu)(each, (values) => press(message.id, each.custom_id, values));
  return element(
    "article",
    { className: message.private ? "private" : pings ? "pings" : "", tabIndex: -1 },
    element("button", { className: "apps", ariaLabel: "Apps", onclick: () => openApps(message.id) }, "⋯"),
    element("small", {}, above.filter(Boolean).join(" · ")),
    ...blocks(message.text, state),
    ...message.embeds.map((text) => element("blockquote", {}, ...blocks(text, state))),
    ...message.files.map(file),
    ...message.rows.map((row) => element("div", { className: "row" }, ...row.components.map(control))),
  );
}

function file({ name, url, alt }) {
  const href = `file?url=${encodeURIComponent(url)}`;
  return name.endsWith(".png") ? element("img", { src: href, alt }) : element("a", { href, download: name }, `📄 ${name}`);
}

function button({ label, emoji, style }, press) {
  return element("button", { className: STYLES[style] ?? "", onclick: () => press() }, emoji && `${emoji.name} `, label);
}

// On a closed menu, an arrow key would pick the next option at once.
function openOnAnArrow(event) {
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  event.target.showPicker();
}

function menu(control, press) {
  const { placeholder, options, max_values: most } = control;
  if (most > 1) return element("button", { onclick: () => askToPick(control, press) }, `${placeholder} ▾`);
  const option = ({ label, description, value, default: selected }) =>
    element("option", { value, selected }, description ? `${label} (${description})` : label);
  return element(
    "select",
    { ariaLabel: placeholder, onkeydown: openOnAnArrow, onchange: (event) => press([event.target.value]) },
    element("option", { disabled: true, selected: true }, placeholder),
    ...options.map(option),
  );
}
