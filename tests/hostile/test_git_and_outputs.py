"""Files that the program writes, and what it asks of git."""

import subprocess

from harness import ProjectTest, lines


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

    def test_a_shallow_clone_is_told_what_to_fetch(self):
        self.commit_all()
        self.git("branch", "base")
        self.write("topics.yaml", "topics: [{name: orders, partitions: 6}]\n")
        self.commit_all()
        for number, ref in enumerate(("HEAD~1", "origin/base", "base")):
            clone = self.outside / f"clone{number}"
            self.git("clone", "--depth=1", self.root.as_uri(), str(clone))
            refused = self.run_program("--since", ref, cwd=clone)
            self.assertEqual(refused.returncode, 2)
            self.assertIn("shallow clone", refused.stderr)
            self.git(*refused.stderr.split("`")[1].split()[1:], folder=clone)
            again = self.run_program("--since", "FETCH_HEAD" if "FETCH_HEAD" in refused.stderr else ref, cwd=clone)
            self.assertIn("+ topic orders", again.stdout, again.stderr)
        self.assertNotIn("`git fetch --depth", self.run_program("--since", "a;touch b", cwd=clone).stderr)

    def test_a_partial_clone_is_told_what_to_fetch(self):
        self.write("topics.yaml", "topics: [{name: orders, partitions: 6}]\n")
        self.commit_all()
        self.write("topics.yaml", "topics: [{name: orders, partitions: 8}]\n")
        self.commit_all()
        self.git("config", "uploadpack.allowFilter", "true")
        clone = self.outside / "clone"
        self.git("clone", "--filter=blob:none", self.root.as_uri(), str(clone))
        self.assertIn("`git diff --stat REF`", self.run_program("--since", "HEAD~1", cwd=clone).stderr)
        self.git("diff", "--stat", "HEAD~1", folder=clone)
        self.assertIn("6 -> 8 partitions", self.run_program("--since", "HEAD~1", cwd=clone).stdout)

    def test_what_a_sparse_checkout_leaves_out_is_not_removed(self):
        self.write("kafka/topics.yaml", "topics: [{name: orders, partitions: 6}]\n")
        self.commit_all()
        self.git("sparse-checkout", "set", "witness")
        self.assertIn("The change alters no topic", self.run_program("--since", "HEAD").stdout)

    def test_a_change_that_keeps_the_size_or_is_staged_is_seen(self):
        file = self.write("topics.yaml", "topics: [{name: orders, partitions: 6}]\n")
        self.write("zebra.txt", "written later")
        self.commit_all()
        file.write_text("topics: [{name: orders, partitions: 8}]\n")
        self.assertIn("6 -> 8 partitions", self.run_program("--since", "HEAD").stdout)
        self.write("zebra.txt", "written later again")
        self.git("add", ".")
        self.assertIn("6 -> 8 partitions", self.run_program("--since", "HEAD").stdout)

    def test_many_renames_and_a_large_past(self):
        for number in range(3000):
            self.write(f"old/{number}/consumer.properties", f"group.id=g{number}\nmax.poll.record=1\n")
        self.write("old/large.yaml", "# kafka\n" * 3_000_000)
        self.write("topics.yaml", "topics:\n" + lines("  - {name: a%, partitions: 1}", 20_000))
        self.commit_all()
        (self.root / "old/large.yaml").unlink()
        (self.root / "old").rename(self.root / "new")
        self.write("topics.yaml", "topics:\n" + lines("  - {name: b%, partitions: 1}", 20_000))
        result = self.run_program("--since", "HEAD", "--new-only", "--format", "markdown")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("Left out 3001 findings", result.stdout)
        self.assertIn("and 39960 more on topics", result.stdout)
