import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

import { folderWith, program } from "./support.mjs";

const BAITS = [
  "@octocat #1 GH-2 :smile: www.example.com a@example.com",
  "`[link](http://example.com)`",
  "``` ![image](http://example.com/a.png) ```` <img src=x> </code></pre>",
  "\\n```\\n# heading\\r\\n~~~\\n@octocat",
  "\\\\` *bold* $x$ | a | <!-- ",
];

function comment(t, before, after) {
  const cwd = folderWith(t, before);
  const git = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const step of ["init -q", "add .", "commit -qm base"])
    execFileSync("git", [...git, ...step.split(" ")], { cwd });
  for (const [path, text] of Object.entries(after)) writeFileSync(join(cwd, path), text);
  const flags = ["--since", "HEAD", "--format", "markdown", "--fail-on", "never"];
  return execFileSync(program, flags, { cwd, encoding: "utf8" });
}

test("the repository's text is only ever in code", (t) => {
  const path = (i) => `@octocat \`${i}\` [a](b)/consumer.properties`;
  const files = (text) => Object.fromEntries(BAITS.map((bait, i) => [path(i), text(bait, i)]));
  const markdown = comment(
    t,
    files((_, i) => `group.id=old${i}\n`),
    files((bait) => `group.id=${bait}\nclient.id=${bait}\nmax.poll.records=${bait}\n`),
  );
  const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  assert.equal(html.match(/group-renamed/g).length, BAITS.length);
  const tags = new Set([...html.matchAll(/<(\w+)/g)].map((match) => match[1]));
  assert.deepEqual([...tags].sort(), ["code", "h3", "li", "p", "pre", "strong", "ul"]);
  assert.doesNotMatch(html.replace(/<code[^>]*>[^<]*<\/code>/g, ""), /octocat|example|#1|smile|heading|bold/);
});

test("a large report fits one comment, with its errors first", (t) => {
  const files = (group) =>
    Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`${i}/consumer.properties`, `group.id=${group}${i}\n`]));
  const markdown = comment(
    t,
    { ...files("old"), "producer.properties": "acks=all\n" },
    { ...files("界".repeat(400)), "producer.properties": "buffer.memory=1\n" },
  );
  assert.ok(Buffer.byteLength(markdown) <= 65536 && Buffer.byteLength(markdown) > 60000);
  assert.match(markdown, /\*\*Findings\*\*\n\n- \*\*error\*\*/);
  assert.match(markdown, /There is no room for \d+ more findings/);
  assert.equal(markdown.match(/^```/gm).length, 2);
});
