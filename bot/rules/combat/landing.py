"""Sharing blows out among their targets: those of several attackers, and those that follow one another in one use."""

from collections.abc import Collection, Iterable, Sequence

from bot.rules.combat import aiming, arriving, returning, sides
from bot.rules.combat.reaching import Landing, reach
from bot.rules.combat.strikes import Side
from bot.rules.health import wounds
from bot.rules.play import Doing, Play, Skipped, is_secret
from bot.rules.state import Blow, Character, Creature


def still_present(play: Play, ids: Iterable[int]) -> list[Creature]:
    """The creatures with these ids, but for any that have left the party."""
    creatures = (play.party.creature(id) for id in ids)
    return [creature for creature in creatures if creature]


def land(
    play: Play,
    blows: Iterable[Blow | None],
    targets: Sequence[Creature],
    half: Collection[int],
    *,
    take_turns: bool,
    pending: int = 0,
) -> None:
    """Lands each blow on every target or, with `take_turns`, on the next one who stands. None is a turn that is lost.

    Three blows that take turns at Kael and Mira go to Kael, Mira and Kael. If the first drops Kael, Mira takes the
    other two. A blow with targets of its own goes to those instead.
    """
    turn = 0
    reached: set[int] = set()
    for blow in blows:
        its_share = targets
        if take_turns:
            turn = _next_standing(play, targets, turn)
            its_share = [targets[turn]]
        if blow is not None:
            its_targets = still_present(play, (each.id for each in blow.targets)) or its_share
            with play.group(Doing.USE, blow.attacker.id, pending):
                _land_or_return(play, blow, its_targets, half, pending)
            reached.update(target.id for target in its_targets)
        turn += 1
    if take_turns:
        _tell_who_was_missed(play, targets, reached)


def _land_or_return(play: Play, blow: Blow, aimed_at: Sequence[Creature], half: Collection[int], pending: int) -> None:
    """Lands a use on those whom it finds. What it turns out not to need is given back."""
    targets = arriving.targets_on_arrival(play, blow, aimed_at)
    if not targets:
        returning.give_back(play, blow, pending)
        return
    _land_one_use(play, blow, targets, half, pending)
    returning.give_back_spare_items(play, blow, len(targets))


def _land_one_use(play: Play, blow: Blow, targets: Sequence[Creature], half: Collection[int], pending: int) -> None:
    """Lands a blow on all its targets, then those that follow it on one each in turn, and last any wounds."""
    landing = Landing(half if blow.half is None else [each.id for each in blow.half], pending)
    before = play.party
    reach(play, blow, targets, landing)
    _land_what_follows(play, blow, targets, landing)
    for id in dict.fromkeys(landing.to_wound):
        _wound_once(play, before.character(id), play.party.character(id))


def _land_what_follows(play: Play, blow: Blow, targets: Sequence[Creature], landing: Landing) -> None:
    """Lands the skills in a `then`. Those that attack go round the targets who still stand.

    One that helps begins with its user. If the use itself was aimed at friends, its attacks go to the usual foe.
    """
    user = play.party.creature(blow.attacker.id)
    if user is None:
        return
    foes = targets
    if sides.side_for(blow.skill, play.rules) is Side.FRIENDS:
        usual_foe = aiming.usual_foe(play.party, user)
        foes = [usual_foe] if usual_foe else []
    next_foe = 0
    for part in blow.then:
        first_target: Creature | None = play.current(user)
        if sides.side_for(part.skill, play.rules) is not Side.FRIENDS:
            if not part.targets:
                foes = _foes_left(play, blow, foes)
            next_foe = _next_standing(play, foes, next_foe) if foes else 0
            first_target = _standing_at(play, foes, next_foe)
            next_foe += 1
        if part.skill.targets and first_target is None:
            first_target = aiming.usual_foe(play.party, play.current(user))
        its_targets = still_present(play, (each.id for each in part.targets))
        if first_target and not its_targets:
            its_targets = aiming.beginning_with(play.party, play.current(user), part.skill, first_target)
        if its_targets:
            reach(play, part, its_targets, landing)
        else:
            play.skip(user, f"{user.name}’s {part.skill.name} is skipped: no target of {blow.skill.name} still stands.")


def _foes_left(play: Play, blow: Blow, foes: Sequence[Creature]) -> Sequence[Creature]:
    """The same foes while any stands, and then the one that the attack goes on to."""
    if not foes or any(play.current(each).hp for each in foes):
        return foes
    another = arriving.go_on(play, blow, foes[-1])
    return [another] if another else []


def _standing_at(play: Play, foes: Sequence[Creature], place: int) -> Creature | None:
    """The foe at this place in the list, if they still stand."""
    foe = play.current(foes[place]) if foes else None
    return foe if foe and foe.hp else None


def _wound_once(play: Play, before: Character | None, now: Character | None) -> None:
    """Wounds a character, unless the same use has done so already by taking them down."""
    if before and now and not now.dead and len(now.wounds) == len(before.wounds):
        wounds.inflict(play, now, wounds.as_in_a_collapse(play.rules))


def _tell_who_was_missed(play: Play, targets: Sequence[Creature], reached: Collection[int]) -> None:
    missed = dict.fromkeys(target.name for target in targets if target.id not in reached and target.hp)
    if missed:
        play.tell(Skipped(f"Nobody reached {' or '.join(missed)}.", secret=any(map(is_secret, targets))))


def _next_standing(play: Play, targets: Sequence[Creature], turn: int) -> int:
    """The place of the target whose turn it is. Whoever has dropped is passed over, while another still stands."""
    in_order = [(turn + step) % len(targets) for step in range(len(targets))]
    return next((place for place in in_order if play.current(targets[place]).hp), in_order[0])
