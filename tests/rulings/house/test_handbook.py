from rulings.house import Entry, Handbook, Settings

HANDBOOK = Handbook(
    [
        Entry("ruling", "On both.", ("Opt", "Atog"), number=1),
        Entry("ruling", "On one.", ("Opt",), number=2),
        Entry("ruling", "The first is free.", topic="Commander mulligans", number=3),
        Entry("nickname", "Ted", ("Atog",), number=4),
        Entry("nickname", "Big Ted", ("Opt",), number=5),
    ]
)


def test_the_ruling_on_most_of_the_cards_comes_first():
    assert [entry.number for entry in HANDBOOK.rulings_on(["Atog", "Opt"])] == [1, 2]


def test_a_topic_needs_all_its_words_in_any_order_and_number():
    assert [entry.number for entry in HANDBOOK.rulings_on(text="May I MULLIGAN in commander?")] == [3]
    assert HANDBOOK.rulings_on(text="May I mulligan?") == ()


def test_nicknames_in_running_text_are_whole_words_and_the_longest_wins():
    text = "I wanted big ted, and Ted’s ability."
    assert [(text[start:end], entry.number) for start, end, entry in HANDBOOK.nicknames_in(text)] == [
        ("big ted", 5),
        ("Ted", 4),
    ]


def test_switching_inline_look_ups_everywhere_clears_the_exceptions():
    settings = Settings().with_inline(False, 5)
    assert (settings.inline_in(5), settings.inline_in(6)) == (False, True)
    assert settings.with_inline(True, 5) == settings.with_inline(True, None) == Settings()
