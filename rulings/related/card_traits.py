"""The kinds of ability that a card has, told from the set phrases of Oracle text. No ability need be read whole."""

import re
from functools import lru_cache

from rulings.names.index import short_names
from rulings.records import Card

_TRIGGER = r"(?:^|— |\")(?:when|whenever|at)\b"
_PT = r"[\dx*]+/[\dx*]+"
_BASIC = r"(?:plains|islands?|swamps?|mountains?|forests?)"
_COLOR = r"(?:white|blue|black|red|green|colorless)"

# Matched against the text in lower case, without reminders, and with "~" for the card itself.
_TEXT = {
    "trigger": _TRIGGER,
    "etb": r"when(?:ever)? [^,.]*\benters?\b",
    "watch_etb": r"whenever [^,.]*\b(?:a|an|another|more) [^,.]*\benters?\b",
    "leaves": (
        r"when(?:ever)? [^,.]*(?:\bdies?\b|leaves? the battlefield|graveyard from the battlefield)"
        r"|^(?:persist|undying|modular|afterlife|soulshift)"
    ),
    "from_anywhere": r"when(?:ever)? [^,.]*graveyard from anywhere",
    "cast_trigger": r"when(?:ever)? [^,.]*\bcasts?\b|^(?:prowess|storm|cascade|extort)",
    "attack_trigger": r"when(?:ever)? [^,.]*\battacks?\b|^(?:exalted|battle cry|annihilator|myriad)",
    "block_trigger": r"when(?:ever)? [^,.]*(?:\bblocks\b|becomes blocked)",
    "damage_trigger": r"when(?:ever)? [^,.]*\b(?:deals?|dealt) [^,.]*damage",
    "target_trigger": r"becomes? the target|^ward",
    "tap_trigger": r"becomes? (?:un)?tapped",
    "gain_trigger": r"whenever [^,.]*gains? life",
    "draw_trigger": r"whenever [^,.]*\bdraws?\b",
    "step_trigger": r"(?:^|— |\")at the beginning",
    "intervening": rf"{_TRIGGER}[^,.]*, if |^(?:evolve|persist|undying)",
    "state_trigger": (
        r"when (?:you control no|there are|you have|a player has"
        r"|~ has|no |an opponent controls|~'s power)"
    ),
    "delayed": (
        r"at the beginning of (?:the|your|that|their)\b[^,.]* (?:next|turn's)|at end of combat"
        r"|\. when(?:ever)? [^,.]*(?:this turn|next)"
    ),
    "reflexive": r"when you do\b",
    "more_triggers": r"triggers an additional",
    "no_triggers": r"cause abilities[^.]* to trigger",
    "if_you_do": r"\bif (?:you|they|that player|the player) do(?:es)?(?:n't)?,",
    "unless": r"\bunless\b[^.]*\b(?:pays?|sacrifices?|discards?)",
    "activated": r"^[^\"\n]*: |^(?:equip|cycling|crew)",
    "tap_cost": r"\{t\}[^:.\n]*:",
    "untap_cost": r"\{q\}",
    "tap_others": r"tap (?:an|two|three|four|five|x|any number of) untapped|^(?:convoke|improvise|crew)|waterbend",
    "sacrifice_cost": r"sacrifice [^.:\n]*:|cost to cast[^.]*sacrifice",
    "limited_use": r"only once",
    "sorcery_speed": r"only as a sorcery|any time they could cast a sorcery",
    "mana_ability": r": [^\n]*\badds? ",
    "mana_trigger": r"whenever [^,.]*(?:\btap[^,.]*for (?:mana|\{)|to add)",
    "mana_instead": r"\bif [^,.]*\btap[^,.]*for [^,.]*mana",
    "could_produce": r"could produce",
    "mana_rider": r"spend this mana|that mana is spent|spend only",
    "mana_as_though": r"as though it were mana|mana of any (?:type|color) can be spent",
    "mana_spent": r"(?:was|were|mana) spent to|^sunburst",
    "keep_mana": r"unspent|don't lose this mana",
    "no_activation": r"can't be activated|can't activate",
    "ability_cost": r"abilities[^.]* cost [^.]*(?:more|less)",
    "loyalty": r"^[+−-]?[\dx]+:",
    "target": r"\btargets?\b|^enchant ",
    "targets": r"\btarget\b[^\n]*\btarget\b|(?:two|three|x|number of) (?:other )?target",
    "retarget": r"change (?:the|a|any) target|choose new targets for target",
    "divide": r"divided|distribute",
    "modal": r"choose (?:one|two|three|up to \w+)[^.\n]*(?:—|\. )",
    "counterspell": r"counter (?:target|that|it|all)",
    "counter_ability": r"counter [^.]*abilit",
    "uncounterable": r"can't be countered",
    "cost_up": r"costs? [^.]*more to|costs three mana",
    "cost_down": r"costs? [^.]*less to|^(?:affinity|emerge|undaunted)",
    "additional_cost": (
        r"(?:additional cost|cost an additional)"
        r"|^(?:(?:multi)?kicker|buyback|entwine|escalate|replicate|splice|conspire|retrace|jump-start)"
    ),
    "alternative_cost": (
        r"rather than pay"
        r"|^(?:flashback|overload|evoke|madness|(?:mega)?morph|bestow|dash|emerge|surge|awaken|miracle|escape|prowl"
        r"|spectacle|mutate|foretell|blitz|disturb)"
    ),
    "free_cast": r"without paying|^(?:cascade|suspend|rebound|cipher)",
    "cast_now": (
        r"(?:you may|then|may then) cast (?:it|that|the|a |an |any|target|up to)(?![^.]*(?:this turn|as long as"
        r"|until))|^(?:cascade|suspend|rebound|madness|miracle)"
    ),
    "cast_elsewhere": r"may (?:cast|play)[^.]*(?:graveyard|exile|top of|this turn|that card)|^flashback",
    "no_casting": r"can't cast|can't be cast|can cast (?:spells only|no more)",
    "as_flash": r"as though (?:it|they) had flash",
    "play_land": r"play [^.]*lands?\b|may play (?:that|it|those|the|them|cards)",
    "put_land": r"put [^.]*land[^.]*onto the battlefield",
    "instead": r"\bwould\b[^.]*instead|would[^.]*, (?:prevent|skip)|^(?:dredge|madness|umbra armor)",
    "self_instead": r"(?:^|\. |— )(?![^.]*would)[^.]*\binstead\b",
    "damage_instead": r"(?:would (?:deal|be dealt)|damage that would)[^.]*instead",
    "redirect": r"damage[^.]*is dealt to[^.]*instead",
    "draw_instead": r"would draw|^dredge",
    "grave_instead": r"would (?:die|be put into [^.]*graveyard|leave the battlefield)",
    "more_counters": r"would (?:put|be put)[^.]*counters|counters would be put",
    "more_tokens": r"would create|tokens would be created",
    "gain_instead": r"would gain life",
    "skip": r"\bskips?\b",
    "prevent": r"\bprevent\b|protection from",
    "prevent_next": r"prevent the next",
    "prevent_and": r"prevented this way|prevent that damage(?: and|\. )",
    "unpreventable": r"can't be prevented",
    "chosen_source": r"source of your choice",
    "as_enters": (
        r"\bas [^,.]* enters|enters? (?:the battlefield )?(?:with|tapped|as a copy)"
        r"|enter (?:the battlefield )?(?:un)?tapped|would enter"
        r"|^(?:devour|modular|graft|fading|vanishing|bloodthirst|sunburst|riot|unleash)"
    ),
    "enters_counters": (
        r"enters? (?:the battlefield )?with [^.]*counter|^(?:modular"
        r"|graft|fading|vanishing|devour|persist|undying)"
    ),
    "others_enter": (
        r"(?:creatures|permanents|lands|artifacts|each [^.]*)[^.,~]* enters? (?:the battlefield )?(?:with|tapped"
        r"|untapped|as a copy)"
    ),
    "cant": r"\bcan't\b(?! block| attack| be blocked| be regenerated)",
    "copy": r"(?:as|becomes?|that's|are|is) (?:a )?cop(?:y|ies) of|\bpopulate|^(?:embalm|eternalize|myriad)",
    "enter_copy": r"enters? (?:the battlefield )?(?:tapped )?as a copy",
    "become_copy": r"becomes? (?:a )?cop",
    "copy_except": r"copy of[^.]*except",
    "copy_spell": r"copy (?:target|that|it|this|~|the spell|each)|^(?:storm|replicate|conspire|casualty)",
    "cast_copy": r"cast (?:the|a) cop",
    "token": r"\bcreates?\b",
    "control": r"gains? control|you control enchanted|exchange control",
    "your_control": r"under (?:your|their|that player's) control",
    "exchange": r"\bexchange",
    "control_player": r"control target (?:player|opponent)",
    "text_change": r"change the text",
    "set_type": (
        rf"\b(?:becomes?|is|are) (?:an? )?(?:{_PT} )?(?:[\w-]+,? ){{0,4}}(?:creatures?|artifacts?|enchantments?"
        rf"|lands?|{_BASIC})\b(?! card| spell)|isn't a creature|creature types?\b|in addition to|^(?:crew|bestow)"
    ),
    "keep_type": r"in addition to (?:its|their) other|still (?:a )?(?:land|planeswalker)|becomes? an artifact creature",
    "land_type": (
        rf"(?:\bis|\bare|becomes?) (?:an? )?{_BASIC}|(?:is|are"
        r"|becomes?) (?:the|every) (?:basic land|chosen) type"
    ),
    "set_color": (
        rf"(?:\bis|\bare|becomes?) (?:an? )?(?:{_PT} )?(?:{_COLOR}|the colors?|the chosen color|all colors"
        r"|that color)\b"
    ),
    "grant": (
        r"\b(?:gains?|have|has) (?:\"|flying|first|double|trample|haste|vigil|lifelink|deathtouch|hexproof|shroud"
        r"|indestr|protection|menace|reach|infect|all activated|flash)"
    ),
    "grant_quoted": r"\b(?:gains?|have|has) (?:\"|all activated)",
    "lose_abilities": (
        r"loses? all (?:other )?(?:\w+ types and )?abilities"
        r"|loses? (?:flying|hexproof|indestr|defender|\")"
    ),
    "cda": r"power(?: and toughness are each| is) equal|toughness is equal|^(?:changeling|devoid)",
    "set_pt": rf"base (?:power|toughness)|(?:becomes?|is|are) (?:an? )?{_PT}|with power and toughness each equal",
    "pump": r"gets? [+-][\dx]+/|[+-]\d/[+-]\d counter",
    "shrink": r"gets? [+-][\dx]+/-|-1/-1 counter",
    "switch": r"switch",
    "anthem": (
        r"^(?![^\n]*(?:until|:))[^\n]*\b(?:creatures|s you control"
        r"|permanents|lands)\b[^\n.]* (?:get|have|are|lose) "
    ),
    "mass_effect": (
        r"(?:creatures|permanents)[^.]* (?:get|gain|lose|become|have)\b[^.]*until end of turn"
        r"|(?:creatures[^.]*can't[^.]*this turn)"
    ),
    "until_eot": r"until end of turn",
    "as_long_as": r"for as long as",
    "exile_until": r"exile[^.]*until [^.]*leaves",
    "exiled_with": r"exiled (?:with|card)",
    "chosen": r"\bthe chosen\b",
    "name_card": r"choose an? [^.]*card name",
    "same_name": r"same name|different names|\bnamed\b",
    "blink": r"exile[^\n]*return (?:it|that|them|those|the exiled|~)[^.]*to the battlefield",
    "reanimate": r"(?:return|put)[^.]*(?:to|onto) the battlefield|^(?:persist|undying|unearth)",
    "bounce": r"return[^.]*to (?:its|their) owner|owner's library|shuffles? it into",
    "destroy": r"\bdestroy",
    "sacrifice": r"\bsacrifices? ",
    "damage": r"\bdeals? [^.]*damage|\bfights?\b",
    "by_power": r"equal to [^.]*(?:power|toughness)|where x is",
    "counting": r"for each|equal to the number|where x is",
    "draw": r"\bdraws? ",
    "each_player": r"each (?:player|opponent) (?:may |chooses|sacrifices|discards|puts|returns|exiles|draws|searches)",
    "sequence": r", then |\. then ",
    "counters": r"\bcounters? (?:on|from)|proliferate",
    "minus_counters": r"-1/-1 counter|^(?:persist|wither|infect)|, (?:wither|infect)",
    "plus_counters": r"\+1/\+1 counter|^(?:undying|modular|graft|evolve)",
    "move_counter": r"\bmove [^.]*counter",
    "gain_life": r"gains? [^.]*life|lifelink",
    "pay_life": r"pays? [^.:]*life",
    "set_life": r"life total becomes|exchange life|double[^.]*life total",
    "no_life": r"can't gain life|life total can't",
    "win_lose": r"(?:wins?|loses?) the game",
    "mana_value": r"mana value|^cascade",
    "devotion": r"devotion",
    "face_down": r"face[ -]down|morph\b|manifest|^disguise|\bcloak",
    "transform": r"transform|^daybound",
    "attach": r"\battach",
    "must_attack": r"attacks?[^.]* if able|\bgoad",
    "cant_attack": r"can't attack|can attack",
    "attack_tax": r"can't attack[^.]*unless[^.]*pay",
    "must_block": r"blocks?[^.]* if able|able to block[^.]*do so|must be blocked|^provoke",
    "cant_block": r"can't block|can't be blocked|can block|can't attack or block|^menace",
    "enter_attacking": r"(?:and|are|that's|battlefield) attacking|^(?:ninjutsu|myriad)",
    "leave_combat": r"from combat|regenerate",
    "tapper": r"\b(?:un)?tap (?:target|all|it|that|up to|enchanted)",
    "no_untap": r"(?:doesn't|don't|can't) untap",
    "extra_turn": r"extra turn",
    "extra_phase": r"additional (?:combat|upkeep|beginning)",
    "end_turn": r"end the turn",
    "hand_size": r"maximum hand size",
    "outside": r"outside the game",
    "piles": r"\bpiles?\b",
    "coin": r"flips? [^.]*coin",
    "die_roll": r"\broll",
    "monarch": r"monarch",
    "look_back": r"(?:died|attacked|cast|entered|lost|gained|dealt)[^.,]* this turn",
    "rounding": r"rounded",
    "grave_trigger": (
        r"when(?:ever)? [^,.]*(?:leaves? your graveyard|from (?:your"
        r"|a) graveyard|you sacrifice|player sacrifices)"
    ),
    "grave_ability": r"~ from your graveyard|cards in graveyards",
    "play_trigger": r"when(?:ever)? [^,.]*\bplays? |\bplayed\b",
    "self_scaling": r"~ gets [+-][\dx]+/[+-][\dx]+(?:,| for each| as long)|as long as[^.]*~ gets",
    "conditional_type": r"isn't a creature|as long as[^.]*(?:it's|~ is) an? ",
    "animate": (
        rf"becomes? an? (?:legendary )?(?:{_PT}|artifact creature)"
        rf"|(?:is|are) (?:an? )?(?:{_PT} [^.]*|artifact )?creatures? (?:with|in addition|that)"
    ),
    "reveal_top": r"(?:reveals?|exiles?|look at) the top",
    "basic_lands": r"basic land",
    "repeat_mode": r"same mode more than once",
    "one_or_more": r"whenever one or more",
    "excess": r"excess damage",
    "restart": r"restart the game",
    "modified": r"\bmodified\b",
    "all_permanents": r"(?:destroy|exile|return|sacrifices?) (?:all|each)|damage to each",
    "conditional": r"(?:\. |^)if (?![^,.]*(?:would|you do))|\w if (?:you|it|its|that)\b",
    "optional": r", you may\b",
    "draw_limit": r"can't draw",
    "if_cast": r"if (?:you cast (?:it|~)|(?:it|~) was (?:cast|kicked))",
    "optional_targets": r"(?:any number of|up to \w+) (?:other )?target",
    "as_though": r"as though (?![^.]*(?:had flash|were mana))",
    "names_itself": r"\bnamed ~|(?:sacrifice|return|exile|untap|transform) ~",
    "cares_permanents": r"\bpermanents?\b",
    "cares_cards": r"\b(?:creature|land|artifact|permanent|a) cards?\b[^.]*graveyard",
    "cares_spells": r"\bspells? (?:you cast|your opponents|cost)|target [^.]*\bspell",
    "cares_color": rf"\b(?:non)?{_COLOR} (?:card|creature|spell|permanent|source)|multicolored|monocolored",
    "cares_legendary": r"legendary",
    "cares_mana_cost": r"(?<!paying its )(?<!paying their )(?<!spell.s )mana cost",
    "then_uses_it": r"(?:put|mill|exile|discard|destroy)[^.\n]*\. (?:if it's|if that|return (?:it|that)|you may cast)",
    "leaves_returns": r"when(?:ever)? [^,.]*\bdies, [^.]*(?:return|exile) (?:it|that card|~)",
    "library_trigger": r"when(?:ever)? [^,.]*(?:you surveil|you mill|from your library|you discard|you cycle)",
    "token_trigger": r"whenever you create",
    "changes_who": r"would (?:enter|create)[^.]*(?:under your control instead|you create[^.]*instead)",
    "combat_end": r"end of combat",
    "emblem": r"\bemblem",
    "cant_have": r"can't have or gain",
    "no_counters": r"counters can't be|can't (?:have|get) [^.]*counters",
    "top_of_library": r"top card of (?:your|their) library revealed|from the top of your library",
    "exile_face_down": r"exiles? [^.]*face down",
    "once_a_turn": r"only once each turn",
    "copy_each": r"could target",
    "spell_trigger_targets": r"spell that targets",
    "player_shield": r"you have (?:hexproof|shroud|protection)|you gain (?:hexproof|shroud|protection)",
    "crime": r"commits? a crime",
    "party": r"\bparty\b",
    "historic": r"\bhistoric\b",
    "your_commander": r"\bcommander",
    "poison": r"poison counter|\b(?:infect|toxic)\b",
    "search_library": r"search(?:es)? [^.]*library",
    "no_search": r"can't search|would search",
    "no_damage_loss": r"damage that would reduce your life|can't lose the game",
    "ability_trigger": r"whenever [^,.]*activates? an ability|copy target activated",
    "level_up": r"^level up",
}
# Matched against the layout, the type lines and the mana costs.
_FRAME = {
    "creature": r"creature",
    "land": r"\bland",
    "land_and_more": r"land creature|(?:artifact|enchantment) land",
    "spell": r"instant|sorcery",
    "aura": r"\baura",
    "equipment": r"equipment",
    "vehicle": r"vehicle",
    "planeswalker": r"planeswalker",
    "legendary": r"legendary",
    "saga": r"\bsaga",
    "class": r"— class",
    "battle": r"\bbattle\b",
    "room": r"\broom",
    "split": r"^split",
    "flip": r"^flip",
    "double_faced": r"^(?:transform|modal_dfc|meld)",
    "modal_faces": r"^modal_dfc",
    "meld": r"^meld",
    "adventure": r"^adventure",
    "x_cost": r"\{x\}",
    "hybrid": r"\{./[wubrg]\}",
    "snow_cost": r"\{s\}",
    "phyrexian": r"/p\}",
    "no_cost": r"^normal (?!.*land)[^{]*$",
}
CARD_TRAITS = frozenset(_TEXT) | frozenset(_FRAME)
_TEXT_PATTERNS = {name: re.compile(pattern, re.MULTILINE) for name, pattern in _TEXT.items()}
_FRAME_PATTERNS = {name: re.compile(pattern) for name, pattern in _FRAME.items()}
_REMINDER = re.compile(r" ?\([^)]*\)")
_ITSELF = re.compile(r"\bthis (?:creature|artifact|enchantment|land|permanent|spell|card|aura|equipment|vehicle)\b")


@lru_cache(maxsize=256)
def rules_text(card: Card) -> str:
    text = _REMINDER.sub("", card.text)
    for face in card.faces:
        for name in (face.name, *reversed(short_names(face))):
            text = text.replace(name, "~")
    return _ITSELF.sub("~", text.lower())


@lru_cache(maxsize=4096)
def traits_of(card: Card) -> frozenset[str]:
    frame = " ".join([card.layout, *(f"{face.type_line} {face.mana_cost}" for face in card.faces)]).lower()
    return traits_in(rules_text(card)) | {name for name, pattern in _FRAME_PATTERNS.items() if pattern.search(frame)}


def traits_in(text: str) -> frozenset[str]:
    """The traits of a lower-case text, which may be a question that quotes or describes an ability."""
    return frozenset(name for name, pattern in _TEXT_PATTERNS.items() if pattern.search(text))
