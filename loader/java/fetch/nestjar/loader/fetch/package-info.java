/**
 * The downloader. {@link Downloader} does the work, {@link Main} offers it to other processes, and
 * {@link Downloads} is what the class loader calls.
 */
package nestjar.loader.fetch;
