/** The class loader and the entry points. Only entry points change global state. */
package nestjar.loader;
