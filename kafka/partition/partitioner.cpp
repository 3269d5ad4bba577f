#include "kafka/partition/partitioner.h"

#include <algorithm>
#include <numeric>

#include "kafka/assign/java_string.h"

namespace kafkalint {
namespace {

constexpr uint32_t kSignBit = 0x80000000;
constexpr uint32_t kMurmurSeed = 0x9747B28C;
constexpr uint32_t kMurmurMix = 0x5BD1E995;

uint32_t LittleEndian(std::string_view bytes) {
  uint32_t word = 0;
  for (size_t i = 0; i < bytes.size(); ++i) word |= uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return word;
}

uint32_t Murmur2(std::string_view key) {
  uint32_t hash = kMurmurSeed ^ static_cast<uint32_t>(key.size());
  for (; key.size() >= 4; key.remove_prefix(4)) {
    const uint32_t word = LittleEndian(key.substr(0, 4)) * kMurmurMix;
    hash = hash * kMurmurMix ^ (word ^ word >> 24) * kMurmurMix;
  }
  if (!key.empty()) hash = (hash ^ LittleEndian(key)) * kMurmurMix;
  hash = (hash ^ hash >> 13) * kMurmurMix;
  return hash ^ hash >> 15;
}

/// JavaScript multiplies as doubles, which drops the low bits of a product above 2^53.
uint32_t RoundedMix(uint32_t word) {
  return static_cast<uint32_t>(static_cast<int64_t>(static_cast<double>(static_cast<int32_t>(word)) * kMurmurMix));
}

/// It also takes the last bytes twice, first as a word that is filled with zeros.
uint32_t RoundedMurmur2(std::string_view key) {
  uint32_t hash = kMurmurSeed ^ static_cast<uint32_t>(key.size());
  for (size_t at = 0; at < key.size(); at += 4) {
    const uint32_t word = RoundedMix(LittleEndian(key.substr(at, 4)));
    hash = RoundedMix(hash) ^ RoundedMix(word ^ word >> 24);
  }
  if (const size_t rest = key.size() % 4; rest != 0)
    hash = RoundedMix(hash ^ LittleEndian(key.substr(key.size() - rest)));
  hash = RoundedMix(hash ^ hash >> 13);
  return hash ^ hash >> 15;
}

constexpr std::array<uint32_t, 256> kCrcTable = [] {
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < table.size(); ++byte) {
    uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
    table.at(byte) = crc;
  }
  return table;
}();

uint32_t Crc32(std::string_view key) {
  uint32_t crc = ~0U;
  for (const char c : key) crc = kCrcTable.at((crc ^ static_cast<unsigned char>(c)) & 0xFF) ^ crc >> 8;
  return ~crc;
}

uint32_t Fnv1a(std::string_view key) {
  uint32_t hash = 0x811C9DC5;
  for (const char c : key) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
  return hash;
}

uint32_t Magnitude(uint32_t as_signed) { return (as_signed & kSignBit) != 0 ? 0 - as_signed : as_signed; }

}  // namespace

std::string_view NameOf(KeyHash hash) {
  constexpr std::array<std::string_view, kKeyHashes.size()> kNames = {"murmur2", "crc32", "fnv1a", "consumer-offsets",
                                                                      "kafkajs-legacy"};
  return kNames.at(static_cast<size_t>(hash));
}

std::optional<KeyHash> FindKeyHash(std::string_view name) {
  for (const KeyHash hash : kKeyHashes) {
    if (NameOf(hash) == name) return hash;
  }
  return std::nullopt;
}

uint32_t HashKey(KeyHash hash, std::string_view key) {
  switch (hash) {
    case KeyHash::kMurmur2:
      return Murmur2(key) & ~kSignBit;
    case KeyHash::kCrc32:
      return Crc32(key);
    case KeyHash::kFnv1a:
      return Magnitude(Fnv1a(key));
    case KeyHash::kKafkaJsLegacy:
      return RoundedMurmur2(key) & ~kSignBit;
    case KeyHash::kConsumerOffsets:
      break;
  }
  return Magnitude(JavaHash(key)) & ~kSignBit;  // the broker takes the lowest integer for 0
}

int PartitionOfKey(KeyHash hash, std::string_view key, int partitions) {
  return static_cast<int>(HashKey(hash, key) % static_cast<uint32_t>(partitions));
}

// Of each lcm(a, b) consecutive hashes, min(a, b) leave the same remainder by both.
double RemappedShare(int partitions_before, int partitions_after) {
  return 1 - static_cast<double>(std::gcd(partitions_before, partitions_after)) /
                 std::max(partitions_before, partitions_after);
}

}  // namespace kafkalint
