"""What Discord shows beside the options that the commands of several cogs have."""

TARGETS = "Who: one or more names with commas between, or me, party or enemies"
CHARACTERS = "Who: one or more characters with commas between, or me or party"
HALF = "The targets who take half, as after a save"
NOTE = "What happened, for everyone to read on the receipt and in the log"
STUNS = "True if the condition stops its bearer from acting. Default: True for Stunned, Asleep and the like"
BONUS = "The condition’s change to the damage of its bearer’s attacks, such as +1d4 or -2"
DAMAGE_TYPE = "Normal meets Defense, Piercing ignores it, Direct goes straight to HP. Default: Normal"
FORGET_ATTACK = "A saved attack to forget"
SHEET = {
    "name": "Up to 64 characters, with no comma",
    "hp": "Max HP: core health, slow to come back",
    "affinity": "One or more Flux types, such as Wava or Ivris, Lumir",
    "fhp": "Max FHP: the Fluxical layer, lost before HP",
    "defense": "Taken off every Normal hit",
    "con": "CON modifier, which treats injuries",
    "int_": "INT modifier, which treats traumas",
    "focus": "Flux Dice in a Focus roll, up to 50. Default: 4",
    "speed": "Speed, which some wounds reduce. Default: 5",
    "armor": "Adds to Defense: 4, or 4 Wava for typed armor, or none",
    "attributes": "Other modifiers for /check, such as DEX +3, STR -1. DEX none removes one, and none all",
    "refreshes_fhp": "True if they renew their own FHP, so that it never fades",
    "player": "GM: who plays them, if not you",
    "evade": "From 0 to 20. An attack misses if their d20 shows this or less",
    "resist": "Flux types of which they take half, or none",
    "immune": "Flux types of which they take nothing, or none",
    "npc": "GM: True for a companion whom no round waits for, and nobody is pinged for",
}
"""The descriptions of the options that creating and editing a character share."""
CURRENT = {
    "current_hp": "GM: set HP outright. To or from 0, they go down or wake with no wound",
    "current_fhp": "GM: set FHP outright",
    "current_thp": "GM: set THP outright",
}
"""The descriptions of the options that set a pool, for characters and enemies alike."""
