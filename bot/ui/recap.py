"""For someone coming back after days, on one phone screen: what waits for them, and what they have missed."""

from collections.abc import Sequence

from bot.rules import stats
from bot.rules.state import Character, Party
from bot.rules.terms import Band
from bot.service.journal.entries import Entry
from bot.service.views.recaps import Recap
from bot.service.views.secrets import Sighting
from bot.service.views.view import View
from bot.ui import buttons, happenings, people, text, waits
from bot.ui.cards import collapse
from bot.ui.controls import ROWS, Button, ButtonAction, Route, Row
from bot.ui.happenings import Happening
from bot.ui.message import Message
from bot.ui.status import scene
from bot.ui.steps.attacks import attack_in_brief
from bot.ui.steps.party import marked_away
from bot.ui.text import bold, dotted, escape

_LINES_OF_NEWS = 16
_OF_ONES_OWN = 10
_OF_TURNING_POINTS = 6
_OF_THE_REST_AT_LEAST = 3
_IN_A_LIST = 5


def draw(view: View, recap: Recap) -> Message:
    to_do, rows = _to_do(view, recap)
    blocks = [[f"📰 {bold(view.name)}", text.small(scene(view.party))], to_do]
    if recap.has_news(view):
        blocks += _news(view, recap)
    else:
        blocks.append(["Nothing has changed since you last looked."])
        if recap.last_began_after is not None:
            again = Button("Show it again", Route(ButtonAction.RECAP_AGAIN, view.id, (recap.last_began_after,)))
            rows = [*rows[: ROWS - 1], [again]]
    words = "\n\n".join("\n".join(block) for block in blocks if block)
    return Message(people.mentioned(view, words), rows, private=True)


def _to_do(view: View, recap: Recap) -> tuple[list[str], list[Row]]:
    theirs = [wait for wait in waits.active(view) if recap.is_gm or any(each in recap.own for each in wait.characters)]
    if not recap.is_gm:
        lines = [waits.line(view, wait, [each for each in wait.characters if each in recap.own]) for wait in theirs]
        rows = waits.rows(view, theirs, None, for_gm=False)
        away = [marked_away(each.name) for each in recap.own if each.away and not each.dead]
        return [
            *away,
            *(["**Waiting for you**", *_first_few(lines)] if lines else ["Nothing is waiting for you."]),
        ], rows
    fumbles = buttons.wounds_for_secret_fumbles(view, recap.entries)
    lines = [
        *_first_few([waits.line(view, wait) for wait in theirs]),
        *_first_few([f"🎯 To apply: {attack_in_brief(attack)}" for attack in view.party.pending]),
        *_first_few([_unapplied(view, entry) for entry in recap.unapplied_rolls]),
        *_first_few(collapse.wounds_without_an_effect(view.party.characters, lambda _: True)),
        *(["💥 A secret Fumble: give a wound, or let it go"] if fumbles else []),
    ]
    apply = [buttons.apply_roll(view, entry, None, named=True) for entry in recap.unapplied_rolls[:_IN_A_LIST]]
    rows = waits.rows(view, theirs, None, for_gm=True, also=[*apply, *fumbles])
    rows = [*rows, *collapse.effect_menus(view, lambda _: True, None)][:ROWS]
    return ["**Waiting for**", *lines] if lines else ["Nothing is waiting for you."], rows


def _unapplied(view: View, roll: Entry) -> str:
    return happenings.with_its_link(view, roll, f"{happenings.in_brief(roll)} · not applied")


def _first_few(lines: Sequence[str]) -> list[str]:
    return [*lines[:_IN_A_LIST], *([f"-# And {len(lines) - _IN_A_LIST} more."] if lines[_IN_A_LIST:] else [])]


def _news(view: View, recap: Recap) -> list[list[str]]:
    own, turning_points, rest = happenings.sorted_for(recap)
    changes = {each.id: _net_change(recap.then, view.party, each) for each in view.party.characters}
    mine = [f"{bold(each.name)} {changes.pop(each.id)}".strip() for each in recap.own if changes[each.id] or own]
    their_log = f"`/log character:{recap.own[0].name.replace('`', '')}`" if len(recap.own) == 1 else "`/log`"
    first = [*_first_few(mine), *_fitted(view, own, _OF_ONES_OWN, their_log)]
    second = _fitted(view, turning_points, _OF_TURNING_POINTS, "`/log`")
    third = _where_things_stand(recap.then, view.party, changes) + _enemies(recap.enemies_then, view.enemies)
    room = max(_OF_THE_REST_AT_LEAST, _LINES_OF_NEWS - len(first) - len(second) - len(third))
    third += _fitted(view, rest, room, "`/log`")
    if not recap.is_whole:
        third.append("-# There was more before all this, in `/log`.")
    elif not (first or second or third):
        third.append("Only small things have happened, such as Flux rolls. They are in `/log`.")
    return [
        first,
        ["**The others**" if recap.own else "**The party**", *second] if second else [],
        ["**Also**", *third] if first or second else third,
    ][: 3 if third else 2]


def _fitted(view: View, found: Sequence[Happening], room: int, log: str) -> list[str]:
    """The weightiest and latest, in the order that they happened, and where to find the others."""
    shown = sorted(sorted(found, key=lambda each: (each.weight, each.entry.seq))[-room:], key=lambda h: h.entry.seq)
    left_out = sum(each.times for each in found) - sum(each.times for each in shown)
    lines = [happenings.with_its_link(view, each.entry, each.line) for each in shown]
    return [*lines, f"-# And {left_out:,} more, in {log}."] if left_out else lines


def _where_things_stand(then: Party, now: Party, changes: dict[int, str]) -> list[str]:
    others = [f"{bold(each.name)} {changes[each.id]}" for each in now.characters if changes.get(each.id)]
    gone = [each.name for each in then.characters if not now.character(each.id)]
    return [
        *([f"🕰️ {then.scene.clock} → {now.scene.clock}"] if then.scene.clock != now.scene.clock else []),
        *_first_few(others),
        *([f"👋 No longer in the party: {', '.join(map(escape, gone))}"] if gone else []),
    ]


def _enemies(then: Sequence[Sighting], now: Sequence[Sighting]) -> list[str]:
    """A line for the enemies, if they have changed. A GM can change them with no public receipt."""
    alike: dict[Band, list[str]] = {}
    for enemy in now:
        if enemy.band is not Band.DEFEATED:
            alike.setdefault(enemy.band, []).append(enemy.name)
    bands = (f"{text.band(band)}: {text.few(names)}" for band, names in alike.items())
    return [f"👹 {dotted(*bands) or 'No enemy is standing'}"] if then != now else []


def _net_change(then: Party, now: Party, after: Character) -> str:
    if (before := then.character(after.id)) is None:
        return dotted("joined", text.pools_in_brief(stats.pools(after, now.rules)))
    old, new = ({wound.id: wound for wound in character.wounds} for character in (before, after))
    tired = stats.fatigue(before, then.rules), stats.fatigue(after, now.rules)
    return dotted(
        before.status is not after.status and f"is {'back up' if after.status == 'ok' else after.status}",
        text.pool_changes(stats.pools(before, then.rules), stats.pools(after, now.rules)),
        *(f"new {wound.severity.label} wound" for id, wound in new.items() if id not in old),
        *(f"{wound.severity.label} wound healed" for id, wound in old.items() if id not in new),
        tired[0] != tired[1] and f"fatigue {text.number(tired[0])} → {text.number(tired[1])}",
    )
