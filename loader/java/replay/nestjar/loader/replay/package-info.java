/** Turns a trace into what {@code java -Xshare:dump} needs to write the start-up cache. */
package nestjar.loader.replay;
