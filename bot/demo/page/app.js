// Shows the channel as one person sees it, and sends what they type and tap.

import { askToFill, closeButton, isShowing, show } from "./forms.js";
import { element, inline } from "./markdown.js";
import { article } from "./messages.js";

const [log, line, hint, guide, people, suggestions, fileInput, attach] = [
  ...["messages", "line", "hint", "guide", "people", "suggestions", "file", "attach"],
].map((id) => document.getElementById(id));

let viewer = "GM";
let state = null;
let drawn = new Map();
let queue = Promise.resolve();
let actionsUnderWay = 0;
const beingPressed = new Set();

// Requests take turns, so that an old answer never replaces a newer one.
function ask(verb, fields = {}) {
  const who = viewer;
  const request = async () => {
    const version = state?.who === who && verb !== "skip" ? state.version : null;
    const response = await fetch(verb, { method: "POST", body: JSON.stringify({ who, version, ...fields }) });
    if (response.status === 404) return { hint: await response.text() };
    if (!response.ok) return { hint: response.status === 413 ? "That file is too large." : "The demo could not take that." };
    const answer = await response.json();
    if (answer.state) draw({ ...answer.state, who });
    return answer;
  };
  return (queue = queue.then(request).catch(() => ({ hint: "The demo has stopped. Start it again to play on." })));
}

async function act(verb, fields) {
  document.body.ariaBusy = ++actionsUnderWay > 0;
  const answer = await ask(verb, fields);
  hint.textContent = answer.hint ?? "";
  if (answer.form) askToFill(answer.form, (values) => act("submit", { values }));
  document.body.ariaBusy = --actionsUnderWay > 0;
  return answer;
}

// As in Discord, a control takes no second tap while the first is under way.
async function press(message, control, values) {
  const key = `${message} ${control}`;
  if (beingPressed.has(key)) return;
  beingPressed.add(key);
  document.querySelector("#dialog").close();
  await act("press", { message, control, values });
  beingPressed.delete(key);
}

function menuItem(name, on) {
  const onclick = () => {
    document.querySelector("#dialog").close();
    act("menu", { name, on });
  };
  return element("button", { className: "primary", onclick }, name);
}

function openApps(message) {
  show("Apps", element("div", { className: "row" }, menuItem("Correct", message), closeButton("Close")));
}

function showMembers() {
  const row = (name) => element("div", { className: "row" }, element("span", {}, name), menuItem("Sheet", name));
  show("Members", ...Object.values(state.names).map(row), closeButton("Close"));
}

function showPins() {
  const pinned = state.messages.filter((each) => each.pinned).map((each) => article(each, state, viewer, press, openApps));
  show("Pinned", ...(pinned.length ? pinned : [element("p", {}, "Nothing yet. As the GM, send /party board.")]), closeButton("Close"));
}

// A message that changes gets a new node, and the keyboard's place would be lost with the old one.
function keepFocus(focused, message) {
  if (!message || focused.isConnected) return;
  const now = document.getElementById(message.id) ?? log.lastElementChild;
  const same = [...now.querySelectorAll("button, select")].find((each) => each.textContent === focused.textContent);
  (same ?? now).focus({ preventScroll: true });
}

function draw(next) {
  const isNews = next.who !== state?.who || next.messages.at(-1)?.id !== state.messages.at(-1)?.id;
  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  state = next;
  const earlier = drawn;
  const focused = document.activeElement;
  const focusedMessage = focused.closest("main article");
  drawn = new Map();
  for (const message of state.messages) {
    const key = JSON.stringify([message, state.who, message.text.includes("<t:") && Math.floor(state.now / 600)]);
    drawn.set(key, earlier.get(key) ?? Object.assign(article(message, state, state.who, press, openApps), { id: `m${message.id}` }));
  }
  // An unchanged message keeps its node, so a menu that is open on it stays open.
  for (const [key, node] of earlier) if (!drawn.has(key)) node.remove();
  [...drawn.values()].forEach((node, place) => log.children[place] === node || log.insertBefore(node, log.children[place] ?? null));
  keepFocus(focused, focusedMessage);
  drawPeople();
  drawGuide();
  if (isShowing("Pinned")) showPins();
  if (isNews || wasAtTheEnd) showTheNewest();
}

function showTheNewest() {
  const newest = log.lastElementChild;
  newest?.scrollIntoView({ block: newest.offsetHeight > log.clientHeight ? "start" : "end" });
}

function drawPeople() {
  if (!people.children.length) {
    people.append(...Object.values(state.names).map((name) => element("button", { onclick: () => become(name) }, name)));
  }
  for (const button of people.children) button.ariaPressed = button.textContent === state.who;
  line.placeholder = `Type / as ${state.who}`;
}

function drawGuide() {
  const { who, words } = state.step;
  const turn = who && who !== state.who ? element("button", { onclick: () => become(who) }, `Be ${who}`) : "Next ▸ ";
  guide.replaceChildren(who ? turn : "", ...inline(words, state));
}

async function become(name) {
  viewer = sessionStorage[location.pathname] = name;
  await act("look");
  showTheStepsControl();
}

// The newest control with that label, or the menu that has it.
function controlCalled(label) {
  const controls = [...document.querySelectorAll("header > button, main button, main option")];
  return controls.findLast((each) => each.textContent.includes(label))?.closest("button, select");
}

function showTheStepsControl() {
  const label = state.step.who === viewer && guide.querySelector("strong")?.textContent;
  if (label) controlCalled(label)?.scrollIntoView({ block: "nearest" });
}

function pointAt(node) {
  node?.scrollIntoView({ block: "center" });
  node?.classList.add("found");
  setTimeout(() => node?.classList.remove("found"), 2000);
}

function setLine(text) {
  line.value = text;
  lineChanged();
}

async function lineChanged() {
  const text = line.value;
  if (!text) suggestions.replaceChildren();
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight}px`;
  await new Promise((resolve) => setTimeout(resolve, 80));
  if (text !== line.value) return;
  const found = text && !text.trim().includes("\n") ? ((await ask("suggest", { text })).suggestions ?? []) : [];
  const take = (whole) => {
    setLine(whole);
    line.focus();
  };
  const item = ([label, detail, whole]) =>
    element("li", {}, element("button", { onclick: () => take(whole) }, label, element("small", {}, detail)));
  if (text === line.value) suggestions.replaceChildren(...found.map(item));
}

function attached() {
  const [file] = fileInput.files;
  if (!file) return null;
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",").at(-1) });
    reader.readAsDataURL(file);
  });
}

async function send(event) {
  event.preventDefault();
  const text = line.value;
  if (!text.trim()) return;
  // Emptied at once, so that a second tap sends nothing twice.
  setLine("");
  document.body.ariaBusy = true;
  const commands = text.replace(/^```.*$/gm, "").trim().split(/\n\s*(?=`?\/)/);
  const file = await attached();
  // Counted as one action, so that the page is busy between the commands of a pasted block too.
  actionsUnderWay++;
  while (commands.length && !(await act("send", { text: commands[0], file })).hint) commands.shift();
  document.body.ariaBusy = --actionsUnderWay > 0;
  if (commands.length) return setLine(`${commands.join("\n")} `);
  fileInput.value = "";
  attach.textContent = "📎";
  showTheNewest();
}

document.querySelector("#composer").onsubmit = send;
line.oninput = lineChanged;
line.onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) send(event);
  if (event.key === "Tab" && !event.shiftKey && suggestions.firstChild) {
    event.preventDefault();
    suggestions.querySelector("button").click();
  }
};
attach.onclick = () => fileInput.click();
fileInput.onchange = () => (attach.textContent = `📎 ${fileInput.files[0]?.name ?? ""}`);
document.querySelector("#skip").onclick = () => act("skip");
document.querySelector("#pins").onclick = showPins;
document.querySelector("#members").onclick = showMembers;
document.addEventListener("click", (event) => {
  if (!event.target.matches(".command")) return;
  event.preventDefault();
  document.querySelector("#dialog").close();
  setLine(`${event.target.textContent} `);
  line.focus();
});
// A picture has no height until it has loaded, and would otherwise end up out of sight.
log.addEventListener("load", ({ target }) => log.lastElementChild.contains(target) && showTheNewest(), true);
guide.onclick = async ({ target }) => {
  if (!target.matches("code, strong")) return;
  if (state.step.who && state.step.who !== viewer) await become(state.step.who);
  if (target.matches("code")) setLine(target.textContent);
  else pointAt(controlCalled(target.textContent));
};
log.onclick = (event) => {
  if (!event.target.hash?.startsWith("#m")) return;
  event.preventDefault();
  pointAt(document.querySelector(event.target.hash));
};

await act("look");
await become(sessionStorage[location.pathname] ?? state.step.who ?? viewer);
setInterval(async () => (hint.textContent = (await ask("look")).hint ?? hint.textContent), 1000);
