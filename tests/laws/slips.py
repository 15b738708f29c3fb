"""The revisions that could be made to a script. Each function lists those that put one law most at risk."""

from dataclasses import dataclass

from tests.laws.lines import Line
from tests.laws.table import HEROES


@dataclass
class Slip:
    line: Line
    right: dict | None = None
    """The options of its correction. With none, the line is undone."""
    comes_first: bool = False
    """Whether it is too telling to leave to chance."""


def of_attacks(trial):
    """Slips in attacks and definitions that later lines use again."""
    yield Slip(trial.lines("enemy_attack")[0], comes_first=True)
    for line in trial.lines("condition"):
        if any(later.options["name"] == line.options["name"] for later in trial.lines("recalled_condition")):
            yield Slip(line, comes_first=True)
    for line in trial.lines("saved_attack", "attack_by_name", "repeated_attack", "pending_attack", "enemy_attack"):
        yield Slip(line, trial.pick([{"amount": "4"}, {"amount": "3d6+1"}, {"flux": "Voltik"}]))
    yield Slip(trial.lines("skill_use")[0], {"amount": "2d6"}, comes_first=True)
    yield Slip(trial.lines("item_use")[0], {"amount": "3d4 THP"}, comes_first=True)
    for line in trial.lines("group_attack", "standing_orders"):
        yield from (Slip(line, {"amount": "9", "by": (attacker,)}) for attacker in trial.attackers(line)[-1:])
    yield from (Slip(line, {"pool": "FHP"}) for line in trial.lines("healing"))
    yield from (Slip(line, {"half": line.options["target"][:1]}) for line in trial.lines("hit")[:1])
    yield from map(Slip, trial.lines("saved_attack", "condition", "enemy_edit", "skill", "item", "item_use"))


def of_dice(trial):
    """Slips that change who rolls in an entry, or in what order."""
    for line in trial.lines("enemy_attack", "hit", "item_use"):
        kept, others = line.options["target"][-1:], [each for each in HEROES if each not in line.options["target"]]
        yield Slip(line, {"target": trial.pick([kept, (others[0], *kept), line.options["target"][::-1]])})
    yield Slip(trial.pick(trial.lines("enemy_attack")), {"amount": "1d8+2d6"}, comes_first=True)
    yield from map(Slip, trial.lines("condition", "pending_attack", "settled_attack", "gift", "skill_use"))


def of_wounds(trial):
    """Slips that take a wound or a collapse away, or move it."""
    yield Slip(trial.lines("wound")[0], comes_first=True)
    yield _sooner_collapse(trial)
    yield from (Slip(line, {"amount": "1"}) for line in trial.lines("collapse"))
    yield from map(Slip, trial.lines("wound", "collapse", "fumble", "waking", "reveal", "reserve"))


def of_secrets(trial):
    """Slips about enemies that players do not know by their present names, and about secret rolls."""
    hidden = [trial.table.handles[each.id] for each in trial.table.party.enemies if not each.known]
    for line in trial.lines("hit_on_the_hidden"):
        yield Slip(line, {"target": ("Oren",)})
    for line in trial.lines("hit", "secret_roll"):
        yield from (Slip(line, {"target": (enemy,)}) for enemy in hidden)
    yield from (Slip(line, {"amount": "3"}) for line in trial.lines("secret_roll"))
    yield from map(Slip, trial.lines("end", "withdrawal", "secret_rename", "hit_on_the_hidden", "secret_roll"))


def of_results(trial):
    """Slips in the amount of a hit on one character, and those that change a status or what players know."""
    yield _sooner_collapse(trial)
    yield Slip(trial.lines("collapse")[-1], {"amount": "2"}, comes_first=True)
    yield Slip(trial.lines("end")[0], comes_first=True)
    for line in trial.lines("secret_roll", "group_attack"):
        if line.options["target"][0] in HEROES:
            yield Slip(line, {"amount": "65"})
    yield from map(Slip, trial.lines("wound", "collapse", "waking", "gift", "withdrawal"))


def of_any_kind(trial):
    """The slips of the other families, and the undoing of any line at all."""
    for family in (of_attacks, of_dice, of_wounds, of_secrets):
        yield from (slip for slip in family(trial) if slip.right)
    yield from map(Slip, trial.script)


def _sooner_collapse(trial):
    """Makes the last hit before the first collapse bring that collapse about."""
    collapse = trial.lines("collapse")[0]
    hit = [line for line in trial.lines("hit") if line.number < collapse.number][-1]
    return Slip(hit, {"target": collapse.options["target"], "amount": "90"}, comes_first=True)
