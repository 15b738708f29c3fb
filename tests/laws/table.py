"""One party that plays a script, and knows each thing in it by a handle that is the same in every party.

A character's handle is their first name. Any other is a tuple that begins with the line that made the thing.
"""

from collections import defaultdict

HEROES = {"Kael": "Fenil", "Mira": "Wava", "Oren": "Lumir"}


class Table:
    def __init__(self, world, dealer, *, events_were=None, events_gone=()):
        self.world, self._dealer = world, dealer
        self.is_oracle = events_were is not None
        """Whether it plays a script again, spelling out what each line first meant."""
        self.gm = world.gm.at(world.guild.create_text_channel("table"))
        self.party = None
        self.handles = {}
        """By id."""
        self.entries, self.answers = {}, {}
        """By the number of each line that counted: its last entry, and all that was posted in answer."""
        self.events = {}
        """The handle of each collapse and waking, by its line, character and kind. A collapse's wound shares it."""
        self.saved, self.latest, self.ordered = defaultdict(dict), {}, {}
        """By attacker, in an oracle: the attacks that they should have, and the name of the one in their orders."""
        self.names_had, self.names_known = set(), set()
        """Every name that an enemy has had, and those that it had while players knew it."""
        self._events_were = events_were or ()
        self._events_gone = events_gone
        self._posts = []
        self._last_entry = 0
        self._round_line = 0

    async def found(self):
        await self.gm("party create", name=f"Party {len(await self.world.stored())}")
        for name, flux in HEROES.items():
            await self.player(name)("character create", name=name, hp=36, fhp=4, evade=6, affinity=flux)
        await self.look()
        self.handles = {each.id: each.name for each in self.party.characters}
        return self

    async def play(self, line):
        """Plays a line, and returns whether it counted."""
        entry, posts = self._last_entry, len(self._posts)
        self._line = line.number
        with self._dealer.dealing(self, line):
            await line.kind(self, line)
            if self.is_oracle and self._last_entry == entry:
                await self._keep_the_hands_of(line)
                entry = self._last_entry
        await self.world.settle()
        if self._last_entry > entry:
            self.entries[line.number] = self._last_entry
            self.answers[line.number] = "\n".join(post.text for post in self._posts[posts:])
        return line.number in self.entries

    async def type(self, command, /, *, person=None, **options):
        """Types a command for those of its creatures who are there, and returns whether it was carried out."""
        typed = self.spelled(options)
        if any(options.get(name) and name not in typed for name in ("target", "by", "character")):
            return False
        return await self.hear(await (person or self.gm).tries(command, **typed))

    async def press(self, action, *ids, person=None, value=None):
        """Presses the newest posted control for that action and those ids, and returns whether it did anything."""
        if not (found := self.control(action, *ids)):
            return False
        post, control = found
        return await self.hear(await (person or self.gm).press_id(post, control["custom_id"], value and [value]))

    async def hear(self, answer):
        entry, before = self._last_entry, self.party
        self._posts += answer.posts
        self.answer = answer
        await self.look()
        self._hand_out_handles(before)
        return self._last_entry > entry

    async def look(self):
        loaded = await self.world.loaded(self.gm)
        self.party, self._last_entry = loaded.party, loaded.campaign.last_entry
        self.names_had |= {each.name for each in self.party.enemies}

    async def state(self):
        """The export. An oracle types every attack in full, so the attacks on its sheets are those that it noted."""
        export = await self.world.export(self.gm)
        for sheet, creature in zip((*export["characters"], *export["enemies"]), self.party.creatures, strict=True):
            handle = self.handles.get(creature.id)
            sheet["skills"] = {skill["name"]: skill for skill in sheet["skills"]}
            sheet["skills"] |= {name: _exported(move) for name, move in self.saved[handle].items()}
            if handle in self.latest and handle in HEROES:
                sheet["latest_attack"] = _exported(self.latest[handle])
            if handle in self.ordered:
                sheet["orders"]["attack"] = self.ordered[handle]
        return export | {"name": ""}

    def player(self, hero):
        return getattr(self.world, hero.lower()).at(self.gm.channel)

    def find(self, handle):
        """The creature, wound or pending attack with that handle, if it is there."""
        wounds = (wound for each in self.party.characters for wound in each.wounds)
        things = (*self.party.creatures, *wounds, *self.party.pending)
        return next((each for each in things if self.handles.get(each.id) == handle), None)

    def event(self, hero, kind):
        """Names a collapse or a waking. One on a new line is the earliest of first play that has not happened yet.

        An event that an earlier revision did away with is not there to be moved, so it can't be that one.
        """
        here = self._line, hero, kind
        taken = {*self.events.values(), *self._events_gone}
        free = (each for each in self._events_were if each[1:] == here[1:] and each not in taken)
        return self.events.setdefault(here, here if here in self._events_were else next(free, here))

    def focus_roll(self, hero):
        """Names a Focus roll in battle. It is this line's own from first play, or else a free one of this round."""
        own = (each for each in self._events_were if each[:2] == (self._line, hero) and each[2].startswith("focus"))
        kind = next((each[2] for each in own), f"focus in round {self._round_line}")
        return self.event(hero, kind)

    async def _keep_the_hands_of(self, line):
        """A Focus roll stays in its round, though the line that made it is dropped."""
        for number, hero, kind in self._events_were:
            if number == line.number and kind.startswith("focus") and self.party.scene.battle:
                await self.type("flux roll", person=self.player(hero))

    def spelled(self, options):
        """The options as they are typed, where a tuple of handles is the names that those creatures now have."""
        names = {
            option: ", ".join(each.name for each in map(self.find, handles) if each)
            for option, handles in options.items()
            if isinstance(handles, tuple)
        }
        return {option: value for option, value in (options | names).items() if value not in (None, "")}

    def control(self, action, *ids):
        for post in reversed(self._posts):
            for control in post.controls:
                _, its_action, _, its_ids, *_ = control["custom_id"].split(":")
                if its_action == action and its_ids.split(".")[: len(ids)] == list(map(str, ids)):
                    return post, control
        return None

    def _hand_out_handles(self, before):
        if self.party.scene.battle != before.scene.battle:
            self._round_line = self._line
        for position, enemy in enumerate(self._new(self.party.enemies)):
            self.handles[enemy.id] = self._line, position
        for attack in self._new(self.party.pending):
            self.handles[attack.id] = self._line, self.handles[attack.blows[0].attacker.id]
        for now, was in zip(self.party.characters, before.characters, strict=True):
            hero = self.handles[now.id]
            handle = self.event(hero, "collapse") if now.rescue and not was.rescue else (self._line, hero, "wound")
            self.handles |= {wound.id: handle for wound in self._new(now.wounds)}
        self.names_known |= {each.name for each in self.party.enemies if each.known}

    def _new(self, things):
        return [each for each in things if each.id not in self.handles]


def _exported(attack):
    return {"name": attack.name, "dice": attack.dice, "type": attack.type, "flux": attack.flux}
