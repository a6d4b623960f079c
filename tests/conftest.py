import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def count(request):
    """`count(50, 1000)` is the first number, or the second under --slow."""
    return lambda quick, full: full if request.config.getoption("--slow") else quick
