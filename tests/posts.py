"""What the bot has posted, as a test reads it."""

import re

import simcord
from simcord.components import walk_components

BUTTON, MENU = 2, 3
UPDATE = 7


class Post:
    """One message, always as it stands now."""

    def __init__(self, world, stored):
        self._world, self._stored = world, stored
        self.id, self.channel_id = stored.id, stored.channel_id
        self.first_controls = self.controls

    @property
    def text(self):
        """Its words, with each mention of a command as the code that it was made from."""
        return re.sub(r"</([a-z ]+):\d+>(?:( )`([^`/]*)`)?", r"`/\1\2\3`", self.as_sent)

    @property
    def as_sent(self):
        return "\n".join([self._stored.content, *(embed["description"] for embed in self._stored.embeds)])

    @property
    def private(self):
        return self._stored.is_ephemeral

    @property
    def pinned(self):
        return self._stored.pinned

    @property
    def handle(self):
        return simcord.results.ResponseMessage(self._world.env, self._stored)

    @property
    def controls(self):
        return [each for each in walk_components(self._stored.components) if each["type"] in (BUTTON, MENU)]

    @property
    def buttons(self):
        return [each["label"] for each in self.controls if each["type"] == BUTTON]

    @property
    def options(self):
        return [option["label"] for each in self.controls for option in each.get("options", ())]

    @property
    def attachments(self):
        return self._stored.attachments

    @property
    def file(self):
        return self._world.env.backend.cdn.get(self.attachments[0]["url"])

    @property
    def everything(self):
        """All that a reader could learn from it, a text file included."""
        labels = [each.get("placeholder", "") for each in self.controls] + self.buttons + self.options
        is_text = self.attachments and not self.attachments[0]["filename"].endswith(".png")
        return "\n".join([self.text, *labels, self.file.decode() if is_text else ""])

    def delete(self):
        self._world.env.backend.delete_message(self.channel_id, self.id)

    def __repr__(self):
        return f"{'(private) ' if self.private else ''}{self.text}{f' {self.buttons}' if self.buttons else ''}"


class Answer:
    """What one interaction brought: its new messages, and the calls that the bot made for it."""

    def __init__(self, world, result, first_call):
        self.result = result
        self.calls = world.env.http_requests[first_call:]
        source = result._interaction.source_message_id
        sent = [message for message in (result.response, *result.followups) if message and message.id != source]
        stored = [message._message for message in sent]
        if source or result._interaction.ephemeral or (sent and sent[0].ephemeral):
            stored += _posted_to_the_channel(world, result._interaction, self.calls)
        self.posts = [Post(world, message) for message in sorted(stored, key=lambda message: message.id)]

    @property
    def text(self):
        return "\n".join(post.text for post in self.posts)

    @property
    def refused(self):
        return len(self.posts) == 1 and self.posts[0].private and self.text.startswith("🚫")

    @property
    def shows_its_options(self):
        """Whether others can read what was typed: the first answer was public, or a public one follows from it."""
        return not self.result.ephemeral or any(not each.ephemeral for each in self.result.followups)

    @property
    def pings(self):
        return pings_in(self.calls)

    def __getitem__(self, position):
        return self.posts[position]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return "\n".join(map(repr, self.posts))


def _posted_to_the_channel(world, interaction, calls):
    """The public messages that went straight to the channel, which their nonces tie to it."""
    bodies = (call.json or {} for call in calls if call.method == "POST")
    contents = [body["content"] for body in bodies if str(body.get("nonce")).startswith(f"{interaction.id}-")]
    newer = [each for id, each in world.env.backend.messages[interaction.channel_id].items() if id > interaction.id]
    return [each for each in newer if not each.interaction_metadata][: len(contents)]


def pings_in(calls):
    """The users whom Discord would notify, once for each message. A message that could ping anyone fails."""
    pinged = []
    for call in calls:
        body = (call.json or {}) if call.method == "POST" else {}
        body = {} if body.get("type") == UPDATE else body.get("data") or body
        if content := body.get("content"):
            allowed = body["allowed_mentions"]
            assert not allowed.get("parse") and not allowed.get("roles")
            pinged += [int(user) for user in allowed.get("users", ()) if f"<@{user}>" in content]
    return sorted(pinged)
