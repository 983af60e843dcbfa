package demo;

import jakarta.jms.TextMessage;
import org.apache.activemq.ActiveMQConnectionFactory;

public class Main {
  public static void main(String[] arguments) throws Exception {
    var factory =
        new ActiveMQConnectionFactory("vm://shop?broker.persistent=false&broker.useJmx=false");
    try (var connection = factory.createConnection()) {
      connection.start();
      var session = connection.createSession();
      var queue = session.createQueue("orders");
      session.createProducer(queue).send(session.createTextMessage("parcel"));
      var message = (TextMessage) session.createConsumer(queue).receive();
      System.out.println("received " + message.getText());
    }
  }
}
