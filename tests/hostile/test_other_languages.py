"""JavaScript, C# and Rust that is nested, circular or doubles at each step ends quickly, and spoils no other file."""

import random

from harness import ProjectTest, lines

DEEP = 100_000


def doubling(pattern, levels=60):
    return "".join(pattern.replace("%n", str(n)).replace("%m", str(n - 1)) + "\n" for n in range(1, levels))


class LanguageTest(ProjectTest):
    def assert_only_limits(self):
        for finding in self.findings():
            self.assertRegex(finding, " (limit-exceeded|not-analysed|unreadable-file) ")


class JavaScript(LanguageTest):
    def program(self, before, group):
        self.write("web/package.json", '{"dependencies": {"kafkajs": "2.2.4"}}')
        use = f'new Kafka({{brokers: ["kafka:9092"]}}).consumer({{groupId: {group}}});\n'
        self.write("web/main.js", f'import {{ Kafka }} from "kafkajs";\n{before}\n{use}')

    def test_nesting(self):
        self.program("", "(\n" * DEEP + '"g"' + ")\n" * DEEP)
        self.assert_finding("main.js limit-exceeded .*(nest|deep)")

    def test_imports_that_lead_nowhere_or_back(self):
        self.write("web/a.js", 'export * from "./b"; export { x } from "./b";')
        self.write("web/b.js", 'export * from "./a"; export { x } from "./a";')
        self.program('import { e } from ""; import { x, y } from "./a"; import { s } from "./main";', "e + x + y + s")
        self.assert_only_limits()

    def test_many_imports(self):
        self.program(lines('import { a% } from "./m%";'), "a7")
        self.assert_only_limits()

    def test_texts_that_double(self):
        self.program('const a0 = "x";\n' + doubling("const a%n = `${a%m}${a%m}`;"), "a59")
        self.assert_only_limits()

    def test_objects_that_double(self):
        wide = ", ".join(f"k{n}: a%m" for n in range(9))
        objects = 'const a0 = {x: "V"};\n' + doubling(f"const a%n = {{{wide}}};", 12)
        for use in ("merge(a11, a11)", "convict(a11).get()", "Joi.attempt(a11, a11)", "Object.assign(a11, a11)"):
            with self.subTest(use):
                imports = 'import merge from "deepmerge"; import convict from "convict"; import Joi from "joi";\n'
                self.program(imports + objects, use + ".x")
                self.assert_only_limits()

    def test_long_chain_of_callbacks(self):
        steps = doubling("function f%n() { later(() => { later(() => f%m()); }); }", 150)
        self.program('import later from "queue";\nfunction f0() {}\n' + steps + "f149();", '"g"')
        self.assertEqual(self.findings(), [])

    def test_configurations_that_extend_each_other(self):
        self.write("web/tsconfig.json", '{"extends": "./tsconfig.json", "compilerOptions": {"paths": {"*": ["*"]}}}')
        self.program('import { g } from "g"; class A extends B {} class B extends A {}', "new A().name(g)")
        self.assert_only_limits()


class CSharp(LanguageTest):
    def program(self, group, after="", items=""):
        package = '<PackageReference Include="Confluent.Kafka" Version="2.14.0" />'
        self.write("net/net.csproj", f"<Project><ItemGroup>{package}{items}</ItemGroup></Project>")
        settings = f'new ConsumerConfig {{ BootstrapServers = "kafka:9092", GroupId = {group} }}'
        use = f"new ConsumerBuilder<string, string>({settings}).Build();"
        host = "var host = Host.CreateApplicationBuilder(args);"
        self.write("net/Program.cs", f"using Confluent.Kafka;\n{host}\n{use}\n{after}")

    def test_nesting(self):
        self.program("(" * DEEP + '"g"' + ")" * DEEP)
        self.assert_finding("Program.cs limit-exceeded .*(nest|deep)")

    def test_project_and_class_that_need_themselves(self):
        self.program("new A().Name()", "class A : B {} class B : A {}", '<ProjectReference Include="net.csproj" />')
        self.assert_only_limits()

    def test_texts_that_double(self):
        self.program("T.A59", 'class T { const string A0 = "x";\n' + doubling("const string A%n = A%m + A%m;") + "}")
        self.assert_only_limits()

    def test_properties_that_double(self):
        properties = "<A0>1</A0>" + doubling("<A%n>$(A%m)$(A%m)</A%n>")
        self.write("Directory.Build.props", f"<Project><PropertyGroup>{properties}</PropertyGroup></Project>")
        self.program('"g"', items='<PackageReference Include="Dafda" Version="$(A59)" />')
        self.assert_only_limits()

    def test_options_that_hold_themselves(self):
        self.write("net/appsettings.json", '{"Kafka": {"A": {"B": {"Name": "g"}}}}')
        members = " ".join(f"public O {name} {{ get; set; }} = new();" for name in "ABCDEFG")
        options = f"class O {{ public string Name {{ get; set; }} {members} }}"
        self.program('host.Configuration.GetSection("Kafka").Get<O>().A.B.Name', options)
        self.assert_only_limits()

    def test_many_settings(self):
        self.write("net/appsettings.json", '{"Kafka": {' + lines('"k%": "v",') + '"Group": "g"}}')
        self.program('host.Configuration["Kafka:Group"]')
        self.assert_only_limits()


class Rust(LanguageTest):
    def program(self, before, group):
        self.write("rs/Cargo.toml", '[package]\nname = "rs"\n[dependencies]\nrdkafka = "0.38"\nrs = {path = "."}\n')
        settings = f'.set("bootstrap.servers", "kafka:9092").set("group.id", {group})'
        main = f"fn main() {{ let c: StreamConsumer = ClientConfig::new(){settings}.create().unwrap(); }}"
        self.write("rs/src/main.rs", f"use rdkafka::{{ClientConfig, consumer::StreamConsumer}};\n{before}\n{main}\n")

    def test_nesting(self):
        self.program("", "(" * DEEP + '"g"' + ")" * DEEP)
        self.assert_finding("main.rs limit-exceeded .*(nest|deep)")

    def test_nested_macros(self):
        self.program("", 'format!("{}", ' * 2_000 + '"g"' + ")" * 2_000)
        self.assert_only_limits()

    def test_names_that_lead_back(self):
        modules = (
            "mod a { pub use super::b::*; pub use super::b::X; } mod b { pub use super::a::*; pub use super::a::X; }"
        )
        self.program(modules + '\n#[path = "main.rs"] mod me; type T = U; type U = T;', "a::X + a::Y + T::name()")
        self.assert_only_limits()

    def test_texts_that_double(self):
        body = 'let a0 = "x";\n' + doubling('let a%n = format!("{a%m}{a%m}");')
        self.program(f"fn name() -> String {{ {body} a59 }}", "name()")
        self.assert_only_limits()

    def test_settings_that_double(self):
        derive = "#[derive(Default, Deserialize, Parser)]"
        fields = " ".join(f"#[serde(default)] #[command(flatten)] f{n}: S%m," for n in range(9))
        structs = f"{derive} struct S0 {{ g: String }}\n" + doubling(f"{derive} struct S%n {{ {fields} }}", 12)
        for use in ("S11::default()", "S11::parse()", "envy::from_env::<S11>().unwrap()"):
            with self.subTest(use):
                self.program(structs, use + ".f0.g")
                self.assert_only_limits()


class Noise(LanguageTest):
    def test_binary_files(self):
        noise = random.Random(1).randbytes(1 << 20)
        for name in ("a.js", "a.ts", "package.json", "a.cs", "a.csproj", "appsettings.json", "main.rs", "Cargo.toml"):
            self.write(f"other/{name}", b'require("kafkajs"); using Confluent.Kafka; use rdkafka::*;\0' + noise)
        self.assert_only_limits()
