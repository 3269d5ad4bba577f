"""Files that the program writes, and what it asks of git."""

import subprocess

from harness import ProjectTest


class Outputs(ProjectTest):
    def test_no_output_goes_through_a_link_of_the_repository(self):
        victim = self.write("../victim/file", "untouched")
        (self.root / "report.json").symlink_to(victim)
        (self.root / "reports").symlink_to(victim.parent)
        for path in ("report.json", "reports/file"):
            for arguments in (["--report", f"json={path}"], ["--write-baseline", path]):
                result = self.run_program(*arguments)
                self.assertEqual(result.returncode, 2, arguments)
                self.assertIn("link", result.stderr)
        self.assertEqual(victim.read_text(), "untouched")


class Git(ProjectTest):
    def git(self, *arguments, folder="", **options):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"]
        command = ["git", *settings, *arguments]
        subprocess.run(command, cwd=self.root / folder, check=True, capture_output=True, text=True, **options)

    def commit_all(self, folder=""):
        self.git("init", folder=folder)
        self.git("add", ".", folder=folder)
        self.git("commit", "-m", "all", folder=folder)

    def test_a_diff_applies_in_the_folder_that_it_was_made_in(self):
        file = self.write("a/b/producer.properties", "")
        self.commit_all()
        for folder, arguments in (("", []), ("a", []), ("a/b", []), ("witness", [".."]), ("a", ["b"])):
            file.write_text("batch.size=16KB\nacks=all\n")
            diff = self.run_program("--diff", *arguments, cwd=self.root / folder)
            # git apply leaves out files that are not below its folder, and the program says where to apply those.
            self.git("apply", folder="" if "apply" in diff.stderr else folder, input=diff.stdout)
            self.assertEqual(file.read_text(), "batch.size=16384\nacks=all\n", folder)

    def test_since_looks_into_a_submodule(self):
        topics = "topics:\n  - {name: orders, partitions: %d}\n"
        self.write("../topics/topics.yaml", topics % 6)
        self.commit_all("../topics")
        self.git("init")
        self.git("submodule", "add", str(self.outside / "topics"), "topics")
        self.commit_all()
        self.write("topics/topics.yaml", topics % 3)
        self.assertRegex("\n".join(self.findings("--since", "HEAD")), "topics/topics.yaml partition-count-decreased")
        self.git("submodule", "deinit", "--force", "topics")
        self.assertRegex("\n".join(self.findings("--since", "HEAD")), "not-analysed the submodule topics")
