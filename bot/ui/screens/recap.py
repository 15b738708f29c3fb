"""For someone coming back after days: what waits for them, what has changed, and the story."""

from collections.abc import Sequence

from bot.rules.table import sheet_summaries
from bot.rules.terms import Band
from bot.service.journal.entries import Entry
from bot.service.views.differences import status_in_words
from bot.service.views.recaps import Recap
from bot.service.views.reworked import Difference
from bot.service.views.secrets import Sighting
from bot.service.views.view import View
from bot.ui.cards import collapse, waits
from bot.ui.kit import buttons, people, text
from bot.ui.kit.controls import ROWS, Button, ButtonAction, Route, Row
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.screens import recap_pages
from bot.ui.screens.recap_pages import Page, Part
from bot.ui.screens.status import scene
from bot.ui.steps import first_line
from bot.ui.steps.attacks import attack_in_brief
from bot.ui.steps.party import marked_away, sheet_line
from bot.ui.steps.revisions import difference

_ROOM = {Part.OWN: 20, Part.MEANWHILE: 10}
"""In lines of a phone."""
_IN_A_LIST = 5


def draw(view: View, recap: Recap) -> Message:
    to_do, rows = _to_do(view, recap)
    blocks = [[f"📰 {bold(view.name)}", text.small(scene(view.party))], to_do]
    more: list[Button] = []
    if recap.has_news(view):
        blocks += _what_lasts(view, recap)
        pages = [recap_pages.latest(part, recap_pages.lines_of(view, recap, part), _ROOM[part]) for part in Part]
        blocks += _story(view, recap, pages, letters=recap_pages.LETTERS_IN_ALL - _letters_in(blocks))
        more = recap_pages.earlier_buttons(view, recap, pages)
    else:
        blocks.append(["Nothing has changed since you last looked."])
        if recap.last_began_after is not None:
            more = [Button("Show it again", Route(ButtonAction.RECAP_AGAIN, view.id, (recap.last_began_after,)))]
    words = "\n\n".join("\n".join(block) for block in blocks if block)
    return Message(people.mentioned(view, words), [*rows[: ROWS - 1], more] if more else rows, private=True)


def _story(view: View, recap: Recap, pages: Sequence[Page], letters: int) -> list[list[str]]:
    """Both parts. The reader's own has the first claim on the letters that links take."""
    own, others = pages
    if not (own.lines or others.lines):
        return [["The small things are in `/log`."]]
    first = recap_pages.in_words(view, recap, own, letters - sum(len(line.words) for line in others.lines))
    return [first, recap_pages.in_words(view, recap, others, letters - _letters_in([first]))]


def _letters_in(blocks: Sequence[Sequence[str]]) -> int:
    return sum(len(line) + 1 for block in blocks for line in block)


def _to_do(view: View, recap: Recap) -> tuple[list[str], list[Row]]:
    """What waits for the reader, and the buttons for it."""
    return _for_a_gm(view, recap) if recap.is_gm else _for_a_player(view, recap)


def _for_a_player(view: View, recap: Recap) -> tuple[list[str], list[Row]]:
    theirs = [wait for wait in waits.active(view) if any(each in recap.own for each in wait.characters)]
    tasks = [waits.line(view, wait, [each for each in wait.characters if each in recap.own]) for wait in theirs]
    lines = [marked_away(each.name) for each in recap.own if each.away and not each.dead]
    lines += [f"🆘 {bold(each.name)} is down, until the others bring them back." for each in recap.own if each.rescue]
    lines += ["**Waiting for you**", *_first_few(tasks)] if tasks else ["Nothing is waiting for you."]
    return lines, waits.rows(view, theirs, None, for_gm=False)


def _for_a_gm(view: View, recap: Recap) -> tuple[list[str], list[Row]]:
    open_waits = waits.active(view)
    fumbles = buttons.wounds_for_secret_fumbles(view, recap.latest)
    lines = [
        *_first_few([waits.line(view, wait) for wait in open_waits if wait.kind != "pending"]),
        *_first_few([f"🎯 To apply: {attack_in_brief(attack)}" for attack in view.party.pending]),
        *_first_few([_unapplied(view, entry) for entry in recap.unapplied_rolls]),
        *_first_few(collapse.wounds_without_an_effect(view.party.characters, lambda _: True)),
    ]
    if fumbles:
        lines.append("💥 A secret Fumble: give a wound, or let it go")
    apply = [buttons.apply_roll(view, entry, None, named=True) for entry in recap.unapplied_rolls[:_IN_A_LIST]]
    rows = waits.rows(view, open_waits, None, for_gm=True, also=[*apply, *fumbles])
    rows += collapse.effect_menus(view, lambda _: True, None)
    return ["**Waiting for**", *lines] if lines else ["Nothing is waiting for you."], rows[:ROWS]


def _unapplied(view: View, roll: Entry) -> str:
    roller = roll.by and f"by {text.member(roll.by)}"
    return recap_pages.with_its_link(view, roll, dotted(first_line(roll.steps), roller, "not applied"))


def _first_few(lines: Sequence[str]) -> list[str]:
    if len(lines) <= _IN_A_LIST:
        return list(lines)
    return [*lines[:_IN_A_LIST], f"-# And {len(lines) - _IN_A_LIST} more."]


def _what_lasts(view: View, recap: Recap) -> list[list[str]]:
    """All that differs of the reader's characters, which is never cut, and the status and wounds of the others."""
    own = [line for each in recap.own_differences for line in (difference(each), *_sheet_if_new(each, recap))]
    others = _others(recap.other_differences)
    then = recap.then.scene.clock
    now = view.party.scene.clock
    time = [f"🕰️ {then} → {now}"] if then != now else []
    return [
        ["**Since you last looked**", *time, *own] if own else time,
        ["**The others**" if recap.own else "**The party**", *others] if others else [],
        _enemies(recap.enemies_then, view.enemies),
    ]


def _others(differences: Sequence[Difference]) -> list[str]:
    """The status and wounds of the others, with one line for all who have fared alike."""
    alike: dict[tuple[str, ...], list[Difference]] = {}
    for each in differences:
        if news := _news_of(each, several=False):
            alike.setdefault(news, []).append(each)
    return [
        f"**{text.names(each.name for each in group)}** {dotted(*_news_of(group[0], several=len(group) > 1))}"
        for group in alike.values()
    ]


def _news_of(other: Difference, *, several: bool) -> tuple[str, ...]:
    """What a reader is told of someone else's character, or of several who have fared like this one."""
    verb = "are" if several else "is"
    news = []
    if other.presence == "comes":
        news.append("join" if several else "joins")
    if other.presence == "goes":
        news.append(f"{verb} gone")
    if other.status:
        news.append(f"{verb} {status_in_words(other.status)}")
    return *news, *(text.change(each) for each in other.changes if each.kind == "wound" or each.field == "Name")


def _sheet_if_new(change: Difference, recap: Recap) -> list[str]:
    """A character who has joined since has no earlier sheet to differ from."""
    new = next((each for each in recap.own if each.name == change.name and change.presence == "comes"), None)
    if new is None:
        return []
    held = (f"{each.name} ×{each.count:,}" if each.is_item else each.name for each in new.skills_and_items)
    sheet = sheet_summaries.without_maxima(new)
    return [text.small(dotted(sheet_line(sheet), escape(", ".join(held))))]


def _enemies(then: Sequence[Sighting], now: Sequence[Sighting]) -> list[str]:
    """A line for the enemies, if they have changed. A GM can change them with no public receipt."""
    alike: dict[Band, list[str]] = {}
    for enemy in now:
        if enemy.band is not Band.DEFEATED:
            alike.setdefault(enemy.band, []).append(enemy.name)
    bands = (f"{text.band(band)}: {text.few(names)}" for band, names in alike.items())
    return [f"👹 {dotted(*bands) or 'No enemy is standing'}"] if then != now else []
