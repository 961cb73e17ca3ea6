from tests.support.ironsworn import table  # noqa: F401 (a fixture)
