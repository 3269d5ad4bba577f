package kafkalint.quarkus;

import io.quarkus.kafka.client.serialization.ObjectMapperDeserializer;

public record Parcel(String id) {
  public static class Reader extends ObjectMapperDeserializer<Parcel> {
    public Reader() {
      super(Parcel.class);
    }
  }
}
