package kafkalint.quarkus;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.Record;
import io.smallrye.reactive.messaging.kafka.transactions.KafkaTransactions;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

/** Both run and analysed. Each channel has another signature, from which Quarkus detects its serializers. */
@ApplicationScoped
public class Channels {
  static final String PAYMENTS = "payments";

  @Channel("audits")
  Emitter<String> audits;

  @Channel("stock-levels")
  MutinyEmitter<Record<UUID, Double>> stockLevels;

  @Channel("ledger")
  KafkaTransactions<byte[]> ledger;

  @Incoming("orders")
  void order(String order) {}

  @Incoming(PAYMENTS)
  CompletionStage<Void> pay(Message<Long> payment) {
    return payment.ack();
  }

  @Incoming("price-changes")
  Uni<Void> change(ConsumerRecord<Integer, byte[]> change) {
    return Uni.createFrom().voidItem();
  }

  @Incoming("scans")
  void scan(List<Parcel> parcels) {}

  @Incoming("returns")
  @Outgoing("refunds")
  Multi<Record<Long, String>> refund(Multi<Float> amounts) {
    return amounts.map(amount -> Record.of(1L, "refund"));
  }

  @Incoming("alerts")
  void mail(String alert) {}

  @Incoming("alerts")
  void page(String alert) {}

  @Outgoing("ticks")
  Multi<Integer> seconds() {
    return Multi.createFrom().nothing();
  }

  @Outgoing("ticks")
  Multi<Integer> minutes() {
    return Multi.createFrom().nothing();
  }
}
