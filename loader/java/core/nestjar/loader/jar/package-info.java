/** What makes a zip a jar: manifests, multi-release variants, signatures and the JarFile view. */
package nestjar.loader.jar;
