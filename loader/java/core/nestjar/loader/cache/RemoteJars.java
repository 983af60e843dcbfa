package nestjar.loader.cache;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nestjar.loader.archive.AddOn;

/** Finds pinned jars in the cache. The downloader is loaded only if one is missing or damaged. */
public final class RemoteJars {
  private RemoteJars() {}

  /** The file for each {@code URL#sha256=HEX}, held until the JVM ends. */
  public static Map<String, File> find(List<String> pinnedUrls) throws IOException {
    File root = CacheFolder.openForDownloads();
    Map<String, File> files = new HashMap<>();
    List<String> missing = new ArrayList<>();
    for (String url : pinnedUrls) {
      String pin = RemoteUrls.pin(url);
      File cached = pin == null ? null : cached(root, pin);
      if (cached != null) {
        files.put(url, cached);
      } else {
        missing.add(url);
      }
    }
    if (!missing.isEmpty()) {
      String ifAbsent =
          "this archive has no downloader to fetch " + RemoteUrls.redact(missing.get(0));
      List<?> downloaded = (List<?>) AddOn.DOWNLOADER.call(ifAbsent, missing);
      for (int i = 0; i < missing.size(); i++) {
        files.put(missing.get(i), (File) downloaded.get(i));
      }
    }
    return files;
  }

  /**
   * The file with this hash, or null unless it is known to be undamaged. It is held from now on
   * either way, so that it also stays once it has been fetched.
   */
  public static File cached(File root, String pin) throws IOException {
    String entry = CacheFolder.DOWNLOADS + "/" + pin;
    Holds.hold(root, entry);
    Receipt receipt = Receipt.read(root, pin);
    if (receipt == null || receipt.jars.size() != 1 || !receipt.jars.get(0).startsWith(entry)) {
      return null;
    }
    List<File> files = receipt.redeem(null);
    return files == null ? null : files.get(0);
  }

  /** Notes that a download has just matched its pin, so that later launches need not hash it. */
  public static void vouchFor(File root, File download, String pin, String redactedUrl) {
    Receipt.stamp(download);
    try {
      String jar = CacheFolder.DOWNLOADS + "/" + download.getName();
      Receipt.write(root, pin, redactedUrl, List.of(jar));
    } catch (IOException readOnlyOrFull) {
      // The next launch hashes it again.
    }
  }
}
