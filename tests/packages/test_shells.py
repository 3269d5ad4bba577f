"""Has the real shells complete with the generated scripts, and groff set the man page."""

import shlex

from support import BUILD, FolderTest, run

SHARE = BUILD / "share"
# What is typed, and a word that must be offered for it.
COMPLETIONS = {
    "kafkalint expl": "explain",
    "kafkalint --fail-o": "--fail-on",
    "kafkalint check --format sa": "sarif",
    "kafkalint assign --stra": "--strategy",
    "kafkalint explain range-i": "range-imbalance",
    "kafkalint . --select idle": "idle-consumers",
}

# zsh completes only at a terminal, so a second one runs at a pseudo-terminal and prints the line once Tab has acted.
ZSH = r"""
zmodload zsh/zpty
zpty inner zsh -f -i
zpty -w inner "fpath=($1 \$fpath); autoload compinit; compinit -u -D; kafkalint() { print -r -- DONE\$((1+1)) \$@ END; }"
zpty -w inner "$2"$'\t'
zpty -r inner line '*DONE2*END*'
print -r -- ${line##*DONE2}
"""


class ShellsTest(FolderTest):
    def test_bash(self) -> None:
        for typed, wanted in COMPLETIONS.items():
            words = typed.split()
            script = f"""source {shlex.quote(str(SHARE / "bash-completion/completions/kafkalint"))}
                COMP_WORDS=({typed}) COMP_CWORD={len(words) - 1}
                _kafkalint kafkalint {words[-1]} {words[-2]}
                echo "${{COMPREPLY[@]}}" """
            self.assertEqual(run("bash", "-c", script).split(), [wanted], typed)

    def test_zsh(self) -> None:
        for typed, wanted in COMPLETIONS.items():
            line = run(
                "timeout", "60", "zsh", "-f", "-c", ZSH, "zsh", SHARE / "zsh/site-functions", typed, cwd=self.folder
            )
            self.assertIn(wanted, line.split(), typed)

    def test_fish(self) -> None:
        script = SHARE / "fish/vendor_completions.d/kafkalint.fish"
        for typed, wanted in COMPLETIONS.items():
            offered = run(
                "fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", script, typed, cwd=self.folder
            )
            self.assertIn(wanted, offered.split(), typed)

    def test_the_man_page_has_every_flag_and_no_fault(self) -> None:
        page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0", SHARE / "man/man1/kafkalint.1")
        self.assertNotIn("troff:", page)
        flags = [word for word in run(BUILD / "kafkalint", "check", "--help").split() if word.startswith("--")]
        self.assertGreater(len(flags), 10)
        for flag in flags:
            self.assertIn(flag.rstrip(",;"), page)
