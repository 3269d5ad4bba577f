"""Builds small Go programs on the real clients, and runs them."""

import json
import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from releases import ROOT

GO_MOD = """module programs

go 1.26

require (
    github.com/IBM/sarama v1.62.0
    github.com/ThreeDotsLabs/watermill-kafka/v3 v3.0.6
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


def compile_package(files: dict[str, str], binary: Path, go_mod: str = GO_MOD) -> None:
    go = Path(subprocess.check_output([ROOT / "scripts/conda-tools", "go"], text=True).strip(), "go")
    with TemporaryDirectory() as folder:
        for name, text in (files | {"go.mod": go_mod}).items():
            Path(folder, name).write_text(text)
        # confluent-kafka-go links librdkafka through cgo.
        environment = os.environ | {"CGO_ENABLED": "1", "CC": "gcc"}
        command: list[str | Path] = [go, "build", "-mod=mod", "-buildvcs=false", "-gcflags=all=-N -l", "-o", binary]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def build(programs: list[str], go_mod: str = GO_MOD) -> Path:
    """A binary that runs the programs side by side."""
    binary = ROOT / "build/conformance/go-programs"
    # They are files of one package, as each package takes a run of the compiler.
    files = {
        f"p{index}.go": re.sub(r"\b(main(?=\()|check|firstRecord)\b", rf"\g<1>{index}", source)
        for index, source in enumerate(programs)
    }
    calls = ", ".join(f"main{index}" for index in range(len(programs)))
    compile_package(files | {"main.go": DRIVER % {"programs": calls}}, binary, go_mod)
    return binary


def panics(binary: Path) -> list[str | None]:
    """What each program of the binary panicked with."""
    return list(json.loads(subprocess.check_output([binary], stderr=subprocess.PIPE, timeout=300)))
