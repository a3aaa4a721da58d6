from rules_core.model.cards import PrintedCard
from tests.support.cards import creature, invent
from tests.support.spells import casting, enchantment, instant


def clone(exception="", name="Clone"):
    text = f"You may have this creature enter as a copy of any creature on the battlefield{exception}."
    return creature(name, "0/0", text)


def copy_of(original, copier=None, before=(), **setup):
    """The copier on the battlefield, and the end of the game in which it copied `original`."""
    copier = copier or clone()
    end = casting(*before, copier, **setup).decide(picks=[original]).play()
    return next(each for each in end.game.battlefield if each.card.name == copier.name), end


def test_a_copy_takes_neither_counters_nor_other_effects():
    animate = ("Target artifact becomes a 5/5 Construct artifact creature until end of turn.", "Staff")
    copy, _ = copy_of("Staff", before=[animate], a=[(invent("Staff", "Artifact"), {"counters": {"charge": 1}})])
    assert (copy.traits.name, copy.traits.types, copy.counters) == ("Staff", {"Artifact"}, {})


def test_a_copy_of_a_face_down_creature_is_a_face_up_nameless_one():
    copy, _ = copy_of("#hidden", b=[(creature("Demon", "6/6"), {"face_down": True, "label": "#hidden"})])
    assert (copy.traits.name, copy.traits.power, copy.face_down) == ("", 2, False)


def test_a_copy_enters_under_the_copied_abilities():
    text = "This creature enters tapped with two fade counters on it.\nWhen this creature enters, you gain 3 life."
    copy, end = copy_of("Behemoth", b=[creature("Behemoth", text=text)])
    assert (copy.tapped, copy.counters, end.life("A")) == (True, {"fade": 2}, 23)


def test_an_exception_is_part_of_the_copiable_values():
    first = clone(", except it's an artifact in addition to its other types and it has flying", "First")
    kill = "Destroy all nonartifact creatures."
    end = casting(first, kill, clone(), b=[creature("Bear")]).decide(picks=["Bear", "Bear"]).play()
    assert [(str(each), each.is_a("Artifact"), each.traits.has("flying")) for each in end.game.battlefield] == [
        ("Bear", True, True)
    ] * 2


def test_an_exception_that_sets_a_size_drops_the_defining_ability():
    avatar = creature("Avatar", "*/*", "This creature's power and toughness are each equal to your life total.")
    copy, _ = copy_of("Avatar", clone(", except it's 7/7"), b=[avatar])
    assert (copy.traits.power, copy.traits.abilities) == (7, ())


def test_an_added_type_leaves_changeling():
    mimic = clone(", except it's a Rogue in addition to its other types")
    copy, _ = copy_of("Shifter", mimic, b=[creature("Shifter", text="Changeling")])
    assert {"Rogue", "Goblin"} <= copy.traits.subtypes


def test_becoming_a_copy_keeps_other_effects_and_the_copying_ability():
    text = (
        "Whenever another creature enters, this creature becomes a copy of that creature, except it has this ability."
    )
    pump = ("Target creature gets +3/+3 until end of turn.", "Shifter")
    end = casting(pump, creature("Bear"), creature("Giant", "4/4"), a=[creature("Shifter", "0/1", text)]).play()
    shifter = end.game.battlefield[0]
    assert (shifter.traits.name, shifter.traits.power) == ("Giant", 7)


def test_a_face_down_creature_that_becomes_a_copy_still_looks_face_down():
    hidden = (creature("Demon", "6/6"), {"face_down": True, "label": "#hidden"})
    copy = ("Target creature becomes a copy of another target creature.", "#hidden", "Ape")
    setup = {"a": [hidden], "b": [creature("Ape", "4/1")]}
    assert casting(copy, **setup).play().size("#hidden") == "2/2"
    assert (
        casting(copy, ("Turn target face-down creature face up.", "#hidden"), **setup).play().size("#hidden") == "4/1"
    )


def test_a_copy_effect_applies_before_other_replacements():
    essence = creature("Essence", "6/6", "Creatures you control enter as a copy of this creature.")
    end = casting(creature("Sentinel", text="This creature enters tapped."), a=[essence]).play()
    assert [(str(each), each.tapped) for each in end.game.battlefield] == [("Essence", False)] * 2


def test_a_copy_of_nothing_is_itself():
    end = casting(clone(), a=[enchantment("Creatures you control get +1/+1.")]).play()
    assert end.size("Clone") == "1/1"


def test_a_copy_makes_its_own_choice_as_it_enters():
    text = "As this creature enters, choose a color.\nOther creatures of the chosen color get +1/+1."
    board = casting(creature("Banner", text=text), clone(), a=[creature("Elf", cost="{G}")])
    assert board.decide(picks=["Red", "Banner", "Green"]).play().size("Elf") == "3/3"


def test_each_doubled_token_copy_makes_its_own_choice():
    voice = creature("Voice", text="As this creature enters, choose a color.")
    text = "If an effect would create one or more tokens under your control, it creates twice that many of those tokens"
    spells = voice, ("Create a token that's a copy of target creature.", "Voice")
    end = casting(*spells, a=[enchantment(f"{text} instead.")]).decide(picks=["Red", "Blue", "Green"]).play()
    assert [each.notes["chosen", "color"] for each in end.game.battlefield[1:]] == ["R", "U", "G"]


def test_a_flipped_permanent_that_copies_a_flip_card_shows_the_flipped_half():
    def flip_card(front, back):
        faces = (creature(name, text="{0}: Flip this creature.").faces[0] for name in (front, back))
        return PrintedCard(front, tuple(faces), "flip")

    setup = {"a": [flip_card("Apprentice", "Master")], "b": [flip_card("Fang", "Whisker")]}
    mirror = instant("Target creature becomes a copy of another target creature.")
    end = casting(**setup, a_hand=[mirror]).activate("Apprentice").cast("Spell", "Master", "Fang").play()
    assert str(end.game.battlefield[0]) == "Whisker"


def test_a_conditional_exception_looks_at_what_was_copied():
    exception = ", except it enters with an additional +1/+1 counter on it if it's an artifact"
    golem = invent("Golem", "Artifact Creature — Golem", size="1/1")
    copies = [copy_of(name, clone(exception), b=[golem, creature("Bear")])[0] for name in ("Golem", "Bear")]
    assert [copy.counters for copy in copies] == [{"+1/+1": 1}, {}]


def test_a_shape_chosen_on_entering_is_copied_along():
    text = (
        "As this creature enters, it becomes your choice of a 3/3 creature, a 2/2"
        " creature with flying, or a 1/6 creature."
    )
    end = casting(creature("Clay", "*/*", text), clone()).decide(picks=["2/2", "Clay", "1/6"]).play()
    assert [(each.traits.toughness, each.traits.has("flying")) for each in end.game.battlefield] == [
        (2, True),
        (6, True),
    ]


def test_copying_again_undoes_an_earlier_exception_s_counters():
    ego = clone(", except it enters with two additional +1/+1 counters on it", "Ego")
    board = casting(clone(), creature("Bear"), ego, a=[enchantment("Creatures get +1/+1.")])
    last = board.decide(yes_no=[False, True, True], picks=["Clone", "Bear"]).play().game.battlefield[-1]
    assert (str(last), last.counters) == ("Bear", {})
