package nestjar.loader.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.FutureTask;
import javax.net.ssl.HttpsURLConnection;

/** One attempt's HTTP: follows redirects, and copies the body. */
final class Transfer {
  /** Where the body goes. */
  interface Sink {
    void write(byte[] bytes, int length) throws Failure;
  }

  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

  private final Location location;
  private final Limits limits;
  private final TrustStore trustStore;
  private final Progress progress;

  private volatile URI address;
  private volatile Route route;
  private volatile HttpURLConnection connection;
  private volatile boolean aborted;

  Transfer(Location location, Limits limits, TrustStore trustStore, Progress progress) {
    this.location = location;
    this.limits = limits;
    this.trustStore = trustStore;
    this.progress = progress;
    address = location.address();
  }

  /**
   * Returns what was written to {@code sink}, or {@code known} itself if the server says that it is
   * still current. It returns in bounded time, and at once on an interrupt.
   */
  Version run(Version known, Sink sink) throws IOException, InterruptedException {
    FutureTask<Version> task = new FutureTask<>(() -> follow(known, sink));
    Threads.daemon(task).start();
    try {
      Version version = Watchdog.await(task, progress, limits);
      if (location.pin() != null && !location.pin().equals(version.pin())) {
        throw Failure.permanent(
            "wrong hash: expected sha256=" + location.pin() + ", but got sha256=" + version.pin());
      }
      return version;
    } finally {
      if (!task.isDone()) {
        Threads.daemon(this::abort).start();
      }
    }
  }

  /** Words to add to an error message: the redirect and proxy that the transfer went by. */
  String describeWay() {
    String redirect =
        address.equals(location.address())
            ? ""
            : " (redirected to " + Location.describe(address) + ")";
    return route == null ? redirect : redirect + route.describe();
  }

  private Version follow(Version known, Sink sink) throws Failure {
    try {
      for (int redirects = 0; redirects <= Limits.REDIRECTS && !aborted; redirects++) {
        connection = prepareRequest();
        try {
          boolean conditional = known != null && known.addCondition(address, connection);
          int status = connection.getResponseCode();
          if (status == HttpURLConnection.HTTP_OK) {
            return Version.of(copyBody(sink), address, connection);
          }
          if (status == HttpURLConnection.HTTP_NOT_MODIFIED && conditional) {
            return known;
          }
          if (!REDIRECT_STATUSES.contains(status)) {
            throw refusal(status);
          }
          address = redirectTarget();
        } finally {
          connection.disconnect();
        }
      }
      throw Failure.permanent("it redirects more than " + Limits.REDIRECTS + " times");
    } catch (Failure e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  /** It may block until the current read returns. */
  private void abort() {
    aborted = true;
    if (connection != null) {
      connection.disconnect();
    }
  }

  private HttpURLConnection prepareRequest() throws IOException {
    route = Route.to(address);
    HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection(route.proxy());
    if (request instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(trustStore.sockets());
    }
    // The watchdog reports a stall first. These only end the thread that it gave up on.
    int timeout = (int) limits.stall().multipliedBy(2).plusSeconds(1).toMillis();
    request.setConnectTimeout(timeout);
    request.setReadTimeout(timeout);
    request.setInstanceFollowRedirects(false);
    request.setUseCaches(false);
    request.setAuthenticator(route.authenticator());
    request.setRequestProperty("User-Agent", "Nestjar");
    request.setRequestProperty("Accept", "*/*");
    request.setRequestProperty("Accept-Encoding", "identity");
    // A kept connection would leave a thread and a socket behind in a plug-in host.
    request.setRequestProperty("Connection", "close");
    if (location.credentials() != null && isFirstOrigin()) {
      request.setRequestProperty("Authorization", location.credentials().basicAuthorization());
    }
    return request;
  }

  private boolean isFirstOrigin() {
    URI first = location.address();
    return address.getScheme().equals(first.getScheme())
        && Location.host(address).equals(Location.host(first))
        && Location.port(address) == Location.port(first);
  }

  private URI redirectTarget() throws Failure {
    String header = connection.getHeaderField("Location");
    if (header == null) {
      throw Failure.permanent("the server redirects without saying where to");
    }
    try {
      URI target = Location.resolve(address, header);
      if (Location.isSecure(address) && !Location.isSecure(target)) {
        throw Failure.permanent(
            "refused a redirect from https to http, at " + Location.describe(target));
      }
      return target;
    } catch (URISyntaxException e) {
      throw Failure.permanent("it redirects to " + Location.redact(header) + ": " + e.getReason());
    }
  }

  /** Returns the body's hash. */
  private String copyBody(Sink sink) throws IOException {
    long length = connection.getContentLengthLong();
    limits.checkSize(length);
    progress.length = length;
    Sha256 hash = new Sha256();
    try (InputStream body = connection.getInputStream()) {
      byte[] start = body.readNBytes(Content.START_LENGTH);
      Content.checkStart(start);
      byte[] buffer = Arrays.copyOf(start, 64 * 1024);
      long received = 0;
      for (int count = start.length; count >= 0; count = body.read(buffer)) {
        received += count;
        limits.checkSize(received);
        sink.write(buffer, count);
        hash.update(buffer, count);
        progress.received = received;
      }
      if (received < length) {
        throw cut();
      }
    } catch (Failure | SocketTimeoutException e) {
      throw e;
    } catch (IOException e) {
      throw cut();
    }
    return hash.finish();
  }

  private Failure cut() {
    String of = progress.length < 0 ? "" : " of " + progress.length;
    return Failure.temporary("the connection was cut after " + progress.received + of + " bytes");
  }

  /** The server's own reason phrase is left out: it is free text, and can echo the request. */
  private static Failure refusal(int status) {
    if (status < 0) {
      return Failure.permanent("the answer is not HTTP");
    }
    String meaning =
        switch (status) {
          case 401 -> " (credentials are missing or wrong)";
          case 403 -> " (forbidden)";
          case 404, 410 -> " (not found)";
          case 407 -> " (the proxy's credentials are missing or wrong)";
          case 429 -> " (too many requests)";
          default -> "";
        };
    String reason = "the server answered " + status + meaning;
    return status >= 500 || status == 408 || status == 429
        ? Failure.temporary(reason)
        : Failure.permanent(reason);
  }

  private Failure explain(Exception e) {
    Throwable root = e;
    boolean untrusted = false;
    while (root.getCause() != null) {
      root = root.getCause();
      untrusted |= root instanceof CertificateException;
    }
    String detail = root.getMessage() == null ? root.toString() : root.getMessage();
    // The JDK quotes the URL in some messages.
    if (address.getRawQuery() != null) {
      detail = detail.replace("?" + address.getRawQuery(), "?***");
    }
    if (untrusted) {
      return Failure.permanent("the server's certificate is not trusted: " + detail);
    }
    return Failure.temporary(e instanceof UnknownHostException ? "unknown host " + detail : detail);
  }
}
