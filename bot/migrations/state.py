"""The state of play as formats 1 to 3 stored it. Documents and journal entries both hold pieces of it."""

from bot.migrations import Json, house_rules


def upgrade_party(party: Json) -> None:
    """Upgrades a party, or the earlier values of its parts that an entry keeps."""
    for kind in ("characters", "enemies", "remembered_enemies"):
        for creature in party.get(kind, ()):
            upgrade_creature(creature)
    for attack in party.get("pending", ()):
        upgrade_pending_attack(attack)
    if scene := party.get("scene"):
        house_rules.upgrade(scene.get("house_rules", {}))


def upgrade_creature(creature: Json) -> None:
    """Separates a creature's skills from its items. They were one list, called `attacks`."""
    held = creature.pop("attacks", ())
    creature["skills"] = [skill for skill in held if skill.get("count") is None]
    creature["items"] = [item for item in held if item.get("count") is not None]


def upgrade_pending_attack(attack: Json) -> None:
    """Renames each blow's skill, which was called its `move`."""
    for blow in attack["blows"]:
        rename(blow, "move", "skill")


def rename(stored: Json, old_key: str, new_key: str) -> None:
    """Moves a value to another key, if it is there."""
    if old_key in stored:
        stored[new_key] = stored.pop(old_key)
