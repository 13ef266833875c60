"""A client of `trigon-engine serve`, for timing what the window waits for."""

import struct
import subprocess
import tomllib
from typing import IO, Any, cast

import numpy as np
from harness import Bench, expect

ARRAY_TYPES = ("f8", "f4", "i8", "i4", "u1", "u8")


class Worker:
    """A context manager. The protocol is described in docs/protocol.md."""

    def __init__(self, bench: Bench, device: str) -> None:
        import cbor2

        self.cbor = cbor2
        self.request = {"op": "preview", "id": 1, "directory": str(bench.folder), "device": device}
        threads = ["--threads", str(bench.threads)] if device == "cpu" else []
        self.process = subprocess.Popen(
            [str(bench.engine), "serve", *threads], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.input = cast(IO[bytes], self.process.stdin)
        self.output = cast(IO[bytes], self.process.stdout)
        self.output.readline()
        self.receive()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *exception: object) -> None:
        self.input.close()
        self.process.wait()

    def receive(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The header of the next message, and its arrays and attributes."""
        description_bytes, array_bytes = struct.unpack("<QQ", self.output.read(16))
        description = self.cbor.loads(self.output.read(description_bytes))
        numbers, offset = self.output.read(array_bytes), 0
        content = dict(description["attributes"] or {})
        for entry in description["arrays"]:
            count = int(np.prod(entry["shape"]))
            array = np.frombuffer(numbers, ARRAY_TYPES[entry["type"]], count, offset)
            content[entry["name"]] = array.reshape(entry["shape"])
            offset += array.nbytes
        return description["header"], content

    def preview(self, job: str) -> dict[str, Any]:
        header = {**self.request, "job": tomllib.loads(job)}
        description = self.cbor.dumps({"header": header, "attributes": {}, "arrays": []})
        self.input.write(struct.pack("<QQ", len(description), 0) + description)
        self.input.flush()
        while True:
            reply, content = self.receive()
            expect(reply["type"] != "failed", reply.get("message", ""))
            if reply["type"] == "done":
                return content
