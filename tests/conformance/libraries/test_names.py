"""Runs the cases in tests/names, to show that each really gives the name that the unit test expects."""

import re
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from releases import ROOT

GO_PACKAGES = ["errors", "fmt", "maps", "net/url", "os", "path", "slices", "sort", "strings", "sync"]
JAVA_PACKAGES = ["text", "util", "util.concurrent.atomic", "util.function", "util.regex", "util.stream"]


def cases(language):
    parts = (ROOT / f"tests/names/{language}.txt").read_text().split("\n## ")[1:]
    split = [part.split("\n", 1) for part in parts]
    return {title.split()[0]: code for title, code in split if "(library)" not in title}


def run(files, command):
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)
        return subprocess.check_output(command, cwd=folder, text=True).splitlines()


class Names(unittest.TestCase):
    def expect_all(self, names, printed):
        self.assertGreater(len(names), 10)
        self.assertEqual(dict(zip(names, printed, strict=True)), dict.fromkeys(names, "a.t"))

    def test_python(self):
        found = cases("python")
        printed = [run({"m.py": code + "\nprint(T)"}, [sys.executable, "m.py"])[0] for code in found.values()]
        self.expect_all(found, printed)

    def test_go(self):
        found = cases("go")
        files = {"go.mod": "module m\ngo 1.23\n"}
        for name, code in found.items():
            used = [each for each in GO_PACKAGES if re.search(rf"\b{each.split('/')[-1]}\.[A-Z]", code)]
            imports = "".join(f'import "{each}"\n' for each in used)
            files[f"c{name}/c.go"] = f"package c{name}\n{imports}{code}\n"
        imports = "".join(f'import "m/c{name}"\n' for name in found)
        calls = "".join(f"fmt.Println(c{name}.T())\n" for name in found)
        files["main.go"] = f'package main\nimport "fmt"\n{imports}func main() {{\n{calls}}}\n'
        go = Path(subprocess.check_output([ROOT / "scripts/conda-tools", "go"], text=True).strip(), "go")
        self.expect_all(found, run(files, [go, "run", "."]))

    def test_java(self):
        found = cases("java")
        imports = "".join(f"import java.{each}.*;\n" for each in JAVA_PACKAGES)
        classes = "".join(f"static class C{name} {{\n{code}\n}}\n" for name, code in found.items())
        calls = "".join(f"System.out.println(C{name}.t());\n" for name in found)
        source = f"{imports}public class Main {{\n{classes}public static void main(String[] a) {{\n{calls}}}\n}}\n"
        self.expect_all(found, run({"Main.java": source}, ["java", "Main.java"]))
