import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";

import { folderWith, program, root } from "./support.mjs";

const schema = execFileSync(program, ["schema"], { encoding: "utf8" });
const validate = new Ajv({ strictKeywords: true }).compile(JSON.parse(schema));

/** Whether the schema, and whether kafkalint itself, takes this kafkalint.toml. */
function verdicts(t, text) {
  const folder = folderWith(t, {
    "team/kafkalint.toml": "",
    "app/kafkalint-baseline.json": '{"version": 1, "findings": []}',
    "app/kafkalint.toml": text,
  });
  return [validate(parse(text)), spawnSync(program, ["--fail-on", "never", join(folder, "app")]).status === 0];
}

test("the published schema is the program's; `make docs` rewrites it", () => {
  assert.equal(readFileSync(join(root, "docs/kafkalint.schema.json"), "utf8"), schema);
});

test("the manual's example is valid", (t) => {
  const [, example] = readFileSync(join(root, "docs/cli.md"), "utf8").match(/```toml\n(.*?)```/s);
  assert.deepEqual(verdicts(t, example), [true, true]);
});

test("what `init` writes is valid, also with every line put to use", (t) => {
  const folder = folderWith(t, {
    "src/main/resources/application.yml": "spring.kafka.bootstrap-servers: kafka:9092",
    "src/main/java/Packer.java": `import org.springframework.kafka.annotation.KafkaListener;
@org.springframework.stereotype.Component class Packer {
  @KafkaListener(topics = "shop.orders", groupId = "a\\"b", concurrency = "\${THREADS}") void pack(String order) {}
}`,
  });
  execFileSync(program, ["init", folder], { stdio: "ignore" });
  const written = readFileSync(join(folder, "kafkalint.toml"), "utf8");
  const used = written.replace(/^#(?! )/gm, "");
  for (const text of [written, used]) assert.deepEqual(verdicts(t, text), [true, true]);

  const unknown = () => JSON.parse(spawnSync(program, ["--format", "json", folder]).stdout).summary.unresolved;
  assert.equal(unknown(), 2);
  writeFileSync(join(folder, "kafkalint.toml"), used.replace(/^(extends|baseline).*/gm, ""));
  assert.equal(unknown(), 0);
});

test("the schema and the program refuse the same mistakes", (t) => {
  for (const text of [
    "exlude = []",
    "exclude = [1]",
    'fail-on = "fatal"',
    'rules.idle-consumer = "off"',
    'rules.idle-consumers = "warn"',
    "versions.java = 3.9",
    "topics.orders.partitions = 0",
    'topics.orders.partitions = "3"',
    "topics.shop.orders.partitions = 3",
    'groups.billing.strategy = "fair"',
    "environments.prod.policy = {}",
    'overrides = [{ files = "a" }]',
    'clients = [{ files = "a", role = "producer", client = "node" }]',
    "policy.require.listener = {}",
  ]) {
    assert.deepEqual(verdicts(t, text), [false, false], text);
  }
});
