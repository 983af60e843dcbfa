/** Reads zips by position, wherever in a file they are. Knows nothing of class loading. */
package nestjar.loader.zip;
