"""Runs seeded random programs on real Node.js, its settings libraries and NestJS. KafkaJS is a stand-in."""

import json
import os
import random
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from deployed_programs import Program, compare, dot_env, predicted, some_variables
from harness import SEED
from releases import ROOT

PACKAGES = (
    "typescript@5.9.3 dotenv@16.6.1 zod@3.25.76 joi@17.13.3 envalid@8.1.0 env-var@7.5.0 config@3.3.12 convict@6.2.4 "
    "@nestjs/common@10.4.22 @nestjs/core@10.4.22 @nestjs/microservices@10.4.22 @nestjs/config@3.3.0 rxjs@7.8.2 "
    "reflect-metadata@0.2.2"
).split()

COMPILER = """
const fs = require("fs"), ts = require("typescript");
const compilerOptions = {module: "commonjs", target: "es2022", esModuleInterop: true, useDefineForClassFields: false,
                         experimentalDecorators: true, emitDecoratorMetadata: true};
for (const file of process.argv.slice(1))
  fs.writeFileSync(file.replace(/ts$/, "js"), ts.transpile(fs.readFileSync(file, "utf8"), compilerOptions));
"""
STAND_IN = """
const idle = new Proxy({}, {get: (_, name) => name === "then" ? undefined : name === "events" ? {} : async () => {}});
exports.logLevel = {};
exports.Kafka = class {
  producer() { return idle; }
  consumer({groupId}) {
    const subscribe = async ({topic, topics}) => {
      console.log(JSON.stringify([topic ?? topics[0], groupId]));
      process.exit(0);
    };
    return new Proxy(idle, {get: (other, name) => name === "subscribe" ? subscribe : other[name]});
  }
};
"""
CONSUME = """import { Kafka } from "kafkajs";
function consume(topic, groupId) {
  new Kafka({ brokers: ["localhost:9092"] }).consumer({ groupId }).subscribe({ topic });
}
"""
EXPRESSIONS = [
    "X || 'd'",
    "X ?? 'd'",
    "X ? `${X}.a` : 'd'",
    "(X && X.toUpperCase()) || 'd'",
    "X?.split('-')[1] ?? 'd'",
    "(({ v = 'd' }) => v)({ v: X })",
    "((...all) => all.filter(Boolean).join('.'))('a', X, 'b')",
    "({ a: 'd', ...(X && { a: X }) }).a",
    "Object.assign({}, { a: 'd' }, X === undefined ? null : { a: X }).a",
    "new Map([['k', X || 'd']]).get('k')",
    "[...new Set(['d', X ?? 'd', 'd'])].slice(-1)[0]",
    "typeof X === 'string' ? X.replace('-', '_') : String(60e3 / 4)",
    "(function () { switch (X) { case undefined: case '': return 'd'; default: return 'set'; } })()",
    "({ n: X || 'd', name() { return this.n + '!'; } }).name()",
    "new (class { constructor(private v = 'd') {} get it() { return this.v; } })(X).it",
    "Object.entries({ a: X ?? 'd' }).map(([key, value]) => key + value).reduce((all, each) => all + each, '')",
]


def with_variables(draw, files):
    names = ["TOPIC", "GROUP"]
    return Program(files | {".env": dot_env(some_variables(draw, names, "file"))}, some_variables(draw, names))


def language_program(draw):
    topic, group = (draw.choice(EXPRESSIONS).replace("X", name) for name in ("first", "second"))
    values = [draw.choice(["undefined", "'x-y'", "process.env.GIVEN"]) for _ in range(2)]
    exports, imports = draw.choice(
        [
            ("export const first = {}, second = {};", "import { first, second } from './lib';"),
            ("export default {{ first: {}, second: {} }};", "import all from './lib';\nconst { first, second } = all;"),
            ("module.exports = {{ first: {}, second: {} }};", "const { first, second } = require('./lib');"),
            ("exports.first = {}; exports.b = {};", "import * as all from './lib';\nconst { first, b: second } = all;"),
        ]
    )
    is_common = "exports" in exports
    index = "module.exports = require('./values');" if is_common else "export * from './values';"
    index += "\nexport { default } from './values';" if "default" in exports else ""
    files = {"lib/values.ts": exports.format(*values), "lib/index.ts": index}
    return Program(files | {"main.ts": f"{CONSUME}{imports}\nconsume({topic}, {group});"}, {"GIVEN": "a-b"})


def variables_program(draw):
    loading = draw.choice(
        ["", "import 'dotenv/config';", "require('dotenv').config({ override: true });", "import './variables';"]
    )
    reading = draw.choice(
        [
            "const { TOPIC: topic = 'd', GROUP = 'd' } = process.env;\nconsume(topic, GROUP);",
            (
                "import { z } from 'zod';\n"
                "const names = z.object({ TOPIC: z.string().default('d').transform((name) => name + '.v1') })\n"
                "  .and(z.object({ GROUP: z.string().optional() }).transform((all) => ({ group: all.GROUP ?? 'd' })))\n"
                "  .parse(process.env);\nconsume(names.TOPIC, names.group);"
            ),
            (
                "import Joi from 'joi';\nconst text = Joi.string().default('d');\n"
                "const { value } = Joi.object({ TOPIC: text }).keys({ GROUP: text }).unknown().validate(process.env);\n"
                "consume(value.TOPIC, value.GROUP);"
            ),
            (
                "import { cleanEnv, str } from 'envalid';\n"
                "const env = cleanEnv(process.env, { TOPIC: str({ default: 'd' }), GROUP: str({ default: 'e' }) });\n"
                "consume(env.TOPIC, env.GROUP);"
            ),
            (
                "import env from 'env-var';\n"
                "consume(env.get('TOPIC').default('a,b').asArray()[0], env.get('GROUP').default('d').asString());"
            ),
            (
                "import convict from 'convict';\nconst settings = convict({ kafka: {\n"
                "  topic: { default: 'd', env: 'TOPIC' }, group: { default: 'd', env: 'GROUP' } } });\n"
                "settings.load({ kafka: { group: 'loaded' } });\n"
                "consume(settings.get('kafka.topic'), settings.get('kafka').group);"
            ),
        ]
    )
    files = {
        "variables.ts": "import dotenv from 'dotenv';\ndotenv.config();",
        "main.ts": f"{loading}\n{CONSUME}{reading}",
    }
    return with_variables(draw, files)


def layers_program(draw):
    def layer(name, chance):
        return json.dumps({"kafka": {key: f"{name}-{key}" for key in ("topic", "group") if draw.random() < chance}})

    files = {f"config/{name}.json": layer(name, 0.4) for name in ("production", "development", "local")}
    files["config/default.json"] = layer("default", 1)
    files["config/custom-environment-variables.json"] = '{"kafka": {"topic": "TOPIC", "group": "GROUP"}}'
    files["main.ts"] = f"import config from 'config';\n{CONSUME}consume(config.get('kafka.topic'), config.kafka.group);"
    program = with_variables(draw, files)
    program.variables.update(draw.choice([{}, {"NODE_ENV": "production"}]))
    return program


def nest_program(draw):
    group = draw.choice(["config.get('GROUP', 'd')", "config.get('kafka.group')", "undefined", "config.get('CHECKED')"])
    postfix = draw.choice(["", "", "postfixId: '',", "postfixId: '-own',"])
    options = f"{{ transport: Transport.KAFKA, options: {{ {postfix} consumer: {{ groupId: {group} }} }} }}"
    serves = draw.random() < 0.6
    provider = draw.choice(
        [
            f"imports: [ClientsModule.registerAsync([{{ name: 'K', inject: [ConfigService], useFactory: (config) => ({options}) }}])],",
            f"providers: [{{ provide: 'K', inject: [ConfigService], useFactory: (config) => ClientProxyFactory.create({options}) }}],",
        ]
    )
    code = f"""import 'reflect-metadata';
import Joi from 'joi';
import {{ Controller, Inject, Module }} from '@nestjs/common';
import {{ ConfigModule, ConfigService, registerAs }} from '@nestjs/config';
import {{ NestFactory }} from '@nestjs/core';
import {{ ClientKafka, ClientProxyFactory, ClientsModule, EventPattern, Transport }} from '@nestjs/microservices';
enum Topics {{ Orders = 'orders' }}
@Controller()
class Orders {{
  constructor(@Inject('K') private readonly client: ClientKafka) {{}}
  @EventPattern('elsewhere', Transport.REDIS) other() {{}}
  @EventPattern({draw.choice(["Topics.Orders", "['first', 'second']"])}) handle() {{}}
  async onModuleInit() {{ {"" if serves else "this.client.subscribeToResponseOf(Topics.Orders); await this.client.connect();"} }}
}}
@Module({{ {provider} controllers: [Orders] }})
class OrdersModule {{}}
@Module({{ imports: [OrdersModule, ConfigModule.forRoot({{
  isGlobal: true, envFilePath: ['first.env', '.env'], ignoreEnvFile: {draw.choice(["false", "false", "true"])},
  validationSchema: Joi.object({{ CHECKED: Joi.string().default('checked') }}),
  load: [registerAs('kafka', () => ({{ group: process.env.GROUP || 'loaded' }}))],
}})] }})
class AppModule {{}}
async function main() {{
  const context = await NestFactory.createApplicationContext(AppModule, {{ logger: false }});
  const config = context.get(ConfigService);
  {f"await (await NestFactory.createMicroservice(AppModule, {{ logger: false, ...{options} }})).listen();" if serves else ""}
}}
main();
"""
    return with_variables(draw, {"main.ts": code, "first.env": dot_env(some_variables(draw, ["GROUP"], "first"))})


def install_packages():
    folder = ROOT / "build/conformance/node/settings"
    if not (folder / "done").exists():
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--silent", f"--prefix={folder}"]
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", *flags, *PACKAGES], check=True)
        (folder / "node_modules/kafkajs.js").write_text(STAND_IN)
        (folder / "done").touch()
    return {"PATH": os.environ["PATH"], "NODE_PATH": str(folder / "node_modules")}


class NodeSettings(unittest.TestCase):
    def test_names_are_those_that_node_and_the_libraries_give(self):
        draw = random.Random(SEED)
        counts = {language_program: 50, variables_program: 36, layers_program: 10, nest_program: 14}
        programs = [make(draw) for make, count in counts.items() for _ in range(count)]
        environment = install_packages()
        with TemporaryDirectory() as root:

            def run(index):
                variables = environment | programs[index].variables
                return json.loads(subprocess.check_output(["node", "main.js"], cwd=f"{root}/{index}", env=variables))

            for index, program in enumerate(programs):
                program.write(Path(root, str(index)))
            subprocess.run(["node", "-e", COMPILER, *Path(root).rglob("*.ts")], env=environment, check=True)
            with ThreadPoolExecutor(2) as pool:
                real = list(pool.map(run, range(len(programs))))
        compare(programs, predicted(programs, ["node", "main.js"]), real)
