"""Demands a proof for each way in which a rule can give an error. error-paths.toml lists the ways.

The tests log kafkalint's errors in inputs that the real software has refused. This runs after all of them.
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LANGUAGES = {".go": "go", ".py": "python", ".js": "javascript", ".ts": "javascript"}
FIXTURE_ERROR = re.compile(r"^(\S+):\d+: error\[([a-z-]+)\] (.*)$", re.MULTILINE)


class Error(NamedTuple):
    rule: str
    file: str
    message: str


class ErrorPath(NamedTuple):
    rule: str
    message: str
    languages: tuple[str, ...]
    source: str | None

    def covers(self, error: Error) -> bool:
        language = LANGUAGES.get(Path(error.file).suffix, "other")
        return self.rule == error.rule and language in self.languages and bool(re.search(self.message, error.message))


def error_paths() -> Iterator[ErrorPath]:
    for rule, rows in tomllib.loads((HERE / "error-paths.toml").read_text()).items():
        for row in rows:
            # A client in another language is another library, and needs a run of its own.
            languages = row.get("in", ["other"])
            groups = [(*LANGUAGES.values(), "other")] if languages == "any" else [(each,) for each in languages]
            yield from (ErrorPath(rule, row["message"], group, row.get("source")) for group in groups)


def errors_of_fixtures() -> Iterator[Error]:
    for fixture in sorted(ROOT.glob("fixtures/**/*.txtar")):
        # A project may raise any finding to an error.
        if not re.search(r'= "error"', text := fixture.read_text(errors="replace")):
            yield from (Error(rule, file, message) for file, rule, message in FIXTURE_ERROR.findall(text))


def problems(paths: list[ErrorPath], refused: set[Error]) -> Iterator[str]:
    def path_of(error: Error) -> ErrorPath | None:
        return next((path for path in paths if path.covers(error)), None)

    for error in sorted({*errors_of_fixtures(), *refused}):
        if path_of(error) is None:
            yield f"no path covers {error}"
    proved = set(map(path_of, refused))
    for path in paths:
        if path.source is None and path not in proved:
            yield f"no test proves {path}"
        page = " ".join((ROOT / f"docs/rules/{path.rule}.md").read_text().split())
        if path.source is not None and path.source not in page:
            yield f"the rule's page does not cite the source of {path}"
    for page_path in ROOT.glob("docs/rules/*-*.md"):
        if "Level: error" in page_path.read_text() and all(path.rule != page_path.stem for path in paths):
            yield f"{page_path.stem} can be an error and has no path"


def main() -> int:
    paths = list(error_paths())
    log = (ROOT / "build/conformance/refused.jsonl").read_text().splitlines()
    found = list(problems(paths, {Error(*json.loads(line)) for line in log}))
    cited = sum(path.source is not None for path in paths)
    print(*found, f"{len(paths)} error paths: {len(paths) - cited} run, {cited} from cited source", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
