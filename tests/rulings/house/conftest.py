import os
import uuid
from contextlib import closing

import pytest
from sqlalchemy import create_engine, make_url

from rulings.house.store import HouseStore


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'new folder' / 'servers.sqlite3'}"
        return
    if "TEST_POSTGRES_URL" not in os.environ:
        pytest.skip("set TEST_POSTGRES_URL to a PostgreSQL server on which the tests may create databases")
    server, name = make_url(os.environ["TEST_POSTGRES_URL"]), f"tablejudge_test_{uuid.uuid4().hex}"
    engine = create_engine(server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def store(url):
    with closing(HouseStore(url)) as store:
        yield store
