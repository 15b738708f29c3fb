// The part of Discord's markdown that the bot writes, as DOM nodes. No text is ever read as HTML.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const INLINE = new RegExp(
  [
    /\\(?<escaped>[^\w\s]|_)/,
    /`(?<code>[^`]+)`/,
    /\*\*(?<bold>(?:\\.|[^\\])+?)\*\*/,
    /~~(?<struck>(?:\\.|[^\\])+?)~~/,
    /\[(?<words>[^\]]+)\]\(<https:[^>]*\/(?<message>\d+)>\)/,
    /<\/(?<command>[a-z ]+):\d+>/,
    /<@(?<user>\d+)>/,
    /<#(?<channel>\d+)>/,
    /<t:(?<time>\d+):(?<style>\w)>/,
  ].map((part) => part.source).join("|"),
  "g",
);

export function inline(text, state) {
  const nodes = [];
  let end = 0;
  for (const found of text.matchAll(INLINE)) {
    nodes.push(text.slice(end, found.index), marked(found.groups, state));
    end = found.index + found[0].length;
  }
  return [...nodes, text.slice(end)];
}

export function blocks(text, state) {
  return text.split("\n").map((line) => {
    if (line.startsWith("### ")) return element("h3", {}, ...inline(line.slice(4), state));
    if (line.startsWith("-# ")) return element("p", { className: "small" }, ...inline(line.slice(3), state));
    return element("p", {}, ...inline(line, state));
  });
}

function marked({ escaped, code, bold, struck, words, message, command, user, channel, time, style }, state) {
  if (escaped) return escaped;
  if (code) return element("code", {}, code);
  if (bold || struck) return element(bold ? "strong" : "s", {}, ...inline(bold ?? struck, state));
  if (message) return element("a", { href: `#m${message}` }, words);
  if (command) return element("a", { className: "mention command", href: "#line" }, `/${command}`);
  if (user) return element("span", { className: "mention" }, `@${state.names[user] ?? "someone"}`);
  if (channel) return element("span", { className: "mention" }, "#skyfarers");
  return element("time", {}, style === "R" ? fromNow(time - state.now) : inFull(time));
}

function fromNow(seconds) {
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size * 0.99) ?? units.at(-1);
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}

function inFull(time) {
  return new Date(time * 1000).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}
