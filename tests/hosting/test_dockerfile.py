"""No image is built here: the Dockerfile's command and health check run on the checkout."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import psycopg

from tests.support.programs import free_port, wait_for_port

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text("utf-8")


def test_the_container_takes_its_hosts_port_and_database(postgres, tmp_path):
    health_check, command = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))
    port, database = free_port(), postgres.new_database().replace("postgresql:", "postgres:")
    environment = {
        "DATABASE_URL": database,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PORT": str(port),
        "YANIV_DATA_DIR": str(tmp_path),
    }

    def is_healthy():
        return not subprocess.run(health_check, env=environment, check=False).returncode

    with subprocess.Popen(command, env=environment) as app:
        try:
            wait_for_port(port)
            assert is_healthy()
        finally:
            app.terminate()
    assert app.returncode == 0
    assert not is_healthy()
    with psycopg.connect(database) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (0,)
