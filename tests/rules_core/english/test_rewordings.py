import pytest

from tests.support.asking import verdict


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("I control Sling and cast Viper, targeting my opponent's Ogre. I pay {R}. Does Ogre die?", "yes"),
        ("I control Sling and cast Cub. Can I choose my opponent's Paladin as the target of the trigger?", "no"),
        ("I cast Blank, paying 3 for X. How big is it?", "3/3"),
        ("My lands are Forest and Island. Can I cast Zap?", "no"),
        ("My lands are Forest and Mountain. Can I cast Zap?", "yes"),
    ],
)
def test_another_way_to_put_it(question, expected):
    assert verdict(question) == expected


def test_a_no_that_no_rule_accounts_for_is_declined():
    assert "no rule that says why" in verdict("I control Cub and cast Grow on it. Does Cub die?")
