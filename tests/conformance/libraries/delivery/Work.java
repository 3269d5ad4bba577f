import java.util.concurrent.locks.LockSupport;

/** The work that a program does with a record. The variable WORK says how it goes. */
class Work {
  static void handle(String record) {
    System.out.println("started");
    while (System.getenv("WORK").equals("hang")) {
      LockSupport.park();
    }
    if (System.getenv("WORK").equals("fail-first")) {
      throw new IllegalStateException("no such customer");
    }
    System.out.println("done");
  }
}
