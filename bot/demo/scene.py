"""The scene that the demo opens on: an ambush has just brought Mira down."""

from typing import Any

GM = "GM"
PLAYERS = ("Kael", "Mira", "Oren")

OPENING: list[tuple[str, str, dict[str, Any]]] = [
    (GM, "party create", {"name": "Skyfarers"}),
    ("Kael", "character create", {"name": "Kael", "hp": 20, "affinity": "Fenil", "fhp": 5, "defense": 2, "focus": 5}),
    ("Mira", "character create", {"name": "Mira", "hp": 14, "affinity": "Wava", "fhp": 6, "defense": 1, "con": 3}),
    (
        "Oren",
        "character create",
        {"name": "Oren", "hp": 25, "affinity": "Lumir", "armor": "2 Wava", "attributes": "DEX +3"},
    ),
    (GM, "tension add", {"count": 2}),
    (GM, "damage", {"target": "Kael", "amount": "2d6+3", "flux": "Ivris"}),
    (GM, "damage", {"target": "Mira", "amount": "3d6", "flux": "Voltik", "note": "The storm drake dives"}),
]
OPENING_DICE = (4, 2, 5, 3, 4)

WHAT_TO_TRY = """\
Mira is down. Switch people with “Viewing as”, and try this:
1. As Kael or Oren, press Give Wava until she has two dice.
2. As the GM, pick her wound’s effect, then type /rest.
3. As Mira, press Treat a wound. After that, /help leads on."""
