import pytest

from scorer.core.typed import name_problems, read_number, tidy
from tests.support.typing_cases import NUMBERS, SAME_NAMES


@pytest.mark.parametrize(("text", "read"), NUMBERS.items(), ids=lambda text: ascii(text)[:20])
def test_numbers(text, read):
    assert read_number(text, 0, 50) == read


@pytest.mark.parametrize(("name", "other"), SAME_NAMES)
def test_case_and_unicode_form_do_not_make_a_new_name(name, other):
    assert [problem.kind for problem in name_problems(tidy(other), [name], "")] == ["same_name"]


def test_an_accent_does():
    assert name_problems("Lea", ["Léa"], "") == []


def test_tidying_drops_what_cannot_be_seen():
    assert tidy(" Marie \t\n Le\u0301a\u202e\x00 ") == "Marie Léa"
