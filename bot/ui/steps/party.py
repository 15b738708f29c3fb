"""Sheets, imports, house rules, and settings."""

from bot.actions.imports import Imported
from bot.actions.party import ActsAs, Appointed, BoardMoved, Founded, Linked, SettingsChanged
from bot.actions.rosters import RosterImported
from bot.parsing.house_rules import as_toml
from bot.rules.table.house_rules import RulesChanged
from bot.rules.table.sheets import Edited, Joined, Removed
from bot.ui.kit import bars, commands, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe

_UNSET = ("0", "+0", "none", "no")
_TOLD_ELSEWHERE = ("Name", "HP", "FHP", "THP")


def marked_away(name: str) -> str:
    return f"💤 {bold(name)} is marked away. `/character edit away:False` brings them back."


def sheet_line(sheet: dict[str, str]) -> str:
    """A sheet in one line, without the fields that are empty."""
    parts = []
    for field, value in sheet.items():
        if field in _TOLD_ELSEWHERE or value in _UNSET:
            continue
        words = value if field == "Affinity" else f"{field} {value}".removesuffix(" yes")
        parts.append(escape(words))
    return dotted(*parts)


@describe.register
def _(step: Joined) -> list[str]:
    if not step.enemy:
        return [f"🧭 {bold(step.names[0])} joins the party", sheet_line(step.sheet)]
    who = f"{bold(step.names[0])} to {bold(step.names[-1])}" if len(step.names) > 2 else f"**{text.names(step.names)}**"
    return [f"👹 {who} added", sheet_line(step.sheet)]


@describe.register
def _(step: Edited) -> list[str]:
    name = bold(step.name)
    if not step.changes:
        return [f"✏️ {name}’s sheet is as it was"]
    if [change.field for change in step.changes] == ["Away"]:
        if step.changes[0].after == "yes":
            return [f"💤 {name} is marked away", "`/character edit` with `away:False` brings them back."]
        return [f"👋 {name} is back at the table"]
    lines = [f"✏️ {name}’s sheet is changed", dotted(*map(text.change, step.changes))]
    if step.pools:
        lines.append(f"Now at {bars.all_pools(step.pools)}")
    if step.lost:
        lines.append(f"⚠️ The new list replaces the old, so they lose {text.names(step.lost)}")
    return lines


@describe.register
def _(step: Removed) -> list[str]:
    goes = "is removed" if step.enemy else "leaves the party"
    return [f"👋 {bold(step.name)} {goes}"]


@describe.register
def _(step: RosterImported) -> list[str]:
    if step.enemies:
        lines = [f"📥 **{text.count(step.added, 'enemy', 'enemies')} imported**"]
    else:
        lines = [f"📥 **Roster imported**: {step.added} added, {step.updated} updated"]
    if step.unknown_columns:
        lines.append(f"Columns I don’t know, and left out: {text.names(step.unknown_columns)}")
    lines += [f"⚠️ {commands.advice(remark)}" for remark in step.remarks]
    return lines


@describe.register
def _(step: Imported) -> list[str]:
    source = f" from {escape(step.source)}" if step.source else ""
    removed = (*step.removed, *step.removed_enemies)
    return [
        f"📥 **State of play imported**{source}",
        dotted(text.count(step.characters, "character"), step.clock),
        f"Not in the file, and so removed: {text.names(removed)}. `/undo` brings them back." if removed else "",
        *(f"⚠️ {escape(remark)}" for remark in step.remarks),
    ]


@describe.register
def _(step: RulesChanged) -> list[str]:
    lines = [f"📖 **{text.count(len(step.changes), 'rule')} changed**"]
    for change in step.changes:
        lines.append(f"`{change.key}` {escape(as_toml(change.before))} → {escape(as_toml(change.after))}")
    return lines


@describe.register
def _(step: Founded) -> list[str]:
    return [f"🧭 {bold(step.name)} is founded, and plays in this channel"]


@describe.register
def _(step: Linked) -> list[str]:
    plays = "now plays" if step.linked else "no longer plays"
    return [f"🔗 {bold(step.name)} {plays} in <#{step.channel}>"]


@describe.register
def _(step: Appointed) -> list[str]:
    role = "now a GM" if step.gm else "no longer a GM"
    return [f"👑 {text.member(step.member)} is {role} of {bold(step.name)}"]


@describe.register
def _(step: SettingsChanged) -> list[str]:
    return ["⚙️ **Settings changed**", *(f"{each.field}: {each.before} → {each.after}" for each in step.changes)]


@describe.register
def _(step: BoardMoved) -> list[str]:
    return [f"📌 The board is kept in <#{step.channel}>" if step.channel else "📌 The board is taken down"]


@describe.register
def _(step: ActsAs) -> list[str]:
    if not step.name:
        return ["🎭 A GM is back to acting for nobody in particular"]
    if step.by_gm:
        return [f"🎭 A GM now acts as {bold(step.name)}"]
    return [f"🎭 {bold(step.name)} is now the active character"]
