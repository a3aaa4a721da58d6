import pytest
from hypothesis import HealthCheck, given, note, settings

from tests.support.cards import corpus_records
from tests.support.fuzzing import TARGETS, inputs


@pytest.mark.parametrize("name", TARGETS)
def test_mangled_input_is_answered_or_refused_without_an_exception(name):
    corpus_records()

    @settings(max_examples=40, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
    @given(inputs)
    def run(arguments):
        target = TARGETS[name](*arguments)
        note(next(target))
        assert list(target) == []

    run()
