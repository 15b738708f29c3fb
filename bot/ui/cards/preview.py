"""What a GM sees, in private, before an undo or a correction changes later results."""

from bot.actions.revisions import Corrected, Undone
from bot.service.journal.results import Preview
from bot.service.views.view import View
from bot.ui import people, text
from bot.ui.controls import Button, ButtonAction, Route
from bot.ui.message import Reply, private
from bot.ui.steps import narrate


def question(view: View, preview: Preview) -> Reply:
    heading, *differences = preview.steps
    verb = "Correct" if isinstance(heading, Corrected) else "Undo" if isinstance(heading, Undone) else "Bring back"
    changes = map(text.change, heading.changes) if isinstance(heading, Corrected) else ()
    return private(
        *(["Play has moved on, so here it is afresh."] if preview.is_afresh else []),
        text.dotted(f"🔎 **{verb} entry {getattr(heading, 'seq', '')}?**", *changes),
        f"-# {narrate(preview.revised_steps)[0]}",
        *(people.mentioned(view, line) for line in narrate(differences)),
        "-# Nothing changes until you confirm.",
        rows=[[Button("Confirm", Route(ButtonAction.CONFIRM, view.id, (preview.id,)), style="primary")]],
    )
