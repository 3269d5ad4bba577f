"""Random expressions of Terraform's language. Each has the type that was asked for, so that few are refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from string import Template

# In a form, $n is a number, $s a string, $b a boolean, $l a list of strings, $m a map of numbers and $r a list of
# records. $k is a short word, $i a small number and $x the name of the loop's variable. @ is Terraform's dollar sign.
LEAVES = {
    "n": ["$i", "$i", "$i", "1000", "6e2", "2.50", "604800000"],
    "s": ['"$k"', '"$k"', '"$k-$k"', '"Mixed.Case"', '"7"', '"a\\u0062 %%{c}"', '""'],
    "b": ["true", "false"],
    "l": ['["$k", "$k"]', '["$k", "z", "$k"]', "[]", '["$k"]'],
    "m": ["{ b = $i, a = $i }", '{ "c" : $i }', "{}", '{ c = $i, ("a") = $i }'],
    "r": ['[{ id = "$k", size = $i }, { id = "$k", size = $i }]', '[{ id = "$k", size = $i }]'],
}
FORMS = {
    "n": """
        $n + $n * $n; $n - $n - $n; ($n + $n) * $i; -$i + $n; ceil($n / 7); floor($n / 3 + 0.1); $n / 2; floor($n) % 4
        max($n, $n, 3); min([$n, $n]...); abs($n); pow(2, $i); sum([$n, $n]); tonumber("0$i"); "$i" + $n; "@{$n}"
        ($b ? $n : $n); ($b ? $n : $b ? $n : $n); length($l); length($m); length($s); length(toset($l))
        lookup($m, "$k", $n); try($m.a, $n); try($m["$k"], $m.b, $n); try($r[1].size, 0); try(tonumber($s), -1)
        coalesce(null, $n); sum(concat([0], $r[*].size)); try(values($m)[0], 9); try(index($l, "$k"), -1)
        element(range(2, 20, 3), $i); try($r.0.size, 1); log(1, 2); tolist(toset([10, 9, $i]))[1]""",
    "s": """
        "@{$s}.@{$n}"; "x@{$b}"; lower($s); upper($s); trimspace(" @{$s} "); trimprefix($s, "a"); trimsuffix($s, "c")
        replace($s, "-", "_"); replace($s, "/[ab]/", "_"); substr($s, 1, 3); substr("abcdef", -$i % 5 - 1, -1)
        format("%s-%02d%%", $s, $i); format("%v", $b); join("+", $l); join(",", sort($l)); tostring($n); trim($s, "ab")
        ($b ? $s : $s); ($b ? $n : "$k"); coalesce($s, "none"); try($l[1], "none"); try(element($l, $i), "none")
        try(one($l), "many") == null ? "none" : "some"; join("", keys($m)); join("", $r.*.id); basename("a/$k")
        join("", [for $x in toset($r) : $x.id]); title($s); "%{if $b}a%{else}b%{endif}"; "a @{~ $s}"; md5($s)""",
    "b": """
        $n < $n; $n >= $n; $s == $s; $n != $n; $i == "$i"; !($b); $b && $b || $b; $b || $b && $b; ($b ? 1 : "2") == 1
        contains($l, $s); can($m.a); can($l[1]); startswith($s, "a"); endswith($s, "c"); strcontains($s, "-")
        alltrue([$b, $b]); anytrue([for $x in $l : $x == "a"]); $l == []; lookup($m, "a", null) == null
        tobool("true"); can({ for $x in $l : $x => 1 })""",
    "l": """
        concat($l, $l); distinct($l); compact($l); sort($l); reverse($l); flatten([$l, [[$s]]]); keys($m)
        split("-", $s); tolist(toset($l)); [for $x in $l : "@{$x}@{$s}"]; [for $x in $l : $x if $b]; [$s, $s]
        [for i, $x in $l : "@{i}@{$x}"]; [for k, $x in toset($l) : "@{k}@{$x}"]; [for k, $x in $m : k if $x > 2]
        $r[*].id; slice(concat($l, ["x", "y"]), 1, 2); coalescelist($l, ["none"]); formatlist("%s!", $l); ($b ? $l : $l)
        [for $x in setproduct(["p", "q"], ["$k", "$k"]) : join("", $x)]; tolist(setunion(["b"], $l))
        tolist(setsubtract(["a", "b", "c"], $l)); [for $x in range($i) : tostring($x)]""",
    "m": """
        merge($m, $m); merge($m, null, { a = $n }); merge([$m, $m]...); { a = $n, "$k" = $n }; tomap($m); ($b ? $m : $m)
        { for k, $x in $m : k => $x + $n }; { for k, $x in $m : upper(k) => $x if $b }; zipmap(["b", "a"], [$n, $n])
        { for $x in distinct($l) : $x => length($x) }; { for k, v in { for $x in $r : $x.id => $x.size... } : k => sum(v) }""",
    "r": """
        concat($r, $r); [for k, $x in $m : { id = k, size = $x }]; [for $x in $r : merge($x, { size = $n })]
        [{ id = $s, size = $n }]; flatten([for $x in ["p", "q"] : [for y in $l : { id = "@{$x}@{y}", size = $i }]])""",
}
TYPES = {
    "n": "number",
    "s": "string",
    "b": "bool",
    "l": "list(string)",
    "m": "map(number)",
    "r": "list(object({ id = string, size = number }))",
}


class RandomHcl:
    def __init__(self, random: Random) -> None:
        self.random = random
        # What an expression may refer to, by type.
        self.names: dict[str, list[str]] = {kind: [] for kind in TYPES}

    @contextmanager
    def seeing(self, **names: list[str]) -> Iterator[None]:
        before = self.names
        self.names = {kind: before[kind] + names.get(kind, []) * 3 for kind in TYPES}
        yield
        self.names = before

    def literal(self, kind: str) -> str:
        return self.filled(self.random.choice(LEAVES[kind]), 0)

    def expression(self, kind: str, depth: int = 2) -> str:
        if depth > 0 and self.random.random() < 0.75:
            forms = [form.strip() for line in FORMS[kind].strip().splitlines() for form in line.split("; ")]
            return self.filled(self.random.choice(forms), depth)
        if self.names[kind] and self.random.random() < 0.7:
            return self.random.choice(self.names[kind])
        return self.literal(kind)

    def filled(self, form: str, depth: int) -> str:
        def blank(letter: str) -> str:
            if letter in "kix":
                return {"k": self.random.choice("abc"), "i": str(self.random.randint(0, 6)), "x": f"v{depth}"}[letter]
            inner = self.expression(letter, depth - 1)
            return f"({inner})" if " " in inner and letter in "bs" else inner

        return Template.pattern.sub(lambda found: blank(found["named"]), form).replace("@", "$")
