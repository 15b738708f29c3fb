"""Option types that several commands share: fixed choices, and names with autocomplete."""

from discord.app_commands import AppCommandChannel, AppCommandThread, Transform

from bot.campaign.document import PlayersHeal
from bot.cogs import suggestions
from bot.cogs.transformers import AnyPlace, OneOf, Suggested, SuggestedEntries, SuggestedParties, SuggestedSkills
from bot.rules.terms import DamageType, Effect, Flux, Pool, Severity, WoundKind
from bot.ui.screens.help import TOPICS

# Several creatures, with commas between
Targets = Transform[str, Suggested(suggestions.targets, several=True)]
TargetsOrReserves = Transform[str, Suggested(suggestions.targets_and_reserves, several=True)]
Characters = Transform[str, Suggested(suggestions.characters_and_party, several=True)]
Attackers = Transform[str, Suggested(suggestions.attackers, several=True)]
Owners = Transform[str, Suggested(suggestions.owners, several=True)]
Enemies = Transform[str, Suggested(suggestions.enemies_and_reserves, several=True)]
HiddenEnemies = Transform[str, Suggested(suggestions.hidden_enemies, several=True)]
Groups = Transform[str, Suggested(suggestions.groups, several=True)]

# One creature
AnyCharacter = Transform[str, Suggested(suggestions.characters)]
AnyCreature = Transform[str, Suggested(suggestions.creatures)]
OwnCharacter = Transform[str, Suggested(suggestions.controlled_characters)]
EnemyName = Transform[str, Suggested(suggestions.remembered_enemies)]

# Skills, items and conditions
SavedAttack = Transform[str, SuggestedSkills(lambda skill: (skill.dice or skill.then) and not skill.is_item)]
SavedAttackOrNone = Transform[
    str, SuggestedSkills(lambda skill: (skill.dice or skill.then) and not skill.is_item, "none")
]
SkillName = Transform[str, SuggestedSkills(lambda skill: not skill.is_item)]
ItemName = Transform[str, SuggestedSkills(lambda skill: skill.is_item)]
SkillOrItem = Transform[str, SuggestedSkills(lambda skill: skill.count != 0)]
KnownItem = Transform[str, Suggested(suggestions.known_items)]
ConditionName = Transform[str, Suggested(suggestions.remembered_conditions)]
PresentCondition = Transform[str, Suggested(suggestions.present_conditions)]

# Other free text
Lasts = Transform[
    str, Suggested(("1 round", "2 rounds", "3 rounds", "save ends", "battle", "1 h", "8 h", "until removed"))
]
Reach = Transform[str, Suggested(("me", "1 ally", "allies", "1 enemy", "2 enemies", "3 enemies", "enemies"))]
Attribute = Transform[str, Suggested(suggestions.attributes)]
Detail = Transform[str, Suggested(suggestions.wound_details)]
FluxTypes = Transform[str, Suggested(suggestions.FLUX_NAMES, several=True)]
Hour = Transform[str, Suggested(("morning", "noon", "dusk", "nightfall", "midnight", "dawn"))]

# Journal entries, places and parties
AnyEntry = Transform[int, SuggestedEntries(correctable=False)]
CorrectableEntry = Transform[int, SuggestedEntries(correctable=True)]
Place = Transform[AppCommandChannel | AppCommandThread, AnyPlace()]
PartyName = Transform[str, SuggestedParties()]

# Fixed choices
DamageTypeChoice = Transform[DamageType, OneOf.terms(DamageType)]
FluxChoice = Transform[Flux, OneOf.terms(Flux)]
FluxOrNone = Transform[str, OneOf.terms(Flux, **{"None": "none"})]
PoolChoice = Transform[Pool, OneOf.terms(Pool)]
KindChoice = Transform[WoundKind, OneOf.terms(WoundKind)]
SeverityChoice = Transform[Severity, OneOf.terms(Severity)]
EffectOption = Transform[str, OneOf.terms(Effect, Random="random")]
HealingChoice = Transform[PlayersHeal, OneOf.terms(PlayersHeal)]
Topic = Transform[str, OneOf({topic: topic for topic in TOPICS})]
