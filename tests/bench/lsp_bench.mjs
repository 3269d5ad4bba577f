// node tests/bench/lsp_bench.mjs PROGRAM [FOLDER]
// Times the language server from an edit to that file's diagnostics in a monorepo of 1,000 services, beside a run of
// `check`. It fails on a wrong answer, or where the 95th percentile of a kind of edit is past the target.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { LspClient } from "./lsp_client.mjs";
import { writeMonorepo } from "./monorepo.mjs";

const SERVICES = 1000;
const TARGET_MS = 16;
// Sound services. The pauses after their edits range from fast typing to past the end of a whole run.
const SAMPLED = Array.from({ length: 20 }, (_, index) => `svc${index * 50 + 7}`);
const PAUSES_MS = [30, 100, 300, 400, 900];

const EDITS = [
  {
    name: "a value in application.yml",
    file: "src/main/resources/application.yml",
    change: ["64MB", "1KB"],
    rule: "buffer-memory-below-batch-size",
  },
  {
    name: "a listener in Java",
    file: "src/main/java/com/example/NAME/Listener.java",
    change: ["(topics =", '(concurrency = "30", topics ='],
    rule: "idle-consumers",
  },
  {
    name: "replicas in a Deployment",
    file: "deploy/app.yaml",
    change: ["replicas: 2", "replicas: 30"],
    rule: "idle-consumers",
    shownIn: "src/main/resources/application.yml",
  },
];

const program = resolve(process.argv[2]);
const folder = resolve(process.argv[3] ?? "build/monorepo");
if (!existsSync(folder)) writeMonorepo(folder, SERVICES);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, high] = [0.5, 0.95].map((share) => sorted[Math.ceil(share * sorted.length) - 1]);
  const cells = [median, high, sorted.at(-1)].map((time) => `${time.toFixed(1)} ms`.padStart(12));
  console.log(name.padEnd(34) + cells.join(""));
  return high;
}

/** Makes the fault and takes it back, and returns the two times. */
async function timeEdit(client, edit, service, pause) {
  const pathOf = (file) => join(folder, "services", service, file.replace("NAME", service));
  const [uri, shownUri] = [edit.file, edit.shownIn ?? edit.file].map((file) => pathToFileURL(pathOf(file)).href);
  const sound = readFileSync(pathOf(edit.file), "utf8");
  client.notify("textDocument/didOpen", { textDocument: { uri, version: 0, text: sound } });
  await client.diagnostics((published) => published.uri === uri);
  const times = [];
  for (const [index, text] of [sound.replace(...edit.change), sound].entries()) {
    await sleep(pause);
    const shown = client.diagnostics((published) => published.uri === shownUri);
    const answered = client.diagnostics((published) => published.uri === uri && published.version === index + 1);
    const change = { textDocument: { uri, version: index + 1 }, contentChanges: [{ text }] };
    times.push(await timed(() => Promise.all([client.notify("textDocument/didChange", change), shown, answered])));
    assert.equal(
      (await shown).some(({ code }) => code === edit.rule),
      text !== sound,
    );
  }
  client.notify("textDocument/didClose", { textDocument: { uri } });
  return times;
}

console.log("".padEnd(34) + ["median", "95%", "slowest"].map((title) => title.padStart(12)).join(""));
const checks = [];
for (let run = 0; run < 5; ++run) checks.push(await timed(() => spawnSync(program, [folder], { stdio: "ignore" })));
report("kafkalint check, for comparison", checks);

const client = new LspClient(program);
report("start to first diagnostics", [
  await timed(() => Promise.all([client.initialize(folder), client.diagnostics(() => true)])),
]);
for (const edit of EDITS) {
  const times = [];
  for (const [index, service] of SAMPLED.entries()) {
    times.push(...(await timeEdit(client, edit, service, PAUSES_MS[index % PAUSES_MS.length])));
  }
  if (report(edit.name, times) <= TARGET_MS) continue;
  console.log(`  past the target of ${TARGET_MS} ms`);
  process.exitCode = 1;
}
await client.stop();
