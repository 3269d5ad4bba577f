"""A monorepo of services in every language, among much that has nothing to do with Kafka."""

from pathlib import Path

from code_axes import LANGUAGES, numbered, program, repeated
from file_axes import CHART, DEPLOYMENT, TOPICS_OF_VALUES
from projects import monorepo, write

PLAIN_FILES = 40
# Clang takes a process for each source, and few services of a company are written in C.
C_SERVICES = 2
HEADS = {
    "Java": "package domain;\n",
    "Kotlin": "package domain\n",
    "Go": "package domain\n",
    "C#": "namespace Domain;\n",
}
TEMPLATE = DEPLOYMENT.replace("replicas: 2", "replicas: {{ .Values.replicas }}")
LARGE_FILES = {
    "web/package-lock.json": ('{"packages": {', '"p#": {"version": "1.0.#", "license": "MIT"},', '"": {}}}'),
    "web/bundle.js": ("", "function f#(a){return a.map(b=>b*#).filter(Boolean)}", ""),
    "api/openapi.yaml": (
        "paths:",
        "  /items/#:\n    get: {summary: Item #, responses: {'200': {description: OK}}}",
        "",
    ),
    "db/seed.sql": ("", "INSERT INTO items VALUES (#, 'item #');", ""),
    "data/prices.csv": ("", "#,item #,9.99", ""),
}


def mixed_monorepo(folder: Path, teams: int) -> None:
    """Each team has ten Spring services, one service in each other language with its chart, and 7 MB in large files."""
    monorepo(folder, teams * 10)
    for n, file in enumerate(sorted(folder.rglob("application.yml"))):
        file.write_text(
            file.read_text().replace("    consumer:\n", f"    consumer:\n      client-id: ${{app.id{n}}}\n")
        )
    for team in range(teams):
        for index, (name, language) in enumerate(LANGUAGES.items()):
            if name == "C" and team >= C_SERVICES:
                continue
            n = team * len(LANGUAGES) + index
            root = folder / f"teams/team{team}/app{n}"
            program(language, root, body=numbered(language.sends, n))
            main = root / language.main
            head = HEADS.get(name, "")
            for part in range(PLAIN_FILES):
                write(main.parent / f"domain/part{part}{main.suffix}", head + repeated(language.filler, 10 + part * 2))
            write(root / "chart/Chart.yaml", numbered(CHART, n))
            write(root / "chart/values.yaml", f"replicas: 2\ntopics: [{{name: t{n}}}]\n")
            write(root / "chart/templates/app.yaml", numbered(TEMPLATE, n))
            write(root / "chart/templates/topics.yaml", TOPICS_OF_VALUES)
        for name, (head, piece, tail) in LARGE_FILES.items():
            write(folder / f"teams/team{team}/{name}", f"{head}\n{repeated(piece, 25_000)}{tail}\n")
