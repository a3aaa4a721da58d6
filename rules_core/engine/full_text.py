"""Having the full text of another card (612.6)."""

from dataclasses import fields

from rules_core.engine.dispatch import present
from rules_core.engine.layers.changes import CHANGES
from rules_core.engine.layers.plans import LAYER_OF, Layer
from rules_core.engine.state import Context
from rules_core.model.cards import Characteristics
from rules_core.model.changes import TakeFullText

LAYER_OF[TakeFullText] = Layer.TEXT


@CHANGES.of(TakeFullText)
def _take_full_text(change: TakeFullText, traits: Characteristics, context: Context) -> None:
    for model in present(change.model, context):
        for each in fields(Characteristics):
            setattr(traits, each.name, getattr(model.printed, each.name))
        traits.abilities += change.abilities
