"""A pytest plugin for .ci/windows: skips what Wine itself cannot do, and says why."""

import sys
from pathlib import Path

import pytest

import turk_tfidf

# By the start of a test's id.
_CANNOT_RUN = {
    "tests/batch/test_cluster.py": "Dask waits for Windows' coarse clock to repeat a reading",
}
# By the module whose import fails.
_CANNOT_LOAD = {"_python_calamine": "python-calamine needs bcryptprimitives.dll"}


def pytest_configure():
    if not Path(turk_tfidf.__file__).is_relative_to(sys.prefix):
        raise pytest.UsageError(f"{turk_tfidf.__file__} is not from the installed wheel.")


def pytest_collection_modifyitems(items):
    for item in items:
        for start, reason in _CANNOT_RUN.items():
            if item.nodeid.startswith(start):
                item.add_marker(pytest.mark.skip(f"Wine: {reason}"))


def _skipping_failed_imports():
    try:
        return (yield)
    except ImportError as error:
        if error.name in _CANNOT_LOAD:
            pytest.skip(f"Wine: {_CANNOT_LOAD[error.name]}")
        raise


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    return (yield from _skipping_failed_imports())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from _skipping_failed_imports())
