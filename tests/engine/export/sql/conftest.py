import pytest
from sql_runs import Postgres, Sqlite


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.connection.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return Sqlite() if request.param == "sqlite" else request.getfixturevalue("postgres")
