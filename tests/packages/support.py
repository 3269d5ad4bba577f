"""What the tests of the packages share. They need a built build/, and take the sources from the last commit."""

import os
import re
import subprocess
import tempfile
import unittest
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
HAS_CLANG = (BUILD / "kafkalint-clang").exists()

JAVA_KEY_IN_CPP = """#include <librdkafka/rdkafkacpp.h>

#include <string>

int main() {
  std::string error;
  RdKafka::Conf* conf = RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL);
  conf->set("bootstrap.servers", "kafka.example.com:9092", error);
  if (conf->set("buffer.memory", "33554432", error) != RdKafka::Conf::CONF_OK) return 1;
  return RdKafka::Producer::create(conf, error) == nullptr;
}
"""


def cache_entry(name: str) -> str:
    entry = re.search(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    assert entry, name
    return entry[1]


def run(
    *command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] = os.environ, status: int = 0, stdin: str = ""
) -> str:
    """The command's output and errors, once it has ended with that status."""
    done = subprocess.run(
        command, cwd=cwd, env=env, input=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout[-4000:]}"
    return done.stdout


class FolderTest(unittest.TestCase):
    """Each test has a new folder outside the checkout."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def check_reads_cpp(self, program: Path) -> None:
        if not HAS_CLANG:
            print(f"{self.id()}: build/ has no kafkalint-clang, so C++ is not tried")
            return
        (self.folder / "native").mkdir()
        (self.folder / "native/main.cpp").write_text(JAVA_KEY_IN_CPP)
        found = run(program, "native", cwd=self.folder, env={}, status=1)
        self.assertIn("error[unknown-setting]: buffer.memory", found)

    @contextmanager
    def rebuilding(self) -> Iterator[dict[str, str]]:
        """A user's environment after `make demo`. The test fails unless ccache had the objects."""
        log = self.folder / "ccache.log"
        yield os.environ | {
            "CMAKE_ARGS": f"-DKAFKALINT_DOWNLOADS={cache_entry('KAFKALINT_DOWNLOADS')}",
            "CCACHE_STATSLOG": str(log),
        }
        results = log.read_text().splitlines()
        hits, misses = sum(line.endswith("_cache_hit") for line in results), results.count("cache_miss")
        print(f"{self.id()}: {hits} objects from ccache, {misses} compiled")
        self.assertGreater(hits, 10 * misses)
