"""Builds small Go programs on the real clients, and runs them."""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from releases import ROOT

GO_MOD = """module programs

go 1.26

require (
    github.com/IBM/sarama v1.62.0
    github.com/confluentinc/confluent-kafka-go/v2 v2.14.1
    github.com/segmentio/kafka-go v0.4.51
    github.com/twmb/franz-go v1.22.3
)
"""

# One binary holds all programs, since each link takes seconds.
DRIVER = """package main

import (
    "encoding/json"
    "fmt"
    "os"
    "sync"
%(imports)s
)

func main() {
    programs := []func(){%(programs)s}
    panics := make([]any, len(programs))
    var running sync.WaitGroup
    for index, program := range programs {
        running.Go(func() {
            defer func() {
                if cause := recover(); cause != nil {
                    panics[index] = fmt.Sprint(cause)
                }
            }()
            program()
        })
    }
    running.Wait()
    json.NewEncoder(os.Stdout).Encode(panics)
}
"""


def build(programs: list[str]) -> Path:
    """A binary that runs the programs side by side."""
    go = Path(subprocess.check_output([ROOT / "scripts/conda-tools", "go"], text=True).strip(), "go")
    binary = ROOT / "build/conformance/go-programs"
    with TemporaryDirectory() as folder:
        names = [f"p{index}" for index in range(len(programs))]
        for name, source in zip(names, programs, strict=True):
            Path(folder, name).mkdir()
            as_package = source.replace("package main", f"package {name}").replace("func main()", "func Main()")
            Path(folder, name, "main.go").write_text(as_package)
        imports = "\n".join(f'"programs/{name}"' for name in names)
        calls = ", ".join(f"{name}.Main" for name in names)
        Path(folder, "main.go").write_text(DRIVER % {"imports": imports, "programs": calls})
        Path(folder, "go.mod").write_text(GO_MOD)
        # confluent-kafka-go links librdkafka through cgo.
        environment = os.environ | {"CGO_ENABLED": "1", "CC": "gcc"}
        command: list[str | Path] = [go, "build", "-mod=mod", "-buildvcs=false", "-gcflags=all=-N -l", "-o", binary]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    return binary


def panics(binary: Path) -> list[str | None]:
    """What each program of the binary panicked with."""
    return list(json.loads(subprocess.check_output([binary], stderr=subprocess.PIPE, timeout=300)))
