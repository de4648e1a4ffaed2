import pytest
from isolation import isolate
from sdk_checks import in_background


def reads_a_check(item):
    return item.originalname == "test_check_finds_what_is_expected"


def pytest_collection_modifyitems(items):
    """Most tests run while the checks do. One that must outpace a quota waits until the machine is free."""
    items.sort(key=lambda item: (item.name.endswith("-quota]"), reads_a_check(item)))


@pytest.fixture(scope="session", autouse=True)
def isolated_clients():
    isolate()


@pytest.fixture(scope="session", autouse=True)
def checks(request, isolated_clients):
    names = [item.callspec.params["name"] for item in request.session.items if reads_a_check(item)]
    with in_background(names) as running:
        yield running
