// Prints what the real KafkaJS makes of the groups and keys that it reads from standard input.
const { AssignerProtocol, PartitionAssigners, Partitioners } = require("kafkajs");

const partitionsOf = (count) => Array.from({ length: count }, (_, partitionId) => ({ partitionId, leader: 1 }));

async function assign({ topics, members }) {
  const cluster = { findTopicPartitionMetadata: (topic) => partitionsOf(topics[topic]) };
  const dealt = await PartitionAssigners.roundRobin({ cluster }).assign({
    members: members.map(({ id }) => ({ memberId: id })),
    topics: members[0].topics,
  });
  return Object.fromEntries(
    dealt.map((each) => [each.memberId, AssignerProtocol.MemberAssignment.decode(each.memberAssignment).assignment]),
  );
}

async function main() {
  const { groups, keys, partitions } = JSON.parse(require("fs").readFileSync(0, "utf8"));
  const partitionMetadata = partitionsOf(partitions);
  const place = (create) => keys.map((key) => create()({ topic: "t", partitionMetadata, message: { key } }));
  const byPartitioner = Object.entries(Partitioners).map(([name, create]) => [name, place(create)]);
  console.log(JSON.stringify({ groups: await Promise.all(groups.map(assign)), keys: Object.fromEntries(byPartitioner) }));
}

main();
