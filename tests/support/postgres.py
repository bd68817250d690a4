"""A PostgreSQL cluster of the tests' own, which they are free to restart."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import free_port, need


class Postgres:
    def __enter__(self):
        folders = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]]
        self.pg_ctl = need("pg_ctl", os.pathsep.join(folders))
        self.folder, self.port = tempfile.mkdtemp(), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "--auth=trust --username=yaniv --encoding=UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._control("start", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        self._control("stop", "-m", "immediate")

    def new_database(self):
        server, name = f"postgresql://yaniv@127.0.0.1:{self.port}", f"t{secrets.token_hex(6)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _control(self, *arguments):
        command = [self.pg_ctl, "-D", f"{self.folder}/data", "--silent", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True)
