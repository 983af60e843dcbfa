/**
 * The read-only {@code nested} file system. It shows each nested jar or folder as one zip file, for
 * the JDK's zip file system to mount.
 */
package nestjar.loader.nio;
