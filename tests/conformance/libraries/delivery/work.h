/* What the programs in C share. */
#include <stdlib.h>

static void delivered(rd_kafka_t* producer, const rd_kafka_message_t* record, void* opaque) {}

static void handle(const rd_kafka_message_t* record) {
  puts("started\ndone");
  fflush(stdout);
}

static void check(rd_kafka_resp_err_t error) {
  if (!error) return;
  fprintf(stderr, "%s\n", rd_kafka_err2str(error));
  exit(1);
}
