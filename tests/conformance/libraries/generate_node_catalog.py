"""Writes the catalogs of Node's clients from the released packages. See scripts/refresh-catalog."""

import math
import re
from pathlib import Path

from generate_catalog import Row, quoted, write, write_catalog
from node_packages import KAFKAJS_RELEASES, bundled_librdkafka, install
from releases import minor

# The function that takes each place's options apart, and then those that may add their defaults.
SIGNATURES = {
    "kClient": [("index.js", "constructor(")],
    "kProducer": [("index.js", "  producer("), ("producer/index.js", "module.exports = (")],
    "kConsumer": [("index.js", "  consumer("), ("consumer/index.js", "module.exports = (")],
    "kAdmin": [("index.js", "  admin(")],
    "kSubscribe": [("consumer/index.js", "const subscribe = async (")],
    "kRun": [("consumer/index.js", "const run = async (")],
    "kSend": [
        ("producer/messageProducer.js", "const send = async ("),
        ("producer/messageProducer.js", "const sendBatch = async ("),
    ],
}


def plain(default: str) -> str:
    """Empty for anything but a number or a switch."""
    if re.fullmatch(r"-?\d+( \* \d+)*", default):
        return str(math.prod(map(int, default.split("*"))))
    return default if default in ("true", "false") else ""


def entries(text: str, start: str, sign: str) -> dict[str, str]:
    """The names and defaults in the braces that follow `start`."""
    flat = re.sub(r"= \{[^{}]*\},", ",", re.sub(r"//.*", "", text[text.index(start + "{") + len(start) + 1 :]))
    items = (item.strip() for item in flat[: flat.index("}")].split(","))
    return {re.split(r"\W", item)[0]: plain(item.partition(sign)[2].strip()) for item in items if item}


def kafkajs_rows(source: Path) -> set[Row]:
    options: dict[str, dict[str, str]] = {}
    for place, signatures in SIGNATURES.items():
        own, *inner = (entries((source / file).read_text(), start, "=") for file, start in signatures)
        options[place] = {
            name: default or "".join(each.get(name, "") for each in inner) for name, default in own.items()
        }
    options["kSend"]["topicMessages"] = ""
    options["kRetry"] = dict.fromkeys(re.findall(r"\bretry\.(\w+)", (source / "consumer/index.js").read_text()), "")
    options["kRetry"] |= entries((source / "retry/defaults.js").read_text(), "module.exports = ", ":")
    login = "".join(file.read_text() for file in source.glob("broker/saslAuthenticator/*.js"))
    options["kSasl"] = dict.fromkeys(re.findall(r"(?<=\bsasl\.)\w+|\w+(?= \} = sasl)", login), "")
    return {
        Row(f"{quoted(name)}, {place}", quoted(default))
        for place, defaults in options.items()
        for name, default in defaults.items()
    }


def write_bundled(package: str, name: str) -> None:
    pairs = sorted(
        [tuple(map(int, re.findall(r"\d+", version)[:3])) for version in pair]
        for pair in bundled_librdkafka(package).items()
    )
    write("librdkafka", name, [str(pair).translate(str.maketrans("[]()", "{}{}")) for pair in pairs])


def main() -> None:
    by_minor = {minor(each): kafkajs_rows(install("kafkajs", each) / "kafkajs/src") for each in KAFKAJS_RELEASES}
    write_catalog("kafkajs", "kafkajs", by_minor)
    write_bundled("node-rdkafka", "node_rdkafka_bundles.inc")
    write_bundled("@confluentinc/kafka-javascript", "confluent_javascript_bundles.inc")


if __name__ == "__main__":
    main()
