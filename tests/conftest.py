import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A job in the background ignores SIGINT, and then no test could interrupt anything.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def suites():
    """The folder of public test suites, which are not part of the project."""
    folder = os.environ.get("BELZEBUB_SUITES")
    if not folder:
        pytest.skip("BELZEBUB_SUITES is not set to the folder of public test suites")
    return Path(folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With BELZEBUB_NO_SKIPS set, as in CI, a test that would skip fails instead."""
    report = yield
    if report.skipped and os.environ.get("BELZEBUB_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped while BELZEBUB_NO_SKIPS is set: {report.longrepr}"
    return report
