"""Having the full text of another card (612.6), its creature types, or its variants of a keyword (702.1c)."""

from dataclasses import fields

from rules_core.engine.dispatch import present, select
from rules_core.engine.evaluate.qualities import traits_of
from rules_core.engine.layers.changes import CHANGES
from rules_core.engine.layers.plans import LAYER_OF, Layer
from rules_core.engine.state import Context
from rules_core.model.abilities import Keyword
from rules_core.model.cards import Characteristics
from rules_core.model.changes import GrantKeywordOf, TakeCreatureTypesOf, TakeFullText
from rules_core.model.type_words import SUBTYPES

LAYER_OF[TakeFullText] = Layer.TEXT
LAYER_OF[TakeCreatureTypesOf] = Layer.TYPE
LAYER_OF[GrantKeywordOf] = Layer.ABILITY


@CHANGES.of(TakeFullText)
def _take_full_text(change: TakeFullText, traits: Characteristics, context: Context) -> None:
    for model in present(change.model, context):
        for each in fields(Characteristics):
            setattr(traits, each.name, getattr(model.printed, each.name))
        traits.abilities += change.abilities


@CHANGES.of(GrantKeywordOf)
def _grant_variants(change: GrantKeywordOf, traits: Characteristics, context: Context) -> None:
    ending = change.name.removeprefix("land")
    for model in select(change.models, context):
        keywords = (each for each in traits_of(model).abilities if isinstance(each, Keyword))
        traits.abilities += tuple(each for each in keywords if each.name.endswith(ending))


@CHANGES.of(TakeCreatureTypesOf)
def _take_creature_types(change: TakeCreatureTypesOf, traits: Characteristics, context: Context) -> None:
    for model in present(change.model, context):
        traits.subtypes = traits.subtypes - SUBTYPES["Creature"] | model.traits.subtypes & SUBTYPES["Creature"]
