"""A real `memkit serve` on a free loopback port."""

import json
import os
import subprocess

import httpx2

KEYS = {"acme": "acme-key-0123456789", "globex": "globex-key-0123456789"}


class Server:
    def __init__(self, executable, db, *options, port=0, keys=KEYS, env=None):
        environment = {**os.environ, **(env or {})}
        if keys:
            environment["MEMKIT_API_KEYS"] = ",".join(f"{key}:{name}" for name, key in keys.items())
        argv = [executable, "--db", db, "serve", "--port", port, "--json", *options]
        self.process = subprocess.Popen([*map(str, argv)], env=environment, stdout=subprocess.PIPE)
        started = json.loads(self.process.stdout.readline())
        self.url, self.link = started["url"], started["link"]
        self.port = int(self.url.rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def client(self, tenant="acme"):
        headers = {"Authorization": f"Bearer {KEYS[tenant]}"}
        return httpx2.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)
