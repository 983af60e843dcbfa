/** Holds the optimising compiler back while the application starts: see crates/pace. */
package nestjar.loader.pace;
