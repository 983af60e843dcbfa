package nestjar.loader;

import nestjar.loader.zip.Entry;

/**
 * A name that an element holds.
 *
 * @param name as it was asked for
 * @param entry null in a folder on disk
 */
record Resource(Element element, String name, Entry entry) {}
