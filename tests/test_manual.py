import pytest

from scripts.write_reference import DOCS, PAGES


@pytest.mark.parametrize("page", PAGES)
def test_generated_pages_are_up_to_date(page):
    stored = (DOCS / page).read_text(encoding="utf-8")
    assert stored == PAGES[page](), "run scripts/write_reference.py"
