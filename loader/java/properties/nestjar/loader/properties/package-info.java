/** Properties mode: its settings, and what they add to the class path. */
package nestjar.loader.properties;
