/** Looks names up in the index that the packager wrote. */
package nestjar.loader.index;
