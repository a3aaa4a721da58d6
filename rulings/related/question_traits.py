"""What kind of question is asked, and what happens in it, told from its words."""

import re

# Matched against the question in lower case, with "~" for each card named.
_PATTERNS = {
    "size": r"\bpower|toughness|\bp/t|how (?:big|large)|\bsize\b|\d/\d\?",
    "looks": r"characteristics|look like|what is ~\?|what are (?:the|its|~)",
    "types": (
        r"\b(?:sub|super)?types?\b"
        r"|\b(?:is|be|still) (?:~ |it )?(?:still )?an? (?:creature|artifact|land|enchantment)"
    ),
    "color": r"\bcolou?r(?:s|less)?\b",
    "abilities": r"(?:have|has|lose|keep|gain|what|which)\b[^.?]*abilit|(?:does|will|do) [^.?]* (?:still )?have\b",
    "mana_value": r"mana value|\bcmc\b|converted mana",
    "name": r"\bnam(?:e|es|ed|ing)\b",
    "cost": r"\bcosts?\b|\bpa(?:y|ys|id|ying)\b|how much mana[^.?]*cast|\btax",
    "mana": r"\bmana\b(?! value| cost)|produce|\btaps? [^.?]*for\b|\badd",
    "x": r"\bx\b",
    "trigger": r"trigger|\betb",
    "how_many": r"how (?:many|much)",
    "times": r"how many times|twice|\bonce\b|again|multiple",
    "order": r"\border\b|\bfirst\b(?! strike)|\bbefore\b|same time|simultaneous",
    "respond": r"respon[ds]|in resp|before [^.?]*resolves|on the stack",
    "priority": r"priority|(?:can|able to|chance)[^.?]*(?:respond|response|before|between)",
    "can_cast": r"\b(?:can|may|able to|could|allowed)\b[^.?]*\b(?:cast|play)\b",
    "can_activate": r"\b(?:can|may|able to|could)\b[^.?]*\b(?:activate|use|tap|equip)\b",
    "can": r"\b(?:can|may|able to|could|allowed|legal)\b",
    "must": r"\b(?:have to|has to|must|required|forced|need to)\b",
    "cast": r"\bcast",
    "activate": r"activat",
    "target": r"target",
    "can_target": r"\b(?:can|able to|legal|could)\b[^.?]*target",
    "resolve": r"resolv|fizzle",
    "countered": r"\bcountered|\bcounter (?:it|~|the|that|a|an|my|their)\b|counterspell",
    "counters": r"counters\b|/[+-]\d counter|loyalty|counter on",
    "enters": r"\benter|\betb|onto the battlefield|into play|comes? in\b",
    "tapped": r"\b(?:un)?tapped\b",
    "dies": r"\bdie[sd]?\b|destroy|surviv|\bkill|\blethal|\bdead\b",
    "leaves": r"\bdie[sd]?\b|destroy|sacrific|\bsac\b|\bkill|\bleaves?\b|\bexile|bounce|\bremove",
    "where": r"\bwhere\b|\bzone|graveyard|\bexiled?\b",
    "returns": r"\breturn|come back|comes back",
    "attack": r"attack|\bswing",
    "can_attack": r"\b(?:can|able to|have to|must|required|legal\w*|could)\b[^.?]*\b(?:attack|swing)",
    "block": r"(?<!un)block|chump",
    "can_block": r"\b(?:can|able to|have to|must|required|legal\w*|could)\b[^.?]*block",
    "damage": r"damage|\bdealt?\b",
    "life": r"\blife\b",
    "draw": r"\bdr[ae]w",
    "sacrifice": r"sacrific|\bsac\b",
    "token": r"token",
    "control": (
        r"\bwho(?:se)?\b[^.?]*control|\b(?:gain|take|took|lose|under|keep)\w* [^.?]*control|controller"
        r"|\bst(?:eal|ole)|\bown"
    ),
    "who": r"\bwho\b|which player",
    "choose": r"\bcho(?:ose|ice|se)|decide",
    "win_lose": r"\bwins?\b|\blos(?:e|es|t) the game|\blose\?|a draw\b",
    "leaves_game": r"leaves? the game|concede|\blos(?:es|t) the game[., ]|to lose the game|multiplayer",
    "empty_library": r"(?:no|0|zero|one|1|2) cards?[^.?]*library|empty library|library is empty",
    "loop": r"\bloop|infinite",
    "land": r"\blands?\b",
    "land_play": (
        r"\bplay\w* (?:a|an|another|their|my|the|\w+) (?:\w+ )?lands?\b|land drop"
        r"|(?:respond|response) to (?:a|the|their|my) land"
    ),
    "fresh": r"this turn|same turn|summoning|just (?:cast|played)|right away|immediately",
    "later": r"next turn|later|following turn|last turn|previous turn",
    "upkeep": r"upkeep",
    "untap_step": r"untap step",
    "end_step": r"end step|end of turn|\beot\b",
    "cleanup": r"cleanup|clean-up|hand size|turn ends",
    "face_down": r"face[ -](?:down|up)|morph|manifest",
    "transform": r"transform|back face|front face|\bflip",
    "commander": r"commander|command zone|\bedh\b",
    "identity": r"identity|\bdeck\b",
    "teams": r"two-headed|\b2hg\b|teammate",
    "search": r"search|\bfind\b|fetch|tutor",
    "graveyard": r"graveyard",
    "passes": r"pass(?:es|ed)? priority|all players pass",
    "new_copy": r"(?:second|another|two|both|2) (?:copies of )?~",
    "pregame": r"mulligan|opening hand|going first|begin(?:s|ning)? the game|start of the game",
    "combat_timing": (
        r"(?:before|after) (?:\w+ )?(?:blockers|attackers|blocks)"
        r"|(?:beginning|end) of combat|after combat"
    ),
    "does_it": r"(?:^|[.,] )(?:does|do|will|would|is|are)\b[^.?]*\?",
    "low_life": r"(?:\b[0-4]|-\d+|\bone|\btwo) life\b[.,]|\b(?:at|has|have) (?:[0-4]|-\d+) life",
    "hand": r"\bhand\b|\bcycl",
    "together": r"\bboth\b|same time|simultaneous|together|two copies|~ and (?:an? )?~ (?:on|from|to)",
    "nothing": r"\b(?:has|have|controls?|are|is|with) no\b|\bempty\b",
    "exile": r"\bexile|suspend",
    "instant_speed": r"instant speed|(?:during|on) (?:my |an |their )?opponent's|at any time|during combat",
    "stacks": r"\bstacks?\b(?<!the stack)|cumulative|twice|\b(?:two|2|second|multiple) (?:\w+ of )?~",
    "counts_as": r"counts? as|considered",
    "stops": r"\b(?:stops?|prevents?|shuts? (?:off|down)|gets? around|protects?|saves?)\b",
    "itself": r"\b(?:it|him|her)self\b|\bits own\b",
    "one_for_two": r"\b(?:both|same (?:creature|permanent|card|mana))\b[^.?]*\?",
    "zero": r"\b(?:0|zero|no) (?:damage|power)|\b0/\d",
    "stolen": r"\bst(?:eal|ole)|(?:gain|take|took)\w* control",
    "both_players": r"both players|we both|each (?:have|has|at|are at)|everyone|all players",
    "happens": r"what happens|what will happen",
}
QUESTION_TRAITS = frozenset(_PATTERNS)
_COMPILED = {name: re.compile(pattern) for name, pattern in _PATTERNS.items()}


def traits_of_question(text: str) -> frozenset[str]:
    return frozenset(name for name, pattern in _COMPILED.items() if pattern.search(text))
