"""The party's food, which is counted once a GM gives a number."""

from collections.abc import Collection
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.rules.play import Play, Step
from bot.rules.state import Character, Clock, Party
from bot.rules.survival import fatigue


class RationsChanged(Step, frozen=True, tag="rations_changed"):
    """A GM changed the number of rations. None stands for rations that are not counted."""

    before: int | None
    after: int | None
    fed: tuple[str, ...] = ()
    still_hungry: tuple[str, ...] = ()
    left: int | None = None
    days: int | None = None


class RationsEaten(Step, frozen=True, tag="rations_eaten"):
    """The rations that were eaten on all the days of one action."""

    eaten: int
    left: int


class FedOnReturn(Step, frozen=True, tag="fed_on_return"):
    name: str
    left: int


class WentWithout(Step, frozen=True, tag="went_without"):
    """The day began with no ration for these characters."""

    names: tuple[str, ...]
    at: Clock
    left: int = 0
    """The rations left over. They are less than a day's share, where a house rule makes that more than one."""


def add(play: Play, more: int) -> None:
    """Adds rations to the store, or with a negative number takes some away."""
    had = play.scene.rations or 0
    if had + more < 0:
        raise Refusal(f"The party has only {had:,}, so it can’t lose {-more:,}. set:0 takes them all.")
    restock(play, had + more)


def restock(play: Play, rations: int | None) -> None:
    """Sets the number, and feeds at once whoever had none. With None, everybody is taken to eat again."""
    before = play.scene.rations
    if rations == before:
        as_it_is = "Rations are not counted" if rations is None else f"The party has {rations:,}"
        raise Refusal(f"{as_it_is} as it is, so nothing changed.")
    if rations is not None:
        limits.within("Rations", rations)
    play.scene = replace(play.scene, rations=rations)
    fed, unfed = feed_the_hungry(play)
    step = RationsChanged(
        before,
        rations,
        _names_of_the_living(fed),
        _names_of_the_living(unfed),
        play.scene.rations,
        days_left(play.party),
    )
    play.tell_first(step, *fed)


def feed_the_hungry(play: Play) -> tuple[list[Character], list[Character]]:
    """Gives a ration at once to whoever went without one, as far as they go. Returns who got one and who did not."""
    is_counted = play.scene.rations is not None
    hungry = [each for each in play.party.characters if each.out_of_rations and (each.present or not is_counted)]
    fed, unfed = _share_out(play, hungry)
    _feed(play, fed)
    return fed, unfed


def start_the_day(play: Play, guests: Collection[int] = ()) -> None:
    """Feeds everyone as far as the rations go, and marks the others as going without. An inn's `guests` need none."""
    had = play.scene.rations or 0
    fed, unfed = _share_out(play, [each for each in eaters(play.party) if each.id not in guests])
    _feed(play, fed)
    left = play.scene.rations or 0
    if left != had:
        _tell_eaten(play, had - left, left)
    newly_hungry = [character for character in unfed if not character.without_food]
    if newly_hungry:
        for character in newly_hungry:
            play.put(replace(character, without_food=True, out_of_rations=True))
        play.tell(WentWithout(tuple(each.name for each in newly_hungry), play.scene.clock, left), *newly_hungry)


def feed_on_return(play: Play, character: Character) -> None:
    """Feeds someone who was left without a ration, and was away when more came."""
    if not (character.present and character.out_of_rations):
        return
    fed, _ = _share_out(play, [character])
    if fed:
        play.tell(FedOnReturn(character.name, play.scene.rations or 0), character)
        _feed(play, fed)


def just_went_without(play: Play, character: Character) -> bool:
    """Whether the day starts at this very moment, and is the first to leave them without a ration."""
    at_this_moment = (step for step in play.steps if isinstance(step, WentWithout) and step.at == play.scene.clock)
    return any(character.id in step.about for step in at_this_moment)


def eaters(party: Party) -> list[Character]:
    """Who eats from the store: everyone present, unless a GM has marked them as going without."""
    return [each for each in party.characters if each.present and (each.out_of_rations or not each.without_food)]


def days_left(party: Party) -> int | None:
    """On how many mornings there is enough for everyone. None if they are not counted, or nobody eats."""
    eaten_a_day = len(eaters(party)) * party.rules.fatigue.rations_a_day
    if party.scene.rations is None or not eaten_a_day:
        return None
    return party.scene.rations // eaten_a_day


def _share_out(play: Play, characters: list[Character]) -> tuple[list[Character], list[Character]]:
    """Takes rations from the store for the hungriest first, and returns who gets some and who does not."""
    in_line = sorted(characters, key=lambda each: (-each.hungry_minutes, not each.without_food))
    rations = play.scene.rations
    if rations is None:
        return in_line, []
    share = play.rules.fatigue.rations_a_day
    fed = in_line[: rations // share]
    play.scene = replace(play.scene, rations=rations - len(fed) * share)
    return fed, in_line[len(fed) :]


def _feed(play: Play, characters: list[Character]) -> None:
    for character in characters:
        if character.without_food:
            fatigue.feed(play, character)


def _names_of_the_living(characters: list[Character]) -> tuple[str, ...]:
    return tuple(each.name for each in characters if not each.dead)


def _tell_eaten(play: Play, eaten: int, left: int) -> None:
    """Adds a day's meal to those that this action has told of already."""
    earlier = next((step for step in play.steps if isinstance(step, RationsEaten)), None)
    if earlier:
        play.retell(earlier, RationsEaten(earlier.eaten + eaten, left))
    else:
        play.tell(RationsEaten(eaten, left))
